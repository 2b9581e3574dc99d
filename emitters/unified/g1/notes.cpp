#include "emitters/unified/g1/notes.h"

#include "emitters/liveness_table.h"
#include "emitters/unified/g1/note_patterns.h"
#include "emitters/unified/g1/patterns.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;
using namespace note;

constexpr Releases abbreviates_collection_set{0, 11};
constexpr Releases resizes_only_after_full{0, 11};
constexpr Releases deduplicates_in_gc_tags{0, 16};
constexpr Releases reports_every_pause_share{16};
constexpr Releases reports_only_last_mixed{16};
constexpr Releases activates_regions{16};
constexpr Releases reports_humongous_twice{17};
constexpr Releases has_compaction_cause{17};
constexpr Releases has_one_bitmap{20};
constexpr Releases speaks_of_marking_candidates{21};
constexpr Releases says_maximal{19};
constexpr Releases counts_pins{22};
constexpr Releases groups_candidates{25};
constexpr Releases numbers_regions{25};

struct Printer {
  [[nodiscard]] bool has(Releases releases) const { return releases.has(setup.jdk); }

  void operator()(const Resize& resize) const {
    using enum ResizeReason;
    const bool shrinks = resize.reason == too_empty;
    if (resize.reason == overhead) {
      if (!has(reports_every_pause_share)) {
        log.line(expansion_for_overhead, resize.percent, resize.threshold, resize.uncommitted,
                 scaled(resize.request, 1 / resize.scale), resize.scale * 100);
      }
    } else if (resize.reason == too_full || shrinks) {
      log.line(resize_for_contents, shrinks, !has(resizes_only_after_full), resize.capacity, resize.occupancy,
               resize.live, shrinks, resize.desired, std::llround(resize.percent));
    } else if (resize.reason != start) {
      const std::size_t request = resize.reason == humongous_failed ? 1 : 2;
      log.line(expansion_for_request, resize.reason == copy_failed ? 0 : request, resize.request);
    }
    const Bytes region = setup.g1.region;
    if (shrinks) {
      log.line(heap_shrinks, resize.request, align_down(resize.request, region), resize.change);
    } else if (resize.reason != humongous_failed) {
      log.line(heap_expands, resize.request, align_up(resize.request, region));
      if (!resize.change) log.line(heap_is_full);
    }
    if (resize.change)
      log.line(target_occupancy, resize.capacity,
               shrinks ? resize.capacity - resize.change : resize.capacity + resize.change);
  }

  void operator()(const PauseShares& shares) const {
    if (!has(reports_every_pause_share)) return;
    log.line(pause_shares, shares.last * 100, shares.recent * 100, shares.threshold * 100, shares.goal * 100,
             shares.is_fully_expanded, shares.growth);
  }

  void operator()(const OccupancyAboveThreshold& above) const {
    log.line(above_threshold, above.requests_cycle, above.requests_cycle, above.occupancy, above.request,
             above.threshold, 100 * ratio(above.threshold, above.capacity), above.occasion);
  }
  void operator()(const CycleRequest& request) const { log.line(cycle_requested, names.of(request.cause)); }
  void operator()(const CycleStart& /*start*/) const { log.line(cycle_initiated); }

  void operator()(const MarkingThreshold& now) const {
    log.line(basic_threshold, now.threshold, 100 * ratio(now.threshold, now.capacity), now.capacity,
             now.occupancy, now.allocated, now.period,
             now.period > 0 ? as_double(now.allocated) * 1000 / now.period : 0, now.marking_time);
    if (!now.is_adaptive) return;
    log.line(adaptive_threshold, now.threshold, now.target ? 100 * ratio(now.threshold, now.target) : 0,
             now.target, now.occupancy, now.young, now.predicted_bytes_per_second, now.predicted_marking_time,
             now.is_predicting);
  }

  void print_early_choice(const CollectionSet& set, double time_left) const {
    switch (set.end) {
      case ChoiceEnd::none: time_left = 0; break;
      case ChoiceEnd::no_more: log.line(cset_no_more); break;
      case ChoiceEnd::maximum: log.line(cset_count_reached, false, set.old, false, set.most_old); break;
      case ChoiceEnd::minimum: log.line(cset_count_reached, true, set.old, true, set.fewest_old); break;
      case ChoiceEnd::too_slow:
        log.line(cset_too_slow, set.next_region_time, time_left, set.old, set.fewest_old);
        break;
      case ChoiceEnd::little_to_gain:
        log.line(cset_little_to_gain, set.old, set.most_old, set.reclaimable, set.reclaimable_percent,
                 std::llround(set.waste_percent));
        break;
    }
    log.line(cset_chosen, set.old, set.old_time, time_left);
  }

  void print_choice_end(const CollectionSet& set, bool is_recent) const {
    if (set.end == ChoiceEnd::no_more || set.end == ChoiceEnd::little_to_gain) {
      log.line(choice_exhausted, is_recent ? 1U : 0U);
    } else if (set.end == ChoiceEnd::maximum && !is_recent) {
      log.line(choice_at_maximum, set.old - set.optional, set.optional);
    } else {
      log.line(choice_stops, is_recent, index_of(set.end) - index_of(ChoiceEnd::maximum));
    }
  }

  void operator()(const CollectionSet& set) const {
    constexpr std::int64_t group = 5;
    const double time_for_old = set.goal - set.base_time - set.young_time;
    const bool is_recent = has(speaks_of_marking_candidates);
    if (has(abbreviates_collection_set)) {
      print_early_choice(set, time_for_old - set.old_time);
      return;
    }
    if (set.end == ChoiceEnd::none) {
      if (is_recent) log.line(choice_exhausted, 2U);
      return;
    }
    if (!log.begin(choice_starts, is_recent, set.fewest_old, set.most_old)) return;
    TextBuffer& out = log.out();
    if (has(groups_candidates)) out.put(choice_groups, set.candidates, (set.candidates + group - 1) / group);
    out.line(choice_time, time_for_old, time_for_old / 5);
    print_choice_end(set, is_recent);
    const std::int64_t initial = set.old - set.optional;
    if (!is_recent) {
      log.line(old_regions_chosen, initial, set.optional, 0.0, set.optional_time,
               time_for_old - set.old_time);
      return;
    }
    log.begin(candidates_chosen, initial);
    if (has(groups_candidates)) out.put(group_count, (initial + group - 1) / group);
    out.put(optional_count, set.optional);
    if (has(groups_candidates)) out.put(group_count, (set.optional + group - 1) / group);
    out.line(candidates_time, set.old_time - set.optional_time, set.optional_time,
             time_for_old - set.old_time);
  }

  void operator()(const MixedDecision& decision) const {
    const std::size_t verdict = index_of(decision.moment) + (decision.is_mixed ? 3 : 0);
    if (decision.candidates == 0) {
      log.line(no_candidates, verdict);
    } else if (!has(reports_only_last_mixed)) {
      log.line(mixed_decision, verdict, decision.is_mixed, decision.candidates, decision.reclaimable,
               decision.reclaimable_percent, std::llround(decision.waste_percent));
    }
  }

  void operator()(const Pruning& pruning) const {
    log.line(candidates_pruned, pruning.pruned, pruning.candidates, pruning.wasted, pruning.allowed);
  }

  void operator()(const PreventivePause& room) const {
    log.line(preventive_pause, room.needed, room.eden, room.for_eden, room.survivors, room.for_survivors,
             room.old, room.for_old, room.free, room.request);
  }

  void operator()(Compaction compaction) const {
    std::size_t name = has(has_compaction_cause) ? 0 : 4;
    if (compaction == Compaction::plain) name = 1;
    if (compaction == Compaction::maximal) name = has(says_maximal) ? 3 : 2;
    log.line(attempting, name);
  }

  void operator()(const GoalMissed& missed) const {
    log.line(goal_missed, missed.paused, missed.goal, missed.interval);
  }

  void operator()(const Humongous& object) const {
    if (!has(reports_humongous_twice)) {
      log.line(humongous_fate, object.is_dead, object.region, object.size, object.bottom, !object.is_dead,
               object.is_dead ? 0 : 1, 0, 0, object.is_dead ? 1 : 0, 1);
      return;
    }
    log.line(humongous_seen, object.region, object.size, object.bottom, 0, 0, 0, !has(counts_pins), 1, 1);
    if (object.is_dead) log.line(humongous_reclaimed, object.region, object.size, object.bottom);
  }

  void print_region(std::size_t action, RegionKind kind, Address bottom, Bytes used) const {
    const Bytes size = setup.g1.region;
    if (has(numbers_regions)) {
      log.line(numbered_region_change, Bytes{bottom - setup.heap_bottom} / size, action, index_of(kind),
               bottom, bottom + used.count, bottom + size.count);
    } else {
      log.line(region_change, action, index_of(kind), bottom, bottom + used.count, bottom + size.count);
    }
  }

  void operator()(const RegionChange& change) const {
    const bool is_freed = change.action == RegionAction::clean_up;
    // Survivors count as eden once they are in the collection set.
    const bool is_relabelled = change.action == RegionAction::collect && change.kind == RegionKind::survivor;
    const RegionKind kind = is_relabelled ? RegionKind::eden : change.kind;
    print_region(index_of(change.action), is_freed ? RegionKind::free : kind, change.bottom,
                 is_freed ? Bytes{} : change.used);
    if (change.action == RegionAction::commit && has(activates_regions))
      print_region(hotspot::region_actions.size() - 1, RegionKind::free, change.bottom, {});
  }

  void print_region_table(const Liveness& survey) const {
    const Bytes size = setup.g1.region;
    std::string_view legend =
        setup.g1.has_archive_regions
            ? "OA=open archive, CA=closed archive, TAMS=top-at-mark-start (previous, next)"
            : "A=archive, TAMS=top-at-mark-start (previous, next)";
    if (has(has_one_bitmap)) legend = "TAMS=top-at-mark-start, PB=parsable bottom";
    log.line(region_table_title, legend);
    for (const RegionLiveness& region : survey.regions) {
      const bool is_open = region.kind == RegionKind::eden && region.used < size;
      const bool is_tracked =
          region.efficiency > 0 || (region.kind != RegionKind::free && region.kind != RegionKind::old &&
                                    region.kind != RegionKind::archive);
      std::string_view state = is_tracked ? "Complete |  0" : "Untracked |  0";
      if (!has(counts_pins)) state.remove_suffix(4);
      const bool is_candidate = region.efficiency > 0 && has(speaks_of_marking_candidates);
      const std::size_t letters = is_candidate ? region_letters.size() - 2 : index_of(region.kind);
      const Address mark = region.bottom + (has(has_one_bitmap) ? 0 : region.used_at_marking.count);
      log.line(region_table_row, Bytes{region.bottom - setup.heap_bottom} / size, region.bottom,
               region.bottom + region.used.count, region.bottom + size.count, region.used * 100 / size,
               is_open ? region_letters.size() - 1 : letters, mark, has(has_one_bitmap), region.bottom,
               state);
    }
  }

  void operator()(const Liveness& survey) const {
    if (survey.survey == Survey::around_pause) {
      if (log.shows(Channel::heap_region_trace)) print_region_table(survey);
    } else if (log.shows(Channel::liveness_trace)) {
      print_liveness(log.out(), setup, survey, at.uptime,
                     [this] { log.begin_line(Channel::liveness_trace); });
    }
  }

  template <class... Kinds>
  void operator()(const std::variant<Kinds...>& /*of_another_collector*/) const {}
  void operator()(const LockerRetriesExhausted& /*of_a_reader*/) const {}

  void operator()(const Deduplication& pass) const {
    all.inspected += pass.inspected;
    all.saved += pass.saved;
    if (!has(deduplicates_in_gc_tags)) return;
    log.line(deduplication_starts, at.uptime);
    log.line(deduplication_ends, pass.inspected, pass.inspected - pass.saved, pass.saved,
             100 * ratio(all.saved, all.inspected), at.uptime, *at.uptime + pass.time, pass.time);
  }

  DecoratedText& log;
  const JvmSetup& setup;
  const HotSpotNames& names;
  const Moment& at;
  Deduplication& all;
};

}  // namespace

void G1Notes::print(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names, const Note& note) {
  std::visit(Printer{log, setup, names, note.at, all_deduplicated_}, note.content);
}

}  // namespace gcsmith
