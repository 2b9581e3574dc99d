#include "models/g1/pauses.h"

#include "models/g1/traits.h"
#include "models/shared/mark_compact.h"

namespace gcsmith::g1 {

using namespace std::chrono_literals;
using note::RegionAction;
using note::Survey;

Pauses::Pauses(Vm& vm, JavaFlags& flags, Parts& parts)
    : vm_(vm),
      jdk_(vm.setup.jdk),
      heap_(parts.heap),
      policy_(parts.policy),
      sizer_(parts.sizer),
      cycle_(parts.cycle),
      evacuator_(vm, heap_),
      timer_(vm, flags, policy_.pause_goal()),
      window_(policy_.pause_interval()),
      workers_(vm, flags, shares_references.has(jdk_)),
      reclaims_eagerly_(flags.enabled("G1EagerReclaimHumongousObjects") || always_reclaims_eagerly.has(jdk_)),
      unloads_classes_(flags.enabled("ClassUnloadingWithConcurrentMark") && flags.enabled("ClassUnloading")),
      dead_share_(leaves_dense_regions.has(jdk_) ? flags.share("MarkSweepDeadRatio") : 0),
      waste_share_(flags.share("G1HeapWastePercent")) {}

HeapMap Pauses::map() const {
  HeapMap map = heap_.map();
  map.regions.eden_target = std::max(policy_.eden_target(), heap_.eden.count);
  map.regions.survivor_limit = policy_.survivor_limit();
  map.collections = collections_;
  map.full_collections = old_collections_;
  return map;
}

Collection& Pauses::begin(CollectionKind kind, Cause cause, Count id) {
  Collection& pause = vm_.timeline.begin_collection(kind, cause, map(), id);
  vm_.timeline.spend_about(10us);
  vm_.timeline.internals().evacuation = {};
  if (!is_marking(kind)) note_liveness(Survey::around_pause);
  return pause;
}

void Pauses::end(Collection& pause) {
  if (!pause.evacuation_failed && (!is_marking(pause.kind) || counts_marking_pauses.has(jdk_)))
    sizer_.count_pause(vm_.timeline.uptime() - *pause.start.uptime);
  if (!is_marking(pause.kind)) {
    note_liveness(Survey::around_pause);
    vm_.note_collected(heap_.used());
    last_collection_ = vm_.timeline.uptime();
  }
  if (!is_marking(pause.kind) || pause.kind == CollectionKind::cleanup) ++collections_;
  const RegionMap& before = vm_.timeline.internals().before.regions;
  const HeapMap after = map();
  pause.regions = {.eden = {before.eden, after.regions.eden},
                   .survivor = {before.survivor, after.regions.survivor},
                   .old = {before.old, after.regions.old},
                   .humongous = {before.humongous, after.regions.humongous},
                   .eden_target = after.regions.eden_target,
                   .survivor_limit = after.regions.survivor_limit};
  if (vm_.setup.g1.has_archive_regions) pause.regions.archive = {before.archive, after.regions.archive};
  Timeline::record_sizes(pause, after);
  vm_.timeline.end_collection(after);
  vm_.timeline.spend_about(10us);
}

void Pauses::check_goal(const Collection& pause) {
  const double paused = window_.add(milliseconds(*pause.start.uptime), milliseconds(vm_.timeline.uptime()));
  if (paused >= policy_.pause_goal())
    vm_.timeline.note(note::GoalMissed{paused, policy_.pause_goal(), policy_.pause_interval()});
}

void Pauses::reclaim_humongous(std::int64_t tenuring_threshold) {
  if (!reclaims_eagerly_ || heap_.humongous().empty()) return;
  Evacuation& parts = vm_.timeline.internals().evacuation;
  parts.humongous = std::ssize(heap_.humongous());
  parts.humongous_freed = evacuator_.reclaim_humongous(tenuring_threshold);
}

// What is alive now counts as alive until the next cycle.
void Pauses::start_cycle(Cause cause) {
  const bool is_needed = policy_.confirms_cycle(cause);
  MarkingWork work{.capacity = heap_.capacity()};
  if (is_needed) {
    vm_.trace(heap_.survivors.space, false, work.roots.live);
    SliceTracer tracer(vm_, false, work.old.live);
    for (const std::vector<Region*>* list : {&heap_.old(), &heap_.humongous()}) {
      for (Region* region : *list) {
        region->live_before_marking = region->live();
        region->marked = tracer.trace(region->space, region->census);
        region->used_at_marking = region->space.used;
      }
    }
  }
  policy_.start_cycle(is_needed);
  cycle_.request(work, !is_needed);
}

void Pauses::young(Cause cause, bool has_pinned_region) {
  vm_.timeline.spend_about(5us);
  const Role role = policy_.choose_role(cause);
  Collection& pause = begin(CollectionKind::young, cause);
  pause.role = role;
  pause.workers = workers_.choose(heap_.capacity());
  vm_.timeline.internals().evacuation.waiting = cycle_.finish_root_scan();
  const RegionMap before = vm_.timeline.internals().before.regions;
  const Cards cards = timer_.collect_cards(heap_.old_used(), *pause.workers);
  PausePlan plan = policy_.plan_pause(role, std::llround(cards.fresh));
  plan.set.workers = *pause.workers;
  plan.set.has_pinned_region = has_pinned_region && before.eden > 0;
  timer_.prepare(pause);

  Bytes in_old_regions;
  for (const Region* region : plan.set.old) in_old_regions += region->marked;
  const Evacuated done = evacuator_.evacuate(plan.set);
  const PauseTimes times = timer_.evacuate(pause, done, cards, before,
                                           {std::ssize(plan.set.old), in_old_regions, plan.optional_share});
  vm_.timeline.internals().evacuation.failed_regions = std::ssize(evacuator_.failed_regions());
  reclaim_humongous(plan.set.tenuring_threshold);
  pause.evacuation_failed = static_cast<bool>(done.failed);
  pause.pinned = plan.set.has_pinned_region;
  pause.live = done.work.live.bytes;
  pause.copied = done.survived;
  pause.promoted = done.promoted;

  sizer_.note_expansions(done.expansions);
  sizer_.after_young_pause();
  if (role == Role::concurrent_start) start_cycle(cause);
  policy_.after_young_pause(plan, done, before, times, cause);
  policy_.retain(evacuator_.failed_regions());
  pause.tenuring = plan.tenuring;
  if (reports_new_ages.has(jdk_)) pause.tenuring.ages = policy_.tenuring().ages;
  check_goal(pause);
  timer_.close(pause);
  end(pause);
}

Work Pauses::full(Cause cause, bool clears_soft_references, bool is_maximal) {
  vm_.timeline.spend_about(5us);
  Collection& pause = begin(CollectionKind::full, cause);
  // Each worker leaves half a region unfilled.
  const auto affordable =
      static_cast<std::int64_t>(2 * waste_share_ * static_cast<double>(heap_.committed()));
  if (compacts_in_parallel.has(jdk_))
    pause.workers = std::clamp<std::int64_t>(affordable, 1, workers_.choose(heap_.capacity()));
  cycle_.finish_root_scan();
  cycle_.abort();
  policy_.drop_candidates();
  if (const Bytes unused = heap_.region_size() * heap_.eden.count - heap_.eden.space.used)
    heap_.note(RegionAction::retire, RegionKind::eden, heap_.eden.runs.back().first,
               heap_.region_size() - unused);

  const Work work = evacuator_.compact(clears_soft_references, is_maximal ? 0 : dead_share_,
                                       is_maximal && moves_humongous_at_last.has(jdk_));
  const Compactor parallel =
      resets_metadata_apart.has(jdk_) ? Compactor::regions_with_reset : Compactor::regions;
  run_full_phases(vm_, pause, pause.workers ? parallel : Compactor::serial, work,
                  pause.workers ? *pause.workers : 1);
  vm_.unload_classes(clears_soft_references);
  sizer_.fit_to_contents();
  heap_.note_all(RegionAction::compact);
  policy_.after_full_collection();
  if (reports_ages_in_full.has(jdk_)) {
    pause.tenuring = policy_.tenuring();
    pause.tenuring.desired_survivor = {};
  }
  ++old_collections_;
  vm_.timeline.spend_about(300us);
  end(pause);
  return work;
}

bool Pauses::free_dead_regions() {
  const Bytes before = heap_.used();
  for (std::size_t index = heap_.old().size(); index-- > 0;) {
    Region& region = *heap_.old()[index];
    if (region.live()) continue;
    heap_.note(RegionAction::clean_up, RegionKind::old, region.run.first, region.space.used);
    heap_.release_old(region);
  }
  for (std::size_t index = heap_.humongous().size(); index-- > 0;) {
    Region& region = *heap_.humongous()[index];
    if (region.live()) continue;
    heap_.note(RegionAction::clean_up, region);
    heap_.release_humongous(region);
  }
  policy_.after_freeing_regions();
  return heap_.used() < before;
}

void Pauses::note_liveness(Survey survey) const {
  const WantedNotes& wanted = vm_.setup.notes;
  if (survey == Survey::around_pause ? wanted.region_table : wanted.liveness)
    vm_.timeline.note(note::Liveness{survey, heap_.liveness()});
}

void Pauses::remark() {
  Collection& pause = begin(CollectionKind::remark, Cause::unknown, cycle_.id());
  const std::int64_t workers = workers_.choose(heap_.capacity());
  timer_.remark(pause, cycle_.work().old, unloads_classes_, workers);
  if (unloads_classes_) vm_.unload_classes(false);
  if (frees_regions_at_remark.has(jdk_)) {
    note_liveness(Survey::after_marking);
    free_dead_regions();
    if (resizes_at_remark.has(jdk_)) sizer_.fit_to_contents();
    timer_.clean_up(heap_.committed(), workers);
  }
  pause.live = cycle_.work().old.live.bytes;
  check_goal(pause);
  vm_.timeline.spend_about(30us);
  end(pause);
}

void Pauses::cleanup() {
  Collection& pause = begin(CollectionKind::cleanup, Cause::unknown, cycle_.id());
  if (!frees_regions_at_remark.has(jdk_)) {
    note_liveness(Survey::after_marking);
    cycle_.note_freed_regions(free_dead_regions());
  }
  policy_.choose_candidates();
  note_liveness(Survey::after_sorting);
  policy_.after_cleanup();
  timer_.clean_up(heap_.committed(), workers_.choose(heap_.capacity()));
  check_goal(pause);
  end(pause);
}

void Pauses::report_deduplication() {
  // Measured: the JVM's own strings, and the size of a string's array and the time to look it up.
  constexpr Bytes own_strings{18'744};
  constexpr Bytes own_duplicates{5912};
  constexpr Bytes typical{64};
  constexpr Duration each = 200ns;
  const Deduplicated found = evacuator_.take_deduplicated();
  if (!found.promoted) return;
  const bool adds_own = std::exchange(has_own_strings_, false);
  // For each duplicate, one string is taken to be the first of its kind.
  const Bytes inspected = found.saved * 2 + (adds_own ? own_strings : Bytes{});
  const Bytes saved = found.saved + (adds_own ? own_duplicates : Bytes{});
  if (inspected < typical) return;
  vm_.timeline.note(note::Deduplication{inspected / typical, saved / typical, inspected, saved,
                                        each * (inspected / typical)});
}

}  // namespace gcsmith::g1
