#include "models/g1/g1_collector.h"

#include "models/g1/traits.h"
#include "models/shared/heap_walk.h"
#include "sim/jdk.h"

namespace gcsmith::g1 {

using namespace std::chrono_literals;
using note::Compaction;

G1Collector::G1Collector(Vm& vm, JavaFlags& flags)
    : vm_(vm),
      jdk_(vm.setup.jdk),
      parts_(vm, flags),
      heap_(parts_.heap),
      policy_(parts_.policy),
      pauses_(vm, flags, parts_),
      locker_(vm, true),
      explicit_gc_is_concurrent_(flags.enabled("ExplicitGCInvokesConcurrent")),
      periodic_gc_is_concurrent_(flags.enabled("G1PeriodicGCInvokesConcurrent")),
      locker_expansion_(flags.share("GCLockerEdenExpansionPercent")) {
  if (vm.setup.g1.periodic_interval > 0ns) next_periodic_check_ = vm.setup.g1.periodic_interval;
}

void G1Collector::boot(std::uint32_t jvm_source) {
  constexpr std::int64_t fewest_with_archive = 4;
  const bool has_archive = vm_.setup.max_heap / heap_.region_size() >= fewest_with_archive;
  const HeapAtStart& start = has_archive ? vm_.start_up.heap : vm_.start_up.heap_without_archive;
  if (start.archived) {
    Cohort archived = vm_.population.cohort(jvm_source, 0, 0, start.archived);
    archived.tracked = true;
    archived.dies_at = Distribution::forever().maximum();
    heap_.map_archive(archived, vm_.setup.g1.has_archive_regions);
  }
  Space& eden = heap_.eden.space;
  vm_.flow.aim(eden, {});
  eden.used = start.allocated + start.outside_tlabs;
  eden.enrol(vm_.population.cohort(jvm_source, 0, 0, std::min(live_at_start(start, vm_.seed), eden.used)));
  policy_.resize_young();
  review();
}

void G1Collector::report_start() {
  const Bytes initial = vm_.setup.initial_heap;
  if (vm_.setup.notes.decisions)
    vm_.timeline.note(note::Resize{
        .reason = note::ResizeReason::start, .request = initial, .change = initial, .desired = initial});
  for (std::int64_t region = 0; vm_.setup.notes.regions && region < initial / heap_.region_size(); ++region)
    heap_.note(note::RegionAction::commit, RegionKind::free, region, {});
  covered_at_ = vm_.timeline.uptime();
}

// Small objects fill eden unseen, so its regions are taken when something is about to look.
void G1Collector::cover_eden() {
  const Duration now = vm_.timeline.uptime();
  heap_.cover(heap_.eden, RegionKind::eden,
              std::max(std::exchange(covered_at_, now), now - vm_.timeline.since_last_stop()));
}

void G1Collector::review() {
  eden_limit_ =
      heap_.region_size() * std::max(policy_.eden_limit(), heap_.regions_for(heap_.eden.space.used));
  const Timeline& timeline = vm_.timeline;
  const Duration due = std::min(parts_.cycle.due(), next_periodic_check_);
  set_alarm(std::min(locker_.released(),
                     due < never ? due - timeline.uptime() + timeline.application_time() : never));
}

void G1Collector::begin_stop(Operation operation) {
  cover_eden();
  parts_.cycle.hold();
  vm_.begin_stop(operation);
}

void G1Collector::end_stop() {
  parts_.cycle.end_stop();
  if (vm_.setup.g1.deduplicates) pauses_.report_deduplication();
  review();
}

void G1Collector::collect_young(Cause cause) {
  pauses_.young(cause, pins_regions.has(jdk_) && locker_.finds_critical_section());
}

// With no allocation waiting for it, a pause that leaves no region at all turns into a full collection.
void G1Collector::collect_young_alone(Operation operation, Cause cause) {
  begin_stop(operation);
  collect_young(cause);
  if (collects_all_in_one_stop.has(jdk_) && heap_.free() + heap_.uncommitted() == 0) {
    vm_.timeline.note(Compaction::for_want_of_regions);
    pauses_.full(has_compaction_cause.has(jdk_) ? Cause::g1_compaction : cause, true, false);
  }
  end_stop();
}

void G1Collector::start_cycle(Cause cause) {
  leave_critical_section();
  if (policy_.is_in_cycle()) return;
  policy_.request_cycle(cause);
  collect_young_alone(
      has_operation_to_start_cycle.has(jdk_) ? Operation::start_cycle : Operation::collect_for_allocation,
      cause);
}

template <class Attempt>
bool G1Collector::compact_until(Attempt succeeds, Bytes request, Cause cause) {
  if (has_compaction_cause.has(jdk_)) cause = Cause::g1_compaction;
  const auto succeeds_with_growth = [&] {
    return succeeds() || (parts_.sizer.expand_for(request) && succeeds());
  };
  for (const bool is_maximal : {false, true}) {
    if (succeeds_with_growth()) return true;
    if (has_compaction_cause.has(jdk_))
      vm_.timeline.note(is_maximal ? Compaction::maximal : Compaction::plain);
    pauses_.full(cause, is_maximal, is_maximal);
  }
  return succeeds_with_growth();
}

template <class Attempt>
bool G1Collector::collect_until(Attempt succeeds, Bytes request, Cause cause, bool may_compact) {
  begin_stop(Operation::collect_for_allocation);
  collect_young(cause);
  bool has_room = collects_all_in_one_stop.has(jdk_) ? compact_until(succeeds, request, cause) : succeeds();
  end_stop();
  if (has_room || !may_compact || collects_all_in_one_stop.has(jdk_)) return has_room;
  begin_stop(Operation::collect_for_allocation);
  has_room = compact_until(succeeds, request, Cause::allocation_failure);
  end_stop();
  return has_room;
}

bool G1Collector::extend_eden_around_critical_section() {
  if (pins_regions.has(jdk_) || (!locker_.is_held() && !locker_.holds_off_gc())) return false;
  review();
  const std::int64_t young = policy_.eden_target() + heap_.survivors.count;
  const auto extra = static_cast<std::int64_t>(std::ceil(static_cast<double>(young) * locker_expansion_));
  const std::int64_t limit = std::min(policy_.eden_target() + extra, heap_.eden.count + heap_.free());
  if (limit > heap_.eden.count) {
    eden_limit_ = heap_.region_size() * limit;
  } else {
    leave_critical_section();
  }
  return room() >= heap_.region_size();
}

void G1Collector::leave_critical_section() {
  if (!locker_.is_held()) return;
  cover_eden();
  const Duration stall = locker_.wait_for_release();
  begin_stop(Operation::collect_for_allocation);
  if (stall > 0ns) vm_.timeline.note_stall(stall);
  collect_young(Cause::gc_locker);
  end_stop();
}

bool G1Collector::make_room(Bytes request) {
  cover_eden();
  if (extend_eden_around_critical_section()) return true;
  const auto has_a_region = [this] { return heap_.free() > 0; };
  const Cause cause = policy_.needs_preventive_pause(1) ? Cause::g1_preventive : Cause::g1_evacuation;
  // A thread asks for a new buffer first, and then for just its object.
  if (collect_until(has_a_region, request, cause, false) ||
      collect_until(has_a_region, request, Cause::g1_evacuation, true))
    return true;
  vm_.ending = Ending::heap_space;
  return false;
}

bool G1Collector::allocate_humongous(const Cohort& object) {
  vm_.flow.settle(vm_.timeline.application_time());
  cover_eden();
  if (policy_.is_above_threshold(note::Occasion::humongous_allocation, object.bytes))
    start_cycle(Cause::g1_humongous_allocation);
  const auto place = [&] { return parts_.sizer.place_humongous(object); };
  const bool prevents = policy_.needs_preventive_pause(heap_.regions_for(object.bytes));
  if (prevents || !place()) {
    const bool was_locked = locker_.is_held();
    leave_critical_section();
    if (!(was_locked && place()) &&
        !collect_until(place, object.bytes, prevents ? Cause::g1_preventive : Cause::g1_humongous_allocation,
                       true)) {
      vm_.ending = Ending::heap_space;
      return false;
    }
  }
  policy_.count_humongous(align_up(object.bytes, heap_.region_size()));
  review();
  return true;
}

bool G1Collector::allocate(const Cohort& object) {
  const Bytes region = heap_.region_size();
  if (object.bytes > region / 2) return allocate_humongous(object);
  Space& eden = heap_.eden.space;
  // No object lies across two regions. Later JDKs keep the end of one for small objects, if any come.
  const Bytes tail = align_up(eden.used, region) - eden.used;
  const bool fills_tail = retains_eden_tails.has(jdk_) && vm_.flow.bytes_per_second() > 0 && room() > tail;
  if (object.bytes > tail && !fills_tail) eden.used += tail;
  if (object.bytes > room() && !make_room(object.bytes)) return false;
  eden.place(object);
  vm_.tidy(eden);
  return true;
}

// The thread that asked waits for the end of the cycle; any others run on.
void G1Collector::await_cycle() {
  while (vm_.application.threads == 1 && parts_.cycle.is_running()) {
    vm_.timeline.wait(std::max(parts_.cycle.due() - vm_.timeline.uptime(), 0ns));
    advance_cycle();
  }
}

void G1Collector::collect(Operation operation, Cause cause) {
  if (cause == Cause::system_gc && explicit_gc_is_concurrent_) {
    cover_eden();
    await_cycle();
    start_cycle(cause);
    await_cycle();
    return;
  }
  leave_critical_section();
  begin_stop(operation);
  const Work live = pauses_.full(cause, false, leaves_dense_regions.has(jdk_));
  if (operation != Operation::collect_on_request) walk_heap(vm_, operation, live);
  end_stop();
}

bool G1Collector::make_room_for_classes(const Cohort& loader) {
  ClassStorage& classes = *vm_.classes;
  leave_critical_section();
  begin_stop(Operation::collect_for_metadata);
  bool loaded = false;
  if (pauses_.unloads_classes_at_remark()) {
    if (!policy_.is_in_cycle()) {
      policy_.request_cycle(Cause::metadata_threshold);
      collect_young(Cause::metadata_threshold);
    }
    loaded = classes.raise_threshold_and_load(loader);
  }
  if (!loaded) {
    pauses_.full(Cause::metadata_threshold, false, false);
    loaded = classes.load(loader) || classes.raise_threshold_and_load(loader);
  }
  if (!loaded) {
    pauses_.full(Cause::metadata_clear_soft_references, true, true);
    loaded = classes.load(loader);
  }
  end_stop();
  if (!loaded) vm_.ending = has_perm_gen(jdk_) ? Ending::perm_gen : Ending::metaspace;
  return loaded;
}

void G1Collector::advance_cycle() {
  using Need = MarkingCycle::Need;
  const Need need = parts_.cycle.advance();
  if (need == Need::end) {
    policy_.end_cycle();
    pauses_.count_cycle();
  } else if (need != Need::nothing) {
    const Operation named = need == Need::remark ? Operation::remark : Operation::end_marking;
    begin_stop(names_marking_operations.has(jdk_) ? named : Operation::marking_pause);
    need == Need::remark ? pauses_.remark() : pauses_.cleanup();
    end_stop();
  }
}

void G1Collector::collect_if_idle() {
  const Duration interval = vm_.setup.g1.periodic_interval;
  if (!policy_.is_in_cycle() && vm_.timeline.uptime() - pauses_.last_collection() >= interval) {
    periodic_gc_is_concurrent_ ? start_cycle(Cause::g1_periodic)
                               : collect(Operation::collect_on_request, Cause::g1_periodic);
  }
  next_periodic_check_ = vm_.timeline.uptime() + interval;
}

void G1Collector::wake() {
  cover_eden();
  const Bytes limit = eden_limit_;
  const Duration before = vm_.timeline.uptime();
  if (locker_.released() <= vm_.timeline.application_time()) {
    leave_critical_section();
  } else if (parts_.cycle.due() <= before) {
    advance_cycle();
  } else if (next_periodic_check_ <= before) {
    collect_if_idle();
  }
  review();
  if (locker_.is_held())
    eden_limit_ =
        std::max(eden_limit_, std::min(limit, heap_.region_size() * (heap_.eden.count + heap_.free())));
}

}  // namespace gcsmith::g1
