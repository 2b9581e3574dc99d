// How LegacyReader reads G1.

#include "emitters/hotspot_names.h"
#include "emitters/legacy/g1/note_patterns.h"
#include "emitters/legacy/g1/patterns.h"
#include "validators/read/legacy_reader.h"
#include "validators/read/shared_rules.h"

namespace gcsmith {

using namespace legacy;

void LegacyReader::open_g1_pause(CollectionKind kind) {
  Collection& opened = events_.add_collection();
  opened.id = id_;
  opened.kind = kind;
  opened.start = std::exchange(events_.now, {});
  inner_ones_ = 0;
  side_phases_ = 0;
  stage_ = kind == CollectionKind::remark ? Stage::in_g1_remark : Stage::in_g1;
  is_g1_ = true;
}

bool LegacyReader::qualify_g1_pause(std::string_view word) {
  if (!is_at(Stage::in_g1)) return false;
  Collection& young = pause();
  if (word == young_qualifier) {
    young.role = Role::normal;
  } else if (word == mixed_qualifier || word == "partial") {
    young.role = Role::mixed;
  } else if (word == marking_qualifier) {
    young.role = Role::concurrent_start;
  } else if (word.starts_with("to-space")) {
    young.evacuation_failed = true;
  } else if (young.role == Role::unknown) {
    young.cause = events_.cause(word);
  } else {
    events_.ledger.novelty(events_.line, "suffix", word);
  }
  return true;
}

bool LegacyReader::set_g1_spaces(const std::array<Size, 10>& sizes) {
  if (!is_at(Stage::awaits_times)) return false;
  is_g1_ = true;
  pause().pools[Pool::eden] = {{sizes[0], sizes[1]}, {sizes[2], sizes[3]}};
  pause().pools[Pool::survivor] = {{sizes[4]}, {sizes[5]}};
  pause().pools[Pool::heap] = {{sizes[6], sizes[7]}, {sizes[8], sizes[9]}};
  return true;
}

void LegacyReader::add_g1_pause_rules() {
  grammar_.on<Fit::anywhere>(g1_pause_opens, [this] { open_g1_pause(CollectionKind::young); });
  grammar_.on<Fit::anywhere>(qualifier, [this](std::string_view word) { return qualify_g1_pause(word); });
  grammar_.on<Fit::anywhere>(g1_marking_opens, [this](bool is_cleanup) {
    open_g1_pause(is_cleanup ? CollectionKind::cleanup : CollectionKind::remark);
  });
  grammar_.on<Fit::middle>(gap, [this] { return is_at(Stage::in_g1_remark); });
  grammar_.on<Fit::before_more>(g1_phase_opens, [this](std::size_t name) {
    if (!is_at(Stage::in_g1_remark) || pause().phases.size() >= g1_remark_phases.size()) return false;
    pause().phases.push_back({.kind = g1_remark_phases.at(name), .start = std::exchange(events_.now, {})});
    return true;
  });
  grammar_.on<Fit::anywhere>(SizesFrom<100>::heap_change,
                             [this](bool /*blank*/, Size before, Size after, Size capacity) {
                               return change_heap(before, after, capacity);
                             });
  grammar_.on<Fit::anywhere>(SizesFrom<100>::spaces,
                             [this](auto... sizes) { return set_g1_spaces({sizes...}); });

  grammar_.on(task_time, [this](Task task, Time duration, std::int64_t workers) {
    if (task != Task::parallel || !is_at(Stage::awaits_times) || !pause().phases.empty()) return;
    pause().workers = workers;
    pause().phases.push_back({.kind = PhaseKind::evacuate, .duration = duration});
  });
  grammar_.on_each(no_event, worker_moments, worker_moment, worker_times, worker_time, worker_counts,
                   worker_count);
  grammar_.on(chore_time, [this](Chore chore, double milliseconds) {
    if (chore == Chore::referring && is_at(Stage::awaits_times))
      pause().reference_time = time_of_ms(milliseconds);
  });

  const auto add_work = [this](PhaseKind kind, bool ends) -> ConcurrentWork& {
    ConcurrentWork& work = events_.add_work(id_, kind, ends);
    events_.now = {};
    return work;
  };
  grammar_.on<Fit::anywhere>(g1_work_starts,
                             [add_work](std::size_t name) { add_work(g1_works.at(name), false); });
  grammar_.on<Fit::anywhere>(g1_work_ends, [add_work](std::size_t name, Time duration) {
    add_work(g1_works.at(name), true).duration = duration;
  });
  grammar_.on<Fit::anywhere>(mark_aborted,
                             [add_work] { add_work(PhaseKind::mark, true).cutoff = Cutoff::aborted; });
}

void LegacyReader::add_g1_note_rules() {
  grammar_.on<Fit::before_more>(ergonomics_stamp,
                                [this](Time /*uptime*/) { return !is_at(Stage::in_g1_remark); });
  grammar_.on<Fit::before_more>(ergonomics, no_event);
  grammar_.on<Fit::at_end>(above_threshold, [this](auto... figures) { note_occupancy(events_, figures...); });
  grammar_.on_each<Fit::at_end>(no_event, expansion_for_request, expansion_for_overhead, resize_for_contents,
                                heap_expands, heap_is_full, heap_shrinks, cycle_requested, cycle_initiated,
                                mixed_broken_off, choice_starts, young_chosen, count_reached, little_to_gain,
                                too_slow, no_more_candidates, expensive_regions, choice_ends, no_candidates,
                                mixed_decision);

  grammar_.on_each<Fit::before_more>(no_event, region_action, typed_region_action);
  grammar_.on<Fit::at_end>(region_bracket, no_event);
  grammar_.on_each<Fit::tail>(no_event, region_address, region_range);

  grammar_.on_each<Fit::at_end>(no_event, deduplication, deduplication_trim);
  grammar_.on_each(no_event, last_pass, all_passes, strings_inspected, string_table_title,
                   string_table_memory, string_table_size, string_table_entries, string_table_resizes,
                   string_table_hashes, string_setting);
  grammar_.on<Fit::opening>(string_count, [this](auto...) { strings_line_ = events_.line; });
  grammar_.on_each<Fit::tail>([this](auto...) { return strings_line_ == events_.line; }, string_bytes,
                              string_share_ends, string_count_ends);
}

}  // namespace gcsmith
