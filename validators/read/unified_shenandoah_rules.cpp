// How UnifiedReader reads Shenandoah.

#include <memory>

#include "emitters/hotspot_names.h"
#include "emitters/unified/shenandoah/statistic_patterns.h"
#include "validators/read/shared_rules.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {

using namespace unified;

namespace {

// Points and causes in the closing statistics that gcsmith does not write.
constexpr auto other_tallied_names =
    words("Update Refs", "Traversal", "<UNSET>", "CodeCache GC Threshold", "CodeCache GC Aggressive",
          "JvmtiEnv ForceGarbageCollection", "Stopping VM", "No GC", "unknown GCCause");
constexpr Pattern<"{}", field::Word<other_tallied_names>> other_tallied_name;

void add_decision_rules(Grammar& grammar) {
  grammar.on_each(no_event, sh::using_workers, sh::little_free, sh::learning, sh::running_out,
                  sh::early_running_out, sh::headroom, sh::much_allocated, sh::long_idle, sh::old_growth,
                  sh::expedite_mixed, sh::expedite_promotion);
  grammar.on_each(no_event, sh::short_reserve, sh::reserve_released, sh::first_reserve_released, sh::taxed,
                  sh::idle, sh::untaxed, sh::adaptive_limits, sh::compact_limits, sh::young_limits,
                  sh::global_limits, sh::garbage, sh::late_garbage, sh::reference_counts);
  grammar.on_each(no_event, sh::allocation_failed, sh::evacuation_failed, sh::cancelling, sh::remark,
                  sh::progress, sh::defragmentation, sh::soft_max_changed, sh::unwritten);
  grammar.on_each(no_event, sh::cycle_starts, sh::cohort, sh::threshold_rule, sh::dark_matter, sh::threshold,
                  sh::in_place, sh::piggyback, sh::failed_promotion, sh::chosen, sh::targets, sh::transfer,
                  sh::balance, sh::old_garbage, sh::old_immediate, sh::old_regions);
  grammar.on_each<Fit::opening>(no_event, sh::free_set, sh::at_end);
  grammar.on_each<Fit::tail>(no_event, sh::reserve, sh::late_reserve, sh::old_reserve, sh::use,
                             sh::utilization, sh::old_utilization);
}

void add_statistics_rules(Grammar& grammar, Assembler& events) {
  grammar.on_each(no_event, sh::prose_line, sh::summed_timing);
  grammar.on(sh::paced, [&events](std::int64_t delay_ms, auto /*interval*/, auto, std::string_view whose) {
    if (whose.starts_with("<average non-zero>"))
      events.note(
          shenandoah::Note{shenandoah::CycleEnd{.paced = *time_of_ms(static_cast<double>(delay_ms))}});
  });
  // What follows a row is too plain to be taken on any other line.
  const auto row_line = std::make_shared<std::int64_t>();
  grammar.on_each<Fit::head>([&events, row_line](auto...) { *row_line = events.line; }, sh::timing,
                             sh::tally);
  grammar.on_each<Fit::tail>([&events, row_line](auto...) { return *row_line == events.line; },
                             sh::parallelism, sh::workers_follow, sh::worker, sh::idle_worker,
                             sh::tallied_name, other_tallied_name, sh::tally_share);
}

void add_start_and_exit_rules(Grammar& grammar, Assembler& events) {
  grammar.on_each([&events](auto...) { events.start(); }, sh::cannot_uncommit, sh::unloading_advice,
                  sh::chosen_flag, sh::start_size, sh::region_count, sh::early_threads);
  // An application might print such a line.
  grammar.on(sh::start_name, [&events](auto...) {
    if (events.is_starting()) events.start();
    return events.is_starting();
  });
  grammar.on(sh::early_regions,
             [&events](std::int64_t /*count*/, Size size) { events.start().region_size = size; });
  grammar.on(sh::early_heap, [&events](Size initial, Size least, Size most) {
    JvmStart& start = events.start();
    start.initial_heap = initial;
    start.min_heap = least;
    start.max_heap = most;
  });
  grammar.on(sh::heap_sizes, [&events](auto, Size, Size, Size committed, Size used) {
    if (JvmExit* exit = events.exit_in_progress()) exit->pools[Pool::heap] = {used, committed};
  });
  grammar.on_each([&events](auto...) { return events.exit_in_progress() != nullptr; }, sh::exit_line,
                  sh::heap_regions, sh::status, sh::reserved_region, sh::set_map);
}

}  // namespace

void add_shenandoah_messages(Grammar& grammar, Assembler& events) {
  grammar.on(sh::plain_trigger, [&events](auto /*generation*/, std::size_t reason) {
    if (sh::plain_triggers.at(reason).starts_with("Metadata"))
      events.note(shenandoah::Note{shenandoah::Trigger{.reason = shenandoah::Reason::metadata}});
  });
  add_decision_rules(grammar);
  add_statistics_rules(grammar, events);
  add_start_and_exit_rules(grammar, events);
}

void UnifiedReader::note_metaspace_after_cycle(Size used) {
  MetaspaceMap map;
  map.all.used = *used;
  events_.note(shenandoah::Note{shenandoah::CycleEnd{.metaspace_after = &map}});
}

void UnifiedReader::add_shenandoah_rules() {
  grammar_.on(sh::request, [this](auto, auto, std::string_view cause) {
    events_.note(shenandoah::Note{
        shenandoah::Trigger{.reason = shenandoah::Reason::request, .cause = cause_named(cause)}});
  });
  grammar_.on(sh::phase_starts, [this](std::size_t title, CycleTag tag) {
    has_cycles_only_ = true;
    add_work(sh::phases.at(title).kind, false, tag);
  });
  grammar_.on(sh::phase_ends, [this](std::size_t title, CycleTag tag, Time duration) {
    has_cycles_only_ = true;  // even of a cycle that is cancelled before its first pause
    add_work(sh::phases.at(title).kind, true, tag).duration = duration;
  });
  grammar_.on(sh::phase_ends_with_heap,
              [this](std::size_t title, CycleTag tag, Size before, Size after, Size capacity, Time duration) {
                ConcurrentWork& work = add_work(sh::phases.at(title).kind, true, tag);
                set_change(work.pools[Pool::heap], before, after, capacity);
                work.duration = duration;
              });
  grammar_.on(sh::late_uncommit, [this](Size /*uncommitted*/, Size capacity, Time duration) {
    ConcurrentWork& work = add_work(PhaseKind::uncommit, true, {});
    work.pools[Pool::heap].after.capacity = capacity;
    work.duration = duration;
  });

  grammar_.on(sh::pause_starts, [this](std::size_t title, CycleTag tag, std::size_t point) {
    Collection& pause = cycle_pause(sh::pause_kind(title), tag);
    pause.degeneration = sh::point_named(point);
    pause.start = events_.now;
  });
  grammar_.on(sh::pause_ends, [this](std::size_t title, CycleTag tag, Time duration) {
    end_pause(cycle_pause(sh::pause_kind(title), tag), {}, {}, {}, duration);
  });
  grammar_.on(sh::pause_ends_with_heap, [this](std::size_t title, CycleTag tag, std::size_t point,
                                               Size before, Size after, Size capacity, Time duration) {
    Collection& pause = cycle_pause(sh::pause_kind(title), tag);
    pause.degeneration = sh::point_named(point);
    end_pause(pause, before, after, capacity, duration);
  });
  grammar_.on(sh::early_pause_starts,
              [this](auto, CycleTag tag) { cycle_pause(CollectionKind::other, tag).start = events_.now; });
  grammar_.on(sh::early_pause_ends, [this](auto, CycleTag tag, Time duration) {
    end_pause(cycle_pause(CollectionKind::other, tag), {}, {}, {}, duration);
  });
  add_shenandoah_messages(grammar_, events_);
}

}  // namespace gcsmith
