// The legacy reader's rules for the pauses and the thread of CMS, and for diagnostic output.

#include "emitters/hotspot_names.h"
#include "emitters/legacy/diagnostic_patterns.h"
#include "emitters/legacy/patterns.h"
#include "validators/read/legacy_reader.h"

namespace gcsmith {

using namespace legacy;

// Does nothing unless the young collection inside a remark has just closed.
void LegacyReader::return_to_remark() {
  if (is_open() || inner_ones_ > 0 || events_.collections().size() < 2 || !innermost().nested) return;
  if (const Collection& outer = events_.collections().rbegin()[1];
      outer.kind != CollectionKind::remark || outer.duration)
    return;
  inner_ones_ = 1;
  stage_ = Stage::in_remark;
}

bool LegacyReader::close_phase(Time duration) {
  std::vector<Phase>& phases = pause().phases;
  const auto open =
      std::find_if(phases.rbegin(), phases.rend(), [](const Phase& phase) { return !phase.duration; });
  if (open != phases.rend()) open->duration = duration;
  return open != phases.rend();
}

bool LegacyReader::open_remark_phase(std::size_t name) {
  constexpr std::size_t most_phases = 16;
  return_to_remark();
  if (events_.now) open_headless_pause(false);
  // A full collection may have such phases too, and JDK 5 begins a remark with one.
  if (is_at(Stage::in_old) || (is_open() && pause().kind == CollectionKind::full)) {
    open_side_phase();
    return true;
  }
  if (is_at(Stage::opened)) {
    pause().kind = CollectionKind::remark;
    stage_ = Stage::in_remark;
  }
  if (!is_at(Stage::in_remark) || pause().phases.size() >= most_phases) return false;
  std::vector<Phase>& phases = pause().phases;
  const bool is_part = !phases.empty() && !phases.front().duration;
  phases.push_back({.kind = phase_from(PhaseKind::parallel_rescan, name),
                    .depth = is_part ? Count{1} : Count{},
                    .start = events_.now});
  return true;
}

bool LegacyReader::set_old_occupancy(bool is_remark, Usage old) {
  if (!is_at(is_remark ? Stage::in_remark : Stage::opened)) return false;
  pause().kind = is_remark ? CollectionKind::remark : CollectionKind::initial_mark;
  pause().pools[Pool::old].after = old;
  stage_ = Stage::after_generation;
  return true;
}

void LegacyReader::end_cms_work(std::size_t name, Time active, Time duration) {
  ConcurrentWork& work = events_.add_work(id_, phase_from(PhaseKind::mark, name), true);
  work.active = active;
  work.duration = duration;
  work.cutoff = std::exchange(cutoff_, Cutoff::none);
  times_are_owed_ = true;
  pause_closed_last_ = false;
}

void LegacyReader::add_marking_rules() {
  grammar_.on<Fit::anywhere>(young_occupancy, [this](Size used, Size capacity) {
    open_headless_pause(false);
    if (!is_at(Stage::opened)) return is_at(Stage::in_old);
    pause().kind = CollectionKind::remark;
    pause().pools[Pool::young].before = {used, capacity};
    stage_ = Stage::in_remark;
    return true;
  });
  grammar_.on<Fit::anywhere>(phase_opens, [this](std::size_t name) { return open_remark_phase(name); });
  grammar_.on<Fit::before_more>(old_occupancy,
                                [this](bool /*blank*/, bool is_remark, Size used, Size capacity) {
                                  return set_old_occupancy(is_remark, {used, capacity});
                                });
  grammar_.on<Fit::before_more>(heap_occupancy, [this](bool /*blank*/, Size used, Size capacity) {
    return_to_remark();
    if (!is_at(Stage::opened) && !is_at(Stage::in_remark) && !is_at(Stage::after_generation)) return false;
    // Without details or causes, nothing tells the two pauses of a cycle apart.
    if (!is_marking(pause().kind)) pause().kind = CollectionKind::unknown;
    pause().pools[Pool::heap].after = {used, capacity};
    stage_ = Stage::after_heap;
    return true;
  });
  grammar_.on<Fit::anywhere>(takeover, [this](bool /*blank*/, std::size_t how) {
    if (is_at(Stage::in_old)) innermost().takeover = static_cast<Takeover>(how + 1);
    return is_at(Stage::in_old);
  });
  grammar_.on<Fit::before_more>(duty_cycle, [this](std::int64_t percent) {
    if (is_at(Stage::after_heap)) pause().duty_cycle = percent;
    return is_at(Stage::after_heap);
  });
}

void LegacyReader::add_concurrent_rules() {
  grammar_.on<Fit::anywhere>(work_starts, [this](std::size_t name) {
    events_.add_work(id_, phase_from(PhaseKind::mark, name), false);
  });
  grammar_.on<Fit::anywhere>(preclean_cut_off, [this](bool /*blank*/, std::size_t limit) {
    cutoff_ = static_cast<Cutoff>(limit + 1);
  });
  grammar_.on<Fit::anywhere>(work_ends, [this](std::size_t name, Time active, Time duration) {
    end_cms_work(name, active, duration);
  });
}

void LegacyReader::add_diagnostic_rules() {
  const auto fragments = [this](auto... patterns) { (grammar_.on<Fit::anywhere>(patterns, no_event), ...); };
  const auto line_ends = [this](auto... patterns) { (grammar_.on<Fit::at_end>(patterns, no_event), ...); };
  const auto add_time = [this](Time time) {
    if (!is_open()) return;
    Time& sum = (stage_ == Stage::in_remark ? pause() : innermost()).reference_time;
    sum = std::min(*sum + *time, Duration{Time::limit - 1});
  };
  grammar_.on<Fit::anywhere>(references, [=](auto /*kind*/, auto /*count*/, Time time) { add_time(time); });
  grammar_.on<Fit::anywhere>(phantoms_and_cleaners, [=](auto, auto, Time time) { add_time(time); });
  grammar_.on<Fit::anywhere>(jni_references, add_time);
  fragments(preclean_references, failure_size, failure_size_of_worker, sizing_costs, early_sizing_averages,
            survivor_sizing);
  line_ends(jni_defers_gc, jni_stall, jni_exit);
  grammar_.on<Fit::at_end>(free_lists_title, [this](bool /*is_after*/) { note_inner_output(); });
  line_ends(free_list_title, free_list_rule, free_list_figure, fragmentation, large_block_proximity,
            large_block);
  line_ends(sizing_averages, sizing_starts, sizing_stops, eden_limits, old_limits, sizing_time_limit,
            sizing_result, generation_resized, survivors_resized);
  line_ends(early_old_limits, early_eden_limits, early_time_limit, early_sizing_result);
}

}  // namespace gcsmith
