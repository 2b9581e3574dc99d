#include "validators/read/unified_debug_rules.h"

#include "emitters/sizing_patterns.h"
#include "emitters/unified/g1/note_patterns.h"
#include "emitters/unified/step_patterns.h"

namespace gcsmith {

void add_debug_rules(Grammar& grammar) {
  using namespace unified;
  grammar.on_each(no_event, metaspace_at_gc, step_starts, step_ends, outline_time, outline_workers,
                  outline_skipped, reference_phase, reference_title, reference_count, reference_counts,
                  early_phase_skipped, phase_skipped, preclean_starts, preclean_ends);

  grammar.on_each(no_event, expansion_for_request, expansion_for_overhead, pause_shares, resize_for_contents,
                  heap_expands, heap_is_full, heap_shrinks, above_threshold, cycle_requested, cycle_initiated,
                  target_occupancy, basic_threshold, adaptive_threshold, no_candidates, mixed_decision,
                  candidates_pruned, preventive_pause, cset_count_reached, cset_little_to_gain, cset_too_slow,
                  cset_no_more, cset_chosen, choice_stops, choice_at_maximum, choice_exhausted,
                  old_regions_chosen);
  grammar.on_each(no_event, merging_roots, rebuilding_free_list, clearing_cards, freeing_regions);
  grammar.on_each(no_event, sizing::unified_starts, sizing::sizing_stops, sizing::eden_limits,
                  sizing::old_limits, sizing::sizing_time_limit, sizing::unified_costs, sizing::spaces,
                  sizing::choice);
  grammar.on_each<Fit::opening>(no_event, choice_starts, candidates_chosen);
  grammar.on_each<Fit::tail>(no_event, choice_groups, choice_time, optional_count, group_count,
                             candidates_time);
  grammar.on_each(no_event, humongous_fate, humongous_seen, humongous_reclaimed, region_change,
                  numbered_region_change, region_table_title, region_table_row);
}

}  // namespace gcsmith
