#include "emitters/legacy/g1/notes.h"

#include "emitters/legacy/g1/note_patterns.h"
#include "emitters/liveness_table.h"

namespace gcsmith {
namespace {

using namespace legacy;
using namespace note;

struct Printer {
  template <class P, class... Values>
  void decide(Heuristic heuristic, P pattern, const Values&... values) const {
    out.put(ergonomics_stamp, at.uptime);
    out.put(ergonomics, heuristic);
    out.line(pattern, values...);
  }

  // The rest are worded by later JDKs only.
  template <class Other>
  void operator()(const Other& /*note*/) const {}

  void operator()(const Resize& resize) const {
    using enum ResizeReason;
    constexpr Heuristic sizing = Heuristic::heap_sizing;
    const bool shrinks = resize.reason == too_empty;
    if (resize.reason == overhead) {
      decide(sizing, expansion_for_overhead, resize.percent, resize.threshold, resize.uncommitted,
             resize.request, resize.scale * 100);
    } else if (resize.reason == too_full || shrinks) {
      decide(sizing, resize_for_contents, shrinks, resize.capacity, resize.occupancy, shrinks, resize.desired,
             resize.percent);
    } else if (resize.reason != start) {
      const std::size_t request = resize.reason == humongous_failed ? 1 : 2;
      decide(sizing, expansion_for_request, resize.reason == copy_failed ? 0 : request, resize.request);
    }
    if (shrinks) {
      decide(sizing, heap_shrinks, resize.request, align_down(resize.request, setup.g1.region),
             resize.change);
    } else if (resize.reason != humongous_failed) {
      decide(sizing, heap_expands, resize.request, align_up(resize.request, setup.g1.region));
      if (!resize.change) decide(sizing, heap_is_full);
    }
  }

  void operator()(const OccupancyAboveThreshold& above) const {
    decide(Heuristic::cycles, above_threshold, above.requests_cycle, above.requests_cycle, above.occupancy,
           above.request, above.threshold, 100 * ratio(above.threshold, above.capacity), above.occasion);
  }
  void operator()(const CycleRequest& request) const {
    decide(Heuristic::cycles, cycle_requested, names.of(request.cause));
  }
  void operator()(const CycleStart& /*start*/) const { decide(Heuristic::cycles, cycle_initiated); }

  void operator()(const CollectionSet& set) const {
    constexpr Heuristic choice = Heuristic::collection_set;
    const double predicted = set.base_time + set.young_time + set.old_time;
    decide(choice, choice_starts, set.cards, set.base_time, set.goal - set.base_time, set.goal);
    decide(choice, young_chosen, set.eden, set.survivors, set.young_time);
    switch (set.end) {
      case ChoiceEnd::none: break;
      case ChoiceEnd::no_more: decide(choice, no_more_candidates); break;
      case ChoiceEnd::maximum: decide(choice, count_reached, true, set.old, true, set.most_old); break;
      case ChoiceEnd::minimum: decide(choice, count_reached, false, set.old, false, set.fewest_old); break;
      case ChoiceEnd::too_slow:
        decide(choice, too_slow, set.next_region_time, set.goal - predicted, set.old, set.fewest_old);
        break;
      case ChoiceEnd::little_to_gain:
        decide(choice, little_to_gain, set.old, set.most_old, set.reclaimable, set.reclaimable_percent,
               set.waste_percent);
        break;
    }
    if (set.expensive > 0) decide(choice, expensive_regions, set.old, set.expensive, set.fewest_old, 0.0);
    decide(choice, choice_ends, set.eden, set.survivors, set.old, predicted, set.goal);
  }

  void operator()(const MixedDecision& decision) const {
    const std::size_t verdict =
        (decision.moment == MixedMoment::before_next ? 1U : 0U) + (decision.is_mixed ? 2U : 0U);
    if (decision.candidates == 0) {
      decide(Heuristic::mixed, no_candidates, verdict);
    } else {
      decide(Heuristic::mixed, mixed_decision, verdict, decision.is_mixed, decision.candidates,
             decision.reclaimable, decision.reclaimable_percent, decision.waste_percent);
    }
  }

  void operator()(const RegionChange& change) const {
    using enum RegionAction;
    if (change.action == compact && change.kind == RegionKind::free) return;
    const bool is_humongous = change.kind >= RegionKind::humongous;
    if (change.action == allocate || change.action == compact) {
      const bool is_single = change.kind == RegionKind::humongous && change.is_alone;
      out.put(typed_region_action, true, change.action,
              is_single ? region_kinds.size() - 1 : index_of(change.kind) - 1);
    } else {
      out.put(region_action, true, change.action, NotBefore<'('>::Value{});
    }
    if (change.action == commit || change.action == uncommit) {
      out.line(region_range, change.bottom, change.bottom + setup.g1.region.count);
      return;
    }
    out.put(region_address, change.bottom);
    if (change.action == retire || change.action == compact || (change.action == allocate && is_humongous))
      out.put(region_address, change.bottom + change.used.count);
    out.end_line();
  }

  void operator()(const Liveness& survey) const {
    out.break_line();
    print_liveness(out, setup, survey, at.uptime, [] {});
    out.break_line();
  }

  TextBuffer& out;
  const JvmSetup& setup;
  const HotSpotNames& names;
  const Moment& at;
};

}  // namespace

void print_g1_note(TextBuffer& out, const JvmSetup& setup, const HotSpotNames& names, const Note& note) {
  std::visit(Printer{out, setup, names, note.at}, note.content);
}

}  // namespace gcsmith
