#include "models/shared/generational_collector.h"

#include "models/shared/heap_walk.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

struct LockerTraits {
  int since;
  bool defers_gc;  // otherwise the collection just waits for the critical section to end
};
constexpr std::array<LockerTraits, 2> locker_traits{{{8, true}, {25, false}}};

}  // namespace

GenerationalCollector::GenerationalCollector(Vm& vm, JavaFlags& flags, Generations heap, Bytes pretenure_size)
    : vm_(vm),
      heap_(std::move(heap)),
      tlab_(flags.enabled("UseTLAB")),
      locker_(vm, row_for(vm.setup.jdk, locker_traits).defers_gc),
      pretenure_size_(pretenure_size ? pretenure_size : unlimited) {}

void GenerationalCollector::boot(std::uint32_t jvm_source) {
  Space& eden = heap_.eden;
  vm_.flow.aim(eden, {});
  const bool has_archive = make_room_for_archive(vm_.start_up.heap.archived);
  const HeapAtStart& start = has_archive ? vm_.start_up.heap : vm_.start_up.heap_without_archive;
  if (start.archived) heap_.old.place(vm_.population.cohort(jvm_source, 0, 0, start.archived));
  heap_.old.touch();

  eden.used = tlab_.size(eden) * start.other_tlabs + start.outside_tlabs;
  // Only the first part of start-up must do without a collection.
  if (scaled(start.allocated, 0.45) > eden.capacity) {
    throw Refusal(
        "GC triggered before VM initialization completed. Try increasing NewSize, current value {}K.",
        heap_.young.committed / kibibytes(1));
  }
  const Bytes allocated = std::min(start.allocated, eden.free());
  tlab_.fill(allocated, eden);
  const Bytes live = std::min(live_at_start(start, vm_.seed), allocated);
  eden.enrol(vm_.population.cohort(jvm_source, 0, 0, live));
}

Bytes GenerationalCollector::room() const {
  return flows_into_eden() ? tlab_.free() + heap_.eden.free() : std::min(quota_, vm_.flow.target().free());
}

void GenerationalCollector::fill(Bytes bytes) {
  if (flows_into_eden()) {
    tlab_.fill(bytes, heap_.eden);
  } else {
    vm_.flow.target().used += bytes;
    quota_ -= bytes;
  }
}

bool GenerationalCollector::make_room(Bytes request) {
  const Grant grant = find_space({request});
  if (!grant) return false;
  vm_.flow.aim(*grant.space, vm_.timeline.application_time());
  quota_ = grant.quota;
  return true;
}

Bytes GenerationalCollector::large_object_size() const {
  constexpr std::int64_t objects_in_eden = 128;
  // An object below the waste limit always gets a TLAB, so it is never pretenured.
  return std::min(heap_.eden.capacity / objects_in_eden,
                  std::max(pretenure_size_, tlab_.waste_limit(heap_.eden)));
}

bool GenerationalCollector::allocate(const Cohort& object) {
  Space* space = &heap_.eden;
  if (tlab_.take(object.bytes, heap_.eden)) {
    space->enrol(object);
  } else {
    space = find_space({object.bytes, object.bytes >= pretenure_size_}).space;
    if (space == nullptr) return false;
    if (space == &heap_.old) {
      vm_.flow.settle(vm_.timeline.application_time());
      heap_.place_in_old(object);
    } else {
      space->place(object);
    }
  }
  vm_.tidy(*space);
  return true;
}

void GenerationalCollector::begin_stop(Operation operation) {
  hold_background();
  vm_.begin_stop(operation);
  vm_.flow.aim(heap_.eden, vm_.timeline.application_time());
  tlab_.retire();
}

GenerationalCollector::Grant GenerationalCollector::find_space(Request request) {
  if (!request.skips_young && request.size <= heap_.eden.free()) return {&heap_.eden};
  if (const Grant grant = allocate_without_gc(request, false)) return grant;
  if (is_in_critical_section() || locker_.holds_off_gc()) {
    reset_alarm();
    if (const Grant grant = allocate_around_critical_section(request)) return grant;
  }
  begin_stop(Operation::collect_for_allocation);
  const Grant grant = collect_and_allocate(request);
  end_stop();
  if (!grant && vm_.ending == Ending::normal) vm_.ending = Ending::heap_space;
  return grant;
}

GenerationalCollector::Grant GenerationalCollector::grant_in_expanded_old(Bytes size) {
  if (!heap_.fits_in_old(size)) heap_.expand_old(size);
  return grant_in_old(size);
}

GenerationalCollector::Grant GenerationalCollector::allocate_around_critical_section(Request request) {
  if (locker_.defers_gc()) {
    if (const Grant grant = allocate_without_gc(request, true)) return grant;
  }
  leave_critical_section();
  return request.skips_young ? Grant{} : grant_if_free(heap_.eden, request.size);
}

void GenerationalCollector::leave_critical_section() {
  if (!is_in_critical_section()) return;
  const Duration stall = locker_.wait_for_release();
  reset_alarm();
  if (!locker_.defers_gc()) return;
  begin_stop(Operation::collect_on_request);
  if (stall > Duration{}) vm_.timeline.note_stall(stall);
  collect_young(Cause::gc_locker);
  end_stop();
}

void GenerationalCollector::set_background_alarm(Duration application_time) {
  background_due_ = application_time;
  reset_alarm();
}

void GenerationalCollector::wake() {
  locker_.released() <= background_due_ ? leave_critical_section() : work_in_background();
}

void GenerationalCollector::collect(Operation operation, Cause cause) {
  leave_critical_section();
  begin_stop(operation);
  collect_full(cause, false);
  if (operation != Operation::collect_on_request) {
    Work work;
    for (Space* space : {&heap_.old, &heap_.eden, &heap_.from()}) vm_.trace(*space, false, work.live);
    walk_heap(vm_, operation, work);
  }
  end_stop();
}

bool GenerationalCollector::make_room_for_classes(const Cohort& loader) {
  leave_critical_section();
  begin_stop(Operation::collect_for_metadata);
  collect_full(Cause::metadata_threshold, false);
  bool loaded = vm_.classes->load(loader) || vm_.classes->raise_threshold_and_load(loader);
  if (!loaded) {
    collect_full(Cause::metadata_clear_soft_references, true);
    loaded = vm_.classes->load(loader);
  }
  end_stop();
  if (!loaded) vm_.ending = has_perm_gen(vm_.setup.jdk) ? Ending::perm_gen : Ending::metaspace;
  return loaded;
}

Scavenge GenerationalCollector::scavenge(Collection& collection, std::int64_t threshold,
                                         const CopyBuffers& buffers, const Prices& prices) {
  // After a failure the JVM walks all of young to undo its forwarding pointers.
  constexpr Prices undo_prices{.live_object = 70, .dead_object = 70};
  const Scavenge done = heap_.scavenge(threshold, buffers);
  vm_.timeline.spend(vm_.costs.of(prices, done.work, buffers.workers));
  Internals& internals = vm_.timeline.internals();
  internals.references = {vm_.timeline.uptime(), done.work.live.cleared, done.work.live.met};
  internals.unpromoted_object = done.unpromoted_object;
  if (done.failed) vm_.timeline.spend(vm_.costs.of(undo_prices, done.work, 1));
  vm_.note_collected(heap_.used() + heap_.to().used);
  collection.promotion_failed = done.failed;
  collection.live = done.work.live.bytes;
  collection.copied = done.survived;
  collection.promoted = done.promoted;
  return done;
}

}  // namespace gcsmith
