// How UnifiedReader reads debug and trace level.

#include "emitters/sizing_patterns.h"
#include "emitters/unified/g1/note_patterns.h"
#include "emitters/unified/step_patterns.h"
#include "validators/read/shared_rules.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {

using namespace unified;

// A step begins no pause, since the lines of the pause itself may not be selected.
void UnifiedReader::note_step(std::string_view title, Time duration) {
  std::vector<Collection>& pending = events_.collections();
  if (title.ends_with("Reference Processing") && !pending.empty() && pending.back().id == id_ &&
      !pending.back().duration)
    pending.back().reference_time = duration;
}

void UnifiedReader::add_debug_rules() {
  grammar_.on(step_ends, [this](std::size_t name, Time time) { note_step(step_names.at(name), time); });
  grammar_.on(outline_time, [this](std::string_view label, const field::Figure::Value& time) {
    note_step(label, time_of_ms(time.number));
  });
  grammar_.on(above_threshold, [this](auto... figures) { note_occupancy(events_, figures...); });
  grammar_.on_each(no_event, metaspace_at_gc, step_starts, outline_workers, outline_skipped, reference_phase,
                   reference_title, reference_count, reference_counts, early_phase_skipped, phase_skipped,
                   preclean_starts, preclean_ends);

  grammar_.on_each(no_event, expansion_for_request, expansion_for_overhead, pause_shares, resize_for_contents,
                   heap_expands, heap_is_full, heap_shrinks, cycle_requested, cycle_initiated,
                   target_occupancy, basic_threshold, adaptive_threshold, no_candidates, mixed_decision,
                   candidates_pruned, preventive_pause, cset_count_reached, cset_little_to_gain,
                   cset_too_slow, cset_no_more, cset_chosen, choice_stops, choice_at_maximum,
                   choice_exhausted, old_regions_chosen);
  grammar_.on_each(no_event, merging_roots, rebuilding_free_list, clearing_cards, freeing_regions);
  grammar_.on_each(no_event, sizing::unified_starts, sizing::sizing_stops, sizing::eden_limits,
                   sizing::old_limits, sizing::sizing_time_limit, sizing::unified_costs, sizing::spaces,
                   sizing::choice);
  grammar_.on_each<Fit::opening>(no_event, choice_starts, candidates_chosen);
  grammar_.on_each<Fit::tail>(no_event, choice_groups, choice_time, optional_count, group_count,
                              candidates_time);
  grammar_.on_each(no_event, humongous_fate, humongous_seen, humongous_reclaimed, region_change,
                   numbered_region_change, region_table_title, region_table_row);
}

}  // namespace gcsmith
