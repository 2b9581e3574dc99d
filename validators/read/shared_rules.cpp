#include "validators/read/shared_rules.h"

#include <memory>

#include "emitters/g1_patterns.h"
#include "emitters/hotspot_patterns.h"

namespace gcsmith {
namespace {

using namespace hotspot;

void note_at_exit(Assembler& events, Pool pool, Usage usage) {
  if (JvmExit* exit = events.exit_in_progress()) exit->pools[pool] = usage;
}

void add_printout_rules(Grammar& grammar, Assembler& events) {
  grammar.on(heap_title, [&events] { events.begin_exit().at = events.now; });
  grammar.on<Fit::anywhere>(heap_at_gc, [&events](auto...) { events.leave_exit(); });
  grammar.on<Fit::at_end>(generation, [&events](GenerationLabel label, Size capacity, Size used, auto...) {
    note_at_exit(events, pool_of(label), {used, capacity});
  });

  const auto on_space = [&events](SpaceLabel label, Size capacity, auto, Address bottom, Address top,
                                  Address) {
    const Usage usage{Bytes{top - bottom}, capacity};
    if (label == SpaceLabel::eden) note_at_exit(events, Pool::eden, usage);
    if (label == SpaceLabel::from) note_at_exit(events, Pool::survivor, usage);
    if (label == SpaceLabel::indented || label == SpaceLabel::none) note_at_exit(events, Pool::heap, usage);
  };
  grammar.on(contiguous_space, on_space);
  grammar.on(mutable_space, on_space);
  // G1 leaves out the region that the application is filling, so this is not the heap's use.
  const auto on_g1_heap = [&events](Size capacity, auto...) {
    note_at_exit(events, Pool::heap, {{}, capacity});
  };
  grammar.on_each<Fit::at_end>(on_g1_heap, legacy_g1_heap, g1_heap);
  grammar.on(g1_heap_with_reserved,
             [on_g1_heap](Size /*reserved*/, Size capacity, auto...) { on_g1_heap(capacity); });
  grammar.on(g1_regions, [&events](Size, std::int64_t, Size young, std::int64_t, Size survivors) {
    note_at_exit(events, Pool::eden, {*young - *survivors});
    note_at_exit(events, Pool::survivor, {survivors});
  });
  grammar.on(space_with_offset_table, no_event);
  grammar.on(no_shared_spaces, no_event);
  grammar.on<Fit::at_end>(epsilon_title, no_event);
  grammar.on(epsilon_space_title, no_event);

  const auto on_metadata = [&events](bool is_class_space, Size used, Size committed, Size /*reserved*/) {
    note_at_exit(events, is_class_space ? Pool::class_space : Pool::metaspace, {used, committed});
  };
  grammar.on(metadata, on_metadata);
  grammar.on(metadata_with_capacity,
             [on_metadata](bool is_class_space, Size used, Size, Size committed, Size reserved) {
               on_metadata(is_class_space, used, committed, reserved);
             });
}

void add_liveness_rules(Grammar& grammar, Assembler& events) {
  grammar.on_each(no_event, survey_title, survey_heap, survey_gap, survey_columns, survey_units);
  // Cells are no more than numbers, and count only on the line of a row.
  const auto row_line = std::make_shared<std::int64_t>();
  grammar.on_each<Fit::opening>([&events, row_line](auto...) { *row_line = events.line; }, survey_row,
                                survey_sum);
  grammar.on_each<Fit::tail>([&events, row_line](auto...) { return *row_line == events.line; }, survey_cell,
                             survey_word, survey_share, survey_sum_ends);
}

}  // namespace

void add_shared_rules(Grammar& grammar, Assembler& events) {
  grammar.on<Fit::at_end>(application_time, [&events](Time running) {
    Stop& stop = events.begin_stop();
    stop.start = events.now;
    stop.running = running;
  });
  grammar.on<Fit::at_end>(stopped_time, [&events](Time total, Time reaching) {
    Stop& stop = events.stop();
    stop.end = events.now;
    stop.total = total;
    stop.reaching = reaching;
    events.end_stop();
  });
  add_printout_rules(grammar, events);
  add_liveness_rules(grammar, events);
}

}  // namespace gcsmith
