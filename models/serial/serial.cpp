#include "models/serial/serial.h"

#include "models/serial/serial_policy.h"
#include "models/shared/averages.h"
#include "models/shared/generational_collector.h"
#include "models/shared/heap_ergonomics.h"
#include "models/shared/mark_compact.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

// How a full collection relates to the young one that it follows.
enum class Escalation : std::uint8_t {
  nested,     // inside the young pause; sizes are reported before the heap is resized
  continued,  // a second pause of the same collection
  separate,   // a collection of its own, and only after a young one was unsafe or failed
};

struct SerialTraits {
  int since;
  Escalation escalation;
  bool reports_heap_after_resizing;
};

constexpr std::array<SerialTraits, 4> serial_traits{{
    {8, Escalation::nested, false},
    {9, Escalation::nested, true},
    {13, Escalation::continued, true},
    {23, Escalation::separate, true},
}};

constexpr Prices scavenge_prices{
    .fixed = 110e3, .live_byte = 0.11, .live_object = 98, .cold_object = 790, .traces = true, .copies = true};
constexpr Bytes nearly_no_room{10'000};

Bytes growth_step(JavaFlags& flags) {
  return std::max(align_up(flags.size("MinHeapDeltaBytes"), serial_grain), kibibytes(4));
}

Generations reserve(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes) {
  const Address bottom = vm.setup.heap_bottom;
  return {vm,
          {bottom, sizes.young.initial, sizes.young.max},
          {bottom + sizes.young.max.count, sizes.old.initial, sizes.old.max},
          growth_step(flags),
          kibibytes(4)};
}

class Serial final : public GenerationalCollector {
 public:
  Serial(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes)
      : GenerationalCollector(vm, flags, reserve(vm, flags, sizes), flags.size("PretenureSizeThreshold")),
        traits_(row_for(vm.setup.jdk, serial_traits)),
        old_sizing_{.min_free = std::min(flags.share("MinHeapFreeRatio"), 0.99),
                    .max_free = flags.share("MaxHeapFreeRatio"),
                    .initial = sizes.old.initial,
                    .maximum = sizes.old.max,
                    .least_change = growth_step(flags),
                    .shrinks_in_steps = flags.enabled_or("ShrinkHeapInSteps", true)},
        young_sizes_(sizes.young),
        new_ratio_(flags.number("NewRatio")),
        survivor_ratio_(flags.number("SurvivorRatio")),
        max_threshold_(flags.number("MaxTenuringThreshold")),
        threshold_(max_threshold_),
        always_compact_count_(flags.number("MarkSweepAlwaysCompactCount")),
        target_survivor_share_(flags.share("TargetSurvivorRatio")),
        dead_share_(flags.share("MarkSweepDeadRatio")),
        never_tenures_(has_unified_logging(flags.jdk()) && flags.enabled("NeverTenure")),
        promoted_(flags.number("AdaptiveSizePolicyWeight"), flags.real("PromotedPadding"),
                  PaddedAverage::Zeros::leave_the_deviation) {
    if (has_unified_logging(flags.jdk())) flags.given("AlwaysTenure");  // it has set the threshold to 0
    lay_out_young();
  }

 private:
  bool make_room_for_archive(Bytes size) override { return size <= heap().old.free(); }

  Grant allocate_without_gc(Request request, bool gc_is_locked) override {
    const bool may_use_old =
        request.skips_young || request.size > heap().eden.capacity || heap_is_nearly_full_ || gc_is_locked;
    if (!may_use_old) return {};
    const Grant grant = allocate_anywhere(request, gc_is_locked);
    return !grant && gc_is_locked ? grant_in_expanded_old(request.size) : grant;
  }

  Grant allocate_anywhere(Request request, bool gc_is_locked = false) {
    if (!request.skips_young) {
      if (const Grant grant = grant_if_free(heap().eden, request.size)) return grant;
      const bool may_use_survivor =
          (heap_is_nearly_full_ || gc_is_locked) && !escalates(Escalation::separate);
      if (may_use_survivor && request.size <= heap().from().free()) return {&heap().from()};
    }
    return grant_if_free(heap().old, request.size);
  }

  Grant collect_and_allocate(Request request) override {
    const bool skips_young_gc = escalates(Escalation::separate) ? request.skips_young : heap_is_nearly_full_;
    if (skips_young_gc) {
      collect_full(Cause::allocation_failure, false);
    } else {
      collect_young_then_old(Cause::allocation_failure, request.size);
    }
    if (const Grant grant = allocate_anywhere(request)) return grant;
    if (const Grant grant = grant_in_expanded_old(request.size)) return grant;

    last_resort_ = true;
    collect_full(Cause::allocation_failure, true);
    last_resort_ = false;
    const Grant grant = allocate_anywhere(request);
    return !grant && escalates(Escalation::separate) ? grant_in_expanded_old(request.size) : grant;
  }

  void collect_young(Cause cause) override { collect_young_then_old(cause, {}); }

  [[nodiscard]] bool escalates(Escalation how) const { return traits_.escalation == how; }

  [[nodiscard]] bool young_gc_is_safe() const {
    return !heap().to().used &&
           promotion_is_guaranteed(heap().old_available(), promoted_.padded(), heap().young_used());
  }

  void collect_young_then_old(Cause cause, Bytes request) {
    Timeline& timeline = vm().timeline;
    const bool safe = young_gc_is_safe();
    if (!safe && escalates(Escalation::separate)) {
      collect_full(cause, false);
      return;
    }
    const Bytes old_capacity = heap().old.capacity;
    Collection& young = timeline.begin_collection(CollectionKind::young, cause, heap().map());
    ++heap().collections;
    young.declined = !safe;
    copy_young(young);

    const bool failed = young.declined || young.promotion_failed;
    const bool old_needs_it = request > heap().eden.free() || heap().old.free() < nearly_no_room ||
                              heap().old.capacity > old_capacity;
    const bool goes_on =
        failed || (old_needs_it && cause != Cause::gc_locker && !escalates(Escalation::separate));
    if (goes_on && escalates(Escalation::nested)) {
      Collection& full = compact_heap(cause, false);
      full.continues_young = true;
      const HeapMap compacted = heap().map();
      Timeline::record_sizes(full, compacted);
      timeline.end_collection(compacted);
      finish(young, heap().old.capacity - old_capacity);
    } else if (goes_on && escalates(Escalation::continued)) {
      end_as_is(young);
      Collection& full = compact_heap(cause, false);
      full.continues_young = true;
      finish(full, heap().old.capacity - old_capacity);
    } else {
      finish(young, std::nullopt);
      if (goes_on) collect_full(cause, false);
    }
  }

  void copy_young(Collection& young) {
    Timeline& timeline = vm().timeline;
    const Duration began = timeline.uptime();
    const Bytes old_used = heap().old.used;
    timeline.spend_about(15us);
    if (!young.declined) {
      scavenge(young, threshold_, {}, scavenge_prices);
      heap().swap_survivors();
      if (!young.promotion_failed) adjust_threshold(young.tenuring);
    }
    if (!young.promotion_failed || !escalates(Escalation::separate)) {
      promoted_.sample(as_double(heap().old.used - old_used));
    }
    young.collecting = timeline.uptime() - began;
  }

  void adjust_threshold(Tenuring& table) {
    for (const Cohort& cohort : heap().from().cohorts) {
      Size& size = table.ages[cohort.age - 1U];
      size = *size + cohort.bytes;
    }
    table.desired_survivor = align_down(scaled(heap().to().capacity, target_survivor_share_), heap_word);
    table.max_threshold = max_threshold_;
    threshold_ = never_tenures_ ? max_threshold_ : tenuring_threshold(table);
    table.threshold = threshold_;
  }

  void collect_full(Cause cause, bool clear_soft_references) override {
    const Bytes old_used = heap().old.used;
    Collection& full = compact_heap(cause, clear_soft_references, true);
    if (escalates(Escalation::separate))
      promoted_.sample(as_double(std::max(heap().old.used - old_used, Bytes{})));
    finish(full, Bytes{});
  }

  Collection& compact_heap(Cause cause, bool clear_soft_references, bool counts = false) {
    Timeline& timeline = vm().timeline;
    Collection& full = timeline.begin_collection(CollectionKind::full, cause, heap().map());
    heap().collections += counts ? 1 : 0;
    const bool leaves_dead_wood = ++heap().full_collections % always_compact_count_ != 0 && !last_resort_;
    const Bytes allowance = leaves_dead_wood ? scaled(heap().old.capacity, dead_share_) : Bytes{};
    const auto prefix = [&](std::span<const Layer> layers, Bytes) {
      return prefix_by_dead_runs(layers, allowance);
    };
    run_full_phases(vm(), full, Compactor::serial,
                    heap().compact(clear_soft_references, prefix, heap_word * 4), 1);
    vm().unload_classes(clear_soft_references);
    vm().note_collected(heap().used());
    full.collecting = timeline.uptime() - *full.start.uptime;
    return full;
  }

  // Resizes the heap and ends the pause. `old_grown_by` is absent if old was not collected.
  void finish(Collection& pause, std::optional<Bytes> old_grown_by) {
    const bool reports_first = escalates(Escalation::nested);
    const bool resizes = old_grown_by || survivors_are_empty();
    if (reports_first && resizes) Timeline::record_sizes(pause, heap().map());
    if (old_grown_by) {
      heap().old.capacity =
          resized_old(old_sizing_, heap().old.used, heap().old.capacity, *old_grown_by, damper_);
      heap().old.touched = std::min(heap().old.touched, heap().old.capacity);
    }
    resize_young();
    if (old_grown_by || !heap().eden.used) {
      heap_is_nearly_full_ = heap().eden.used && (escalates(Escalation::separate) || !young_gc_is_safe());
    }
    if (!reports_first || !resizes) {
      end_as_is(pause);
      return;
    }
    const HeapMap resized = heap().map();
    if (traits_.reports_heap_after_resizing) {
      pause.pools[Pool::heap].after.capacity = resized.young_capacity() + resized.old_space.capacity;
    }
    vm().timeline.spend_about(closing_time);
    vm().timeline.end_collection(resized);
  }

  void end_as_is(Collection& pause) {
    const HeapMap map = heap().map();
    Timeline::record_sizes(pause, map);
    vm().timeline.spend_about(closing_time);
    vm().timeline.end_collection(map);
  }

  [[nodiscard]] bool survivors_are_empty() const { return !heap().from().used && !heap().to().used; }

  void resize_young() {
    if (!survivors_are_empty()) return;
    Bytes& committed = heap().young.committed;
    const Bytes desired = std::clamp(align_up(heap().old.capacity / new_ratio_, serial_grain),
                                     young_sizes_.initial, young_sizes_.max);
    if (desired == committed || (desired < committed && heap().eden.used)) return;
    committed = desired;
    lay_out_young();
  }

  void lay_out_young() {
    Generations& spaces = heap();
    const YoungSplit split = split_young(spaces.young.committed, survivor_ratio_, spaces.eden.used);
    spaces.eden.bottom = spaces.young.bottom;
    spaces.eden.capacity = split.eden;
    spaces.from().bottom = spaces.eden.end();
    spaces.from().capacity = spaces.to().capacity = split.survivor;
    spaces.to().bottom = spaces.from().end();
  }

  static constexpr Duration closing_time = 70us;

  const SerialTraits& traits_;
  OldSizing old_sizing_;
  SizeRange young_sizes_;
  std::int64_t new_ratio_, survivor_ratio_, max_threshold_, threshold_, always_compact_count_;
  double target_survivor_share_, dead_share_;
  bool never_tenures_;
  PaddedAverage promoted_;
  ShrinkDamper damper_;
  bool heap_is_nearly_full_ = false, last_resort_ = false;
};

}  // namespace

CollectorPlan plan_serial(JavaFlags& flags, const Host& host) {
  check_free_ratios(flags.number("MinHeapFreeRatio"), flags.number("MaxHeapFreeRatio"));
  JvmSetup setup = size_heap(flags, host);
  setup.collector = CollectorKind::serial;
  setup.space_alignment = serial_grain;
  const GenerationSizes sizes = size_generations(flags, setup);
  return {setup, [sizes](Vm& vm, JavaFlags& given) { return std::make_unique<Serial>(vm, given, sizes); }};
}

}  // namespace gcsmith
