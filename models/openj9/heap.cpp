#include "models/openj9/heap.h"

namespace gcsmith::openj9 {

using namespace std::chrono_literals;

Heap::Heap(Vm& vm, Options given) : options(std::move(given)), policy(options), tenure(vm, options), vm_(vm) {
  allocate.capacity = policy.allocate();
}

// The classes that the JVM starts with are in tenure, and point into the nursery.
std::int64_t Heap::remembered() const {
  constexpr std::int64_t of_the_jvm = 1500;
  const double writes =
      vm_.application.old_writes_per_second * seconds(vm_.timeline.uptime() - last_increment_);
  return of_the_jvm + std::llround(dirty_cards(writes, tenure.used())) + allocate.used / kibibytes(16) % 1000;
}

Memory Heap::memory() const {
  const Bytes spare = std::min(allocate.free(), lent);
  return {.allocate = {allocate.free() - spare, allocate.capacity - lent},
          .survivor = {spare, policy.survivor()},
          .small_objects = {tenure.small.free(), tenure.small.capacity},
          .large_objects = {tenure.large.free(), tenure.large.capacity},
          .remembered = remembered()};
}

HeapMap Heap::map() const {
  const Bytes size = allocate.capacity - lent;
  return {.young = {{}, policy.size(), options.nursery.most},
          .old = {{}, tenure.size(), options.tenure.most},
          .eden = {{}, std::min(allocate.used, size), size},
          .from = {{}, {}, policy.survivor()},
          .old_space = {{}, tenure.used(), tenure.size()},
          .metaspace = vm_.classes->map()};
}

void Heap::note_resize(ResizeReason reason, Bytes amount) const {
  const bool moves_a_boundary =
      reason >= ResizeReason::large_request && reason <= ResizeReason::small_area_too_full;
  const Duration time =
      moves_a_boundary ? 0ns : vm_.costs.about(60us + from_nanoseconds(as_double(amount) * 0.008));
  vm_.timeline.spend({time, {}, time});
  note(Resize{reason, amount, time});
}

void Heap::begin_stop(gcsmith::Operation operation) { vm_.begin_stop(operation); }

// OpenJ9 takes the CPU time of the collecting alone, and not in ticks.
void Heap::close(Collection& collection) {
  const CpuTimes exact = collection.cpu;
  vm_.timeline.end_collection(collection.nested ? map() : after_first_);
  collection.cpu = exact;
  if (collection.nested) collection.duration = collection.collecting;
}

void Heap::end_stop() {
  vm_.timeline.spend_about(150us);
  if (pause_ != nullptr) close(*std::exchange(pause_, nullptr));
  vm_.timeline.end_stop();
}

Collection& Heap::begin_increment(bool is_global, Cause cause) {
  Timeline& timeline = vm_.timeline;
  Collection& collection =
      timeline.begin_collection(is_global ? CollectionKind::full : CollectionKind::young, cause, map());
  if (pause_ == nullptr) pause_ = &collection;
  timeline.spend_about(100us);
  const Bytes allocated = timeline.allocated() - std::exchange(allocated_, timeline.allocated());
  // An object that misses the end of a buffer is allocated on its own.
  const Bytes outside =
      std::min(std::exchange(outside_buffers_, {}) + align_down(allocated / 400, heap_word), allocated);
  note(IncrementStart{is_global, memory(), allocated - outside, outside});
  began_ = timeline.clocks();
  timeline.spend_about(120us);
  return collection;
}

void Heap::end_increment(Collection& collection, const Memory& after, std::int64_t threads,
                         const References& references) {
  Timeline& timeline = vm_.timeline;
  timeline.spend_about(100us);
  const Cost now = timeline.clocks();
  collection.collecting = now.real - began_.real;
  collection.workers = threads;
  collection.cpu = {now.user - began_.user, now.system - began_.system};
  Timeline::record_sizes(collection, map());
  note(IncrementEnd{collection.kind == CollectionKind::full, after, *collection.collecting,
                    *collection.cpu.user, *collection.cpu.system, threads, references.cleared});
  last_increment_ = now.real;
  vm_.note_collected(tenure.used());
  if (&collection == pause_) {
    after_first_ = map();
  } else {
    close(collection);
  }
}

Duration Heap::run(Collection& collection, PhaseKind kind, const Cost& cost) {
  vm_.timeline.run_phase(collection, kind, cost);
  return cost.real;
}

References Heap::references_in(const Census& census, double own_share) const {
  constexpr ReferenceCounts of_the_jvm{18, 126, 40, 24};
  constexpr std::int64_t longest_soft_life = 32;
  const double free_share = ratio(tenure.free() + tenure.growth_left(), options.tenure.most);
  References references{census.met, census.cleared,
                        std::llround(own_share * static_cast<double>(vm_.application.threads)),
                        std::llround(free_share * longest_soft_life)};
  for (std::size_t kind = 0; kind < of_the_jvm.size(); ++kind)
    references.met[kind] += std::llround(own_share * static_cast<double>(of_the_jvm[kind]));
  return references;
}

}  // namespace gcsmith::openj9
