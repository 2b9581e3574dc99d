#include "models/parallel/parallel.h"

#include "models/parallel/overhead_limit.h"
#include "models/parallel/size_policy.h"
#include "models/parallel/young_layout.h"
#include "models/shared/generation_sizes.h"
#include "models/shared/generational_collector.h"
#include "models/shared/heap_ergonomics.h"
#include "models/shared/mark_compact.h"
#include "models/shared/workers.h"
#include "sim/jdk.h"
#include "sim/shrink_damper.h"

namespace gcsmith {
namespace {

constexpr int first_sharing_references = 17;

using namespace std::chrono_literals;

struct ParallelTraits {
  int since;
  bool full_follows_scavenge_at_once;  // when old is too full for the next one
  bool counts_uncommitted_old;
  bool has_short_ladder;  // no Ergonomics cause, no second full collection, no spell of allocating in old
  Compactor compactor;
  Bytes grain = kibibytes(512);
  bool old_is_parallel = true;
};

constexpr std::array<ParallelTraits, 6> parallel_traits{{
    {6, true, false, false, Compactor::parallel, kibibytes(64), false},
    {7, true, false, false, Compactor::parallel},
    {17, false, false, false, Compactor::parallel},
    {21, false, true, false, Compactor::parallel},
    {23, false, true, false, Compactor::parallel_with_forwarding},
    {24, false, true, true, Compactor::parallel_with_forwarding},
}};

constexpr Prices scavenge_prices{.fixed = 600e3,
                                 .live_byte = 0.18,
                                 .live_object = 50,
                                 .cold_object = 660,
                                 .traces = true,
                                 .copies = true,
                                 .parallel = true};

// When eden is still full after a full collection, so many allocations go to old before the next one.
constexpr std::int64_t allocations_in_old = 32;
// The live bytes of the region at which old overflows stay in young.
constexpr Bytes overflow_granule = kibibytes(96);

// The size policy takes the place of the free ratios, unless they are given.
std::int64_t free_percent(JavaFlags& flags, std::string_view flag, std::int64_t with_policy) {
  return flags.enabled("UseAdaptiveSizePolicy") ? flags.number_or(flag, with_policy) : flags.number(flag);
}

Generations reserve(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes) {
  const Address bottom = vm.setup.heap_bottom;
  Generations heap(
      vm, {bottom + sizes.old.max.count, sizes.young.initial, sizes.young.max},
      {bottom, sizes.old.initial, sizes.old.max},
      std::max(align_up(flags.size("MinHeapDeltaBytes"), vm.setup.space_alignment), vm.setup.space_alignment),
      vm.setup.space_alignment);
  const std::int64_t usual = flags.given("SurvivorRatio") ? flags.number("SurvivorRatio") + 2 : 8;
  lay_out_young(heap, std::max<std::int64_t>(flags.number_or("InitialSurvivorRatio", usual), 3));
  return heap;
}

std::int64_t first_threshold(JavaFlags& flags) {
  const std::int64_t maximum = flags.number("MaxTenuringThreshold");
  if (flags.enabled("AlwaysTenure")) return 0;
  if (flags.enabled("NeverTenure")) return oldest_age + 1;
  if (!flags.enabled("UseAdaptiveSizePolicy")) return maximum;
  return flags.number_or("InitialTenuringThreshold",
                         std::min(flags.number("InitialTenuringThreshold"), maximum));
}

Bytes buffer_size(JavaFlags& flags, std::string_view flag) {
  return heap_word * std::clamp<std::int64_t>(flags.number(flag), 256, 1 << 20);
}

class Parallel final : public GenerationalCollector {
 public:
  Parallel(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes)
      : GenerationalCollector(vm, flags, reserve(vm, flags, sizes), {}),
        traits_(row_for(vm.setup.jdk, parallel_traits)),
        sizes_(sizes),
        policy_(flags, heap().grain(), heap().eden.capacity, heap().to().capacity, heap().old.capacity),
        overhead_(flags),
        buffers_{buffer_size(flags, "YoungPLABSize"), buffer_size(flags, "OldPLABSize"), vm.setup.gc_threads},
        workers_(vm, flags, vm.setup.jdk >= first_sharing_references),
        threshold_(first_threshold(flags)),
        max_threshold_(flags.number("MaxTenuringThreshold")),
        new_ratio_(flags.number("NewRatio")),
        min_free_percent_(std::min<std::int64_t>(free_percent(flags, "MinHeapFreeRatio", 0), 99)),
        max_free_percent_(free_percent(flags, "MaxHeapFreeRatio", 100)),
        compaction_interval_(flags.number(vm.setup.parallel_old ? "HeapMaximumCompactionInterval"
                                                                : "MarkSweepAlwaysCompactCount")),
        dead_share_(
            static_cast<double>(flags.number_or("MarkSweepDeadRatio", vm.setup.parallel_old ? 1 : 5)) / 100),
        adapts_(flags.enabled("UseAdaptiveSizePolicy")),
        adapts_to_system_gc_(flags.enabled("UseAdaptiveSizePolicyWithSystemGC")),
        scavenges_before_full_(flags.enabled("ScavengeBeforeFullGC")),
        system_gc_compacts_fully_(flags.enabled("UseMaximumCompactionOnSystemGC")) {}

 private:
  bool make_room_for_archive(Bytes size) override { return !size || grant_in_expanded_old(size); }

  [[nodiscard]] bool belongs_in_eden(Bytes size) const { return size < heap().eden.capacity / 2; }

  Grant allocate_without_gc(Request request, bool gc_is_locked) override {
    return gc_is_locked || !belongs_in_eden(request.size) ? grant_in_expanded_old(request.size) : Grant{};
  }

  Grant collect_and_allocate(Request request) override {
    const Grant grant =
        traits_.has_short_ladder ? climb_short_ladder(request.size) : climb_ladder(request.size);
    if (!overhead_.is_exceeded()) return grant;
    vm().ending = Ending::gc_overhead_limit;
    return {};
  }

  Grant climb_ladder(Bytes size) {
    const bool was_full = scavenge_or_compact(Cause::allocation_failure);
    if (size > heap().eden.free() && !was_full) collect_full(Cause::allocation_failure, false);
    if (size <= heap().eden.free()) return {&heap().eden};
    if (const Grant grant = grant_in_expanded_old(size)) return {grant.space, size * allocations_in_old};
    collect_full(Cause::allocation_failure, true);
    return grant_in_eden_or_old(size);
  }

  Grant climb_short_ladder(Bytes size) {
    if (belongs_in_eden(size)) {
      scavenge_or_compact(Cause::allocation_failure);
    } else {
      compact_heap(Cause::allocation_failure, false);
    }
    if (const Grant grant = grant_in_eden_or_old(size)) return grant;
    compact_heap(Cause::allocation_failure, true);
    return grant_in_eden_or_old(size);
  }

  Grant grant_in_eden_or_old(Bytes size) {
    if (size <= heap().eden.free()) return {&heap().eden};
    // A TLAB cannot lie in old, so from JDK 23 small objects no longer go there.
    if (traits_.has_short_ladder && size < large_object_size()) return {};
    return {grant_in_expanded_old(size).space, size};
  }

  void collect_young(Cause cause) override { scavenge_or_compact(cause); }

  void collect_full(Cause cause, bool clear_soft_references) override {
    if (scavenges_before_full_) try_scavenge(cause);
    compact_heap(cause, clear_soft_references);
  }

  // Returns whether it came to a full collection.
  bool scavenge_or_compact(Cause cause) {
    const bool enough = try_scavenge(cause) && !(traits_.full_follows_scavenge_at_once &&
                                                 policy_.expected_promotion() > heap().old.free());
    if (!enough && policy_.expected_promotion() > heap().old.free())
      vm().timeline.give_reason(Rule::promotion_feared, {policy_.expected_promotion(), heap().old.free()});
    if (!enough) compact_heap(traits_.has_short_ladder ? cause : Cause::ergonomics, false);
    return !enough;
  }

  [[nodiscard]] bool steers_by(Cause cause) const {
    return cause == Cause::allocation_failure || cause == Cause::ergonomics ||
           (cause == Cause::system_gc && adapts_to_system_gc_);
  }

  bool try_scavenge(Cause cause) {
    const Bytes old_free = traits_.counts_uncommitted_old ? heap().old_available() : heap().old.free();
    if (heap().to().used || std::min(policy_.expected_promotion(), heap().young_used()) >= old_free)
      return false;

    Timeline& timeline = vm().timeline;
    const Bytes old_used = heap().old.used;
    ++heap().collections;
    Collection& young = timeline.begin_collection(CollectionKind::young, cause, heap().map());
    buffers_.workers = workers_.choose(heap().capacity());
    const Scavenge done = scavenge(young, threshold_, buffers_, scavenge_prices);
    policy_.note_young_pause(*young.start.uptime, timeline.uptime(),
                             cause != Cause::system_gc || adapts_to_system_gc_);
    if (!done.failed) {
      heap().swap_survivors();
      policy_.note_copied(heap().from().used, heap().old.used - old_used, done.overflowed);
      overhead_.note_good_scavenge();
      timeline.internals().sizing.copied = true;
      timeline.internals().sizing.overflowed = done.overflowed;
      if (adapts_) adapt_young(young, done.overflowed);
    }
    end_pause(young);
    return !done.failed;
  }

  SizingDecision& begin_decision() {
    SizingDecision& decision = vm().timeline.internals().sizing;
    decision.adapted = true;
    decision.survivors.reset();
    decision.eden.reset();
    decision.old.reset();
    decision.moved.reset();
    return decision;
  }

  void adapt_young(Collection& young, bool overflowed) {
    const bool keeps_ratios = min_free_percent_ != 0 || max_free_percent_ != 100;
    const Bytes max_young =
        keeps_ratios ? std::min(heap().old.capacity / new_ratio_, sizes_.young.max) : sizes_.young.max;
    threshold_ = policy_.adjust_tenuring(threshold_, overflowed, max_young);
    SizingDecision& decision = begin_decision();
    decision.survivors = policy_.survivor_sizing();
    young.tenuring.desired_survivor = policy_.survivor();
    young.tenuring.threshold = threshold_;
    young.tenuring.max_threshold = max_threshold_;
    if (steers_by(young.cause)) {
      decision.eden = policy_.adjust_eden(heap().young_used(), heap().eden.capacity, max_eden(max_young));
      policy_.decay_young_supplement();
    }
    decision.moved = resize_young(heap(), sizes_.young.min, policy_.eden(), policy_.survivor());
  }

  [[nodiscard]] Bytes max_eden(Bytes max_young) const {
    const Bytes rest = max_young - heap().from().capacity - heap().to().capacity;
    return rest < Bytes{} ? unlimited : rest;  // as the JVM's unsigned arithmetic has it
  }

  void compact_heap(Cause cause, bool last_resort) {
    Timeline& timeline = vm().timeline;
    ++heap().collections;
    ++heap().full_collections;
    Collection& full = timeline.begin_collection(CollectionKind::full, cause, heap().map());
    buffers_.workers = workers_.choose(heap().capacity());
    last_resort |= overhead_.is_near();
    const bool in_parallel = vm().setup.parallel_old;
    const bool fully = last_resort || (in_parallel && cause == Cause::system_gc && system_gc_compacts_fully_);
    const auto prefix = [&](std::span<const Layer> layers, Bytes live) {
      return dense_prefix(layers, live, fully);
    };
    const Work work =
        heap().compact(last_resort, prefix, in_parallel && !last_resort ? overflow_granule : heap_word * 4);
    run_full_phases(vm(), full, in_parallel ? traits_.compactor : Compactor::serial, work, buffers_.workers);
    vm().unload_classes(last_resort);
    vm().note_collected(heap().used());
    policy_.note_full_pause(*full.start.uptime, timeline.uptime(), steers_by(cause));
    if (adapts_) {
      SizingDecision& decision = begin_decision();
      if (steers_by(cause)) adapt_both(cause, decision);
    }
    end_pause(full);
  }

  Bytes dense_prefix(std::span<const Layer> layers, Bytes live, bool fully) {
    constexpr std::int64_t first_full_compaction = 3;
    const Bytes capacity = heap().old.capacity;
    const Bytes allowance = scaled(capacity, dead_share_);
    const std::int64_t count = heap().full_collections;
    if (!vm().setup.parallel_old) {
      return prefix_by_dead_runs(layers, fully || count % compaction_interval_ == 0 ? Bytes{} : allowance);
    }
    const bool by_yield = traits_.compactor == Compactor::parallel;
    if (fully || live > capacity || count - last_full_compaction_ > compaction_interval_ ||
        (by_yield && count == first_full_compaction)) {
      last_full_compaction_ = count;
      return prefix_by_regions(layers, {});
    }
    return by_yield ? prefix_by_best_yield(layers, capacity, dead_share_)
                    : prefix_by_regions(layers, allowance);
  }

  void adapt_both(Cause cause, SizingDecision& decision) {
    if (!heap().from().used) heap().swap_survivors();
    Space& old = heap().old;
    const Bytes eden_limit = max_eden(sizes_.young.max);
    decision.eden = policy_.adjust_eden(heap().young_used(), heap().eden.capacity, eden_limit);
    decision.old = policy_.adjust_old_free(old.used, heap().eden.capacity, sizes_.old.max);
    if (cause != Cause::system_gc) {
      overhead_.note_full_collection(
          {policy_.gc_cost(), heap().eden.used, eden_limit, policy_.average_old_live(), sizes_.old.max});
    }
    policy_.decay_old_supplement();

    const auto leaving_free = [&](std::int64_t percent) {
      return capacity_leaving_free(old.used, static_cast<double>(percent) / 100);
    };
    const Bytes wanted = std::min(std::max(old.used + policy_.old_free(), leaving_free(min_free_percent_)),
                                  leaving_free(max_free_percent_));
    old.capacity =
        align_up(std::clamp(std::max(wanted, old.used), sizes_.old.min, sizes_.old.max), heap().grain());
    old.touched = std::min(old.touched, old.capacity);
    decision.moved = resize_young(heap(), sizes_.young.min, policy_.eden(), policy_.survivor());
  }

  void end_pause(Collection& pause) {
    const HeapMap map = heap().map();
    Timeline::record_sizes(pause, map);
    vm().timeline.spend_about(60us);
    vm().timeline.end_collection(map);
  }

  const ParallelTraits& traits_;
  GenerationSizes sizes_;
  SizePolicy policy_;
  OverheadLimit overhead_;
  CopyBuffers buffers_;
  Workers workers_;
  std::int64_t threshold_, max_threshold_, new_ratio_, min_free_percent_, max_free_percent_,
      compaction_interval_;
  double dead_share_;
  bool adapts_, adapts_to_system_gc_, scavenges_before_full_, system_gc_compacts_fully_;
  std::int64_t last_full_compaction_ = 0;
};

}  // namespace

CollectorPlan plan_parallel(JavaFlags& flags, const Host& host) {
  check_free_ratios(free_percent(flags, "MinHeapFreeRatio", 0), free_percent(flags, "MaxHeapFreeRatio", 100));
  JvmSetup setup = size_heap(flags, host);
  setup.collector = CollectorKind::parallel;
  setup.parallel_old =
      flags.enabled_or("UseParallelOldGC", row_for(setup.jdk, parallel_traits).old_is_parallel);
  setup.space_alignment = row_for(setup.jdk, parallel_traits).grain;
  setup.gc_threads = gc_threads(flags, setup.available_cpus);
  if (setup.gc_threads == 0)
    throw Refusal("The Parallel GC can not be combined with -XX:ParallelGCThreads=0");
  const GenerationSizes sizes = size_generations(flags, setup);
  return {setup, [sizes](Vm& vm, JavaFlags& given) { return std::make_unique<Parallel>(vm, given, sizes); }};
}

}  // namespace gcsmith
