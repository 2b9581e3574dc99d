#include "models/serial/serial_collector.h"

#include "models/shared/mark_compact.h"
#include "sim/jdk.h"

namespace gcsmith {

using namespace std::chrono_literals;

struct SerialCollector::Traits {
  int since;
  Escalation escalation;
  bool reports_heap_after_resizing;
  bool declined_par_new_takes_an_id;

  static const Traits& of(int jdk) {
    static constexpr std::array<Traits, 4> table{{
        {6, Escalation::nested, false, false},
        {9, Escalation::nested, true, true},
        {13, Escalation::continued, true, true},
        {23, Escalation::separate, true, true},
    }};
    return row_for(jdk, table);
  }
};

namespace {

constexpr Prices def_new_prices{
    .fixed = 110e3, .live_byte = 0.11, .live_object = 98, .cold_object = 790, .traces = true, .copies = true};
constexpr Prices par_new_prices{.fixed = 220e3,
                                .live_byte = 0.15,
                                .live_object = 70,
                                .cold_object = 2450,
                                .traces = true,
                                .copies = true,
                                .parallel = true};
constexpr Duration closing_time = 70us;
constexpr Bytes smallest_buffer = kibibytes(8);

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

}  // namespace

SerialCollector::SerialCollector(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes)
    : GenerationalCollector(vm, flags, reserve(vm, flags, sizes), flags.size("PretenureSizeThreshold")),
      traits_(Traits::of(vm.setup.jdk)),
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
      target_survivor_share_(flags.share("TargetSurvivorRatio")),
      never_tenures_(has_unified_logging(flags.jdk()) && flags.enabled("NeverTenure")),
      promoted_(flags.number(vm.setup.collector == CollectorKind::cms ? "CMSExpAvgFactor"
                                                                      : "AdaptiveSizePolicyWeight"),
                flags.real("PromotedPadding"), PaddedAverage::Zeros::leave_the_deviation),
      workers_(vm, flags, false),
      buffers_{smallest_buffer, smallest_buffer, vm.setup.gc_threads, vm.setup.par_new} {
  if (has_unified_logging(flags.jdk())) flags.given("AlwaysTenure");  // it has set the threshold to 0
  if (vm.setup.collector != CollectorKind::cms) {
    always_compact_count_ = flags.number("MarkSweepAlwaysCompactCount");
    dead_share_ = flags.share("MarkSweepDeadRatio");
  }
  lay_out_young();
}

bool SerialCollector::escalates(Escalation how) const { return traits_.escalation == how; }

bool SerialCollector::young_gc_is_safe() const {
  return !heap().to().used &&
         promotion_is_guaranteed(heap().old_available(), promoted_.padded(), heap().young_used());
}

bool SerialCollector::risks_young_gc() {
  if (young_gc_is_safe()) return true;
  if (!heap().to().used)
    vm().timeline.give_reason(Rule::promotion_unsafe,
                              {heap().old_available(), whole_bytes(promoted_.padded()), heap().young_used()});
  return false;
}

SerialCollector::Grant SerialCollector::allocate_without_gc(Request request, bool gc_is_locked) {
  const bool may_use_old =
      request.skips_young || request.size > heap().eden.capacity || young_gc_has_failed_ || gc_is_locked;
  if (!may_use_old) return {};
  const Grant grant = allocate_anywhere(request, gc_is_locked);
  return !grant && gc_is_locked ? grant_in_expanded_old(request.size) : grant;
}

SerialCollector::Grant SerialCollector::allocate_anywhere(Request request, bool gc_is_locked) {
  if (!request.skips_young) {
    if (const Grant grant = grant_if_free(heap().eden, request.size)) return grant;
    const bool may_use_survivor = (heap_is_nearly_full_ || gc_is_locked) && !escalates(Escalation::separate);
    if (may_use_survivor && request.size <= heap().from().free()) return {&heap().from()};
  }
  return grant_in_old(request.size);
}

SerialCollector::Grant SerialCollector::collect_and_allocate(Request request) {
  const bool skips_young_gc = escalates(Escalation::separate) ? request.skips_young : young_gc_has_failed_;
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

void SerialCollector::collect_young(Cause cause) {
  if (!collect_young_only(cause)) collect_full(cause, false);
}

bool SerialCollector::collect_young_only(Cause cause) {
  Collection& young = copy_young(cause);
  end_pause(young, std::nullopt);
  return !young.declined && !young.promotion_failed;
}

bool SerialCollector::old_asks_for_collection(Bytes capacity_before) const {
  constexpr Bytes nearly_no_room{10'000};
  return heap().old.free() < nearly_no_room || heap().old.capacity > capacity_before;
}

void SerialCollector::collect_young_then_old(Cause cause, Bytes request) {
  if (escalates(Escalation::separate)) {
    risks_young_gc() ? collect_young(cause) : collect_full(cause, false);
    return;
  }
  const Bytes old_capacity = heap().old.capacity;
  Collection& young = copy_young(cause);
  if (!young.declined && !young.promotion_failed && request <= heap().eden.free() &&
      !old_asks_for_collection(old_capacity)) {
    end_pause(young, std::nullopt);
  } else if (escalates(Escalation::nested)) {
    Collection& full = compact_heap(cause, false, &young);
    const HeapMap compacted = heap().map();
    Timeline::record_sizes(full, compacted);
    vm().timeline.end_collection(compacted);
    end_pause(young, heap().old.capacity - old_capacity);
  } else {
    end_as_is(young);
    Collection& full = compact_heap(cause, false, &young);
    end_pause(full, heap().old.capacity - old_capacity);
  }
}

// Begins the pause and leaves it open.
Collection& SerialCollector::copy_young(Cause cause) {
  Timeline& timeline = vm().timeline;
  const Bytes old_used = heap().old.used;
  Collection& young = timeline.begin_collection(CollectionKind::young, cause, heap().map());
  ++heap().collections;
  young.declined = !risks_young_gc();
  young.buffered = vm().setup.par_new;
  if (young.buffered) young.workers = buffers_.workers = workers_.choose(heap().capacity());
  timeline.spend_about(15us);
  if (!young.declined) {
    scavenge(young, threshold_, buffers_, young.buffered ? par_new_prices : def_new_prices);
    heap().swap_survivors();
    if (!young.promotion_failed) adjust_threshold(young.tenuring);
    // ParNew sizes its buffers so that each worker fills a few.
    if (young.buffered)
      buffers_.young =
          std::max(align_down(*young.copied / (buffers_.workers * 8), heap_word), smallest_buffer);
  }
  if (young.declined || young.promotion_failed) young_gc_has_failed_ = true;
  if (!young.promotion_failed || !escalates(Escalation::separate))
    promoted_.sample(as_double(heap().old.used - old_used));
  note_promoted(heap().old.used - old_used);
  young.collecting = timeline.uptime() - *young.start.uptime;
  return young;
}

void SerialCollector::adjust_threshold(Tenuring& table) {
  table.ages = ages_in(heap().from());
  table.desired_survivor = align_down(scaled(heap().to().capacity, target_survivor_share_), heap_word);
  table.max_threshold = max_threshold_;
  threshold_ = never_tenures_ ? max_threshold_ : tenuring_threshold(table);
  table.threshold = threshold_;
}

void SerialCollector::collect_full(Cause cause, bool clear_soft_references) {
  const Bytes old_used = heap().old.used;
  Collection& full = compact_heap(cause, clear_soft_references, nullptr);
  if (escalates(Escalation::separate))
    promoted_.sample(as_double(std::max(heap().old.used - old_used, Bytes{})));
  end_pause(full, Bytes{});
}

// Begins the pause and leaves it open. `young` is the collection that it takes over from, if any.
Collection& SerialCollector::compact_heap(Cause cause, bool clear_soft_references, const Collection* young) {
  Timeline& timeline = vm().timeline;
  const bool shares_id =
      young != nullptr && young->declined && young->buffered && !traits_.declined_par_new_takes_an_id;
  Collection& full =
      timeline.begin_collection(CollectionKind::full, cause, heap().map(), shares_id ? young->id : Count{});
  full.continues_young = young != nullptr;
  full.buffered = vm().setup.par_new;
  if (young == nullptr) ++heap().collections;
  before_compaction(full);
  const bool leaves_dead_wood = ++heap().full_collections % always_compact_count_ != 0 && !last_resort_;
  const Bytes allowance = leaves_dead_wood ? scaled(heap().old.capacity, dead_share_) : Bytes{};
  const auto prefix = [&](std::span<const Layer> layers, Bytes) {
    return prefix_by_dead_runs(layers, allowance);
  };
  run_full_phases(vm(), full, heap().free_list ? Compactor::free_list : Compactor::serial,
                  heap().compact(clear_soft_references, prefix, heap_word * 4), 1);
  vm().unload_classes(clear_soft_references);
  vm().note_collected(heap().used());
  full.collecting = timeline.uptime() - *full.start.uptime;
  return full;
}

void SerialCollector::resize_old(Bytes grown_by) {
  Space& old = heap().old;
  old.capacity = resized_old(old_sizing_, old.used, old.capacity, grown_by, damper_);
  old.touched = std::min(old.touched, old.capacity);
}

// Resizes the heap and ends the pause. `old_grown_by` is absent if old was not collected.
void SerialCollector::end_pause(Collection& pause, std::optional<Bytes> old_grown_by) {
  const bool reports_first = escalates(Escalation::nested) && (old_grown_by || survivors_are_empty());
  if (reports_first) Timeline::record_sizes(pause, heap().map());
  if (old_grown_by) resize_old(*old_grown_by);
  resize_young();
  if (old_grown_by || !heap().eden.used) {
    heap_is_nearly_full_ = heap().eden.used && (escalates(Escalation::separate) || !young_gc_is_safe());
    young_gc_has_failed_ = heap_is_nearly_full_;
  }
  note_pause(pause);
  if (!reports_first) {
    end_as_is(pause);
    return;
  }
  const HeapMap resized = heap().map();
  if (traits_.reports_heap_after_resizing)
    pause.pools[Pool::heap].after.capacity = resized.young_capacity() + resized.old_space.capacity;
  vm().timeline.spend_about(closing_time);
  vm().timeline.end_collection(resized);
}

void SerialCollector::end_as_is(Collection& pause) {
  const HeapMap map = heap().map();
  Timeline::record_sizes(pause, map);
  vm().timeline.spend_about(closing_time);
  vm().timeline.end_collection(map);
}

void SerialCollector::resize_young() {
  if (!survivors_are_empty()) return;
  Bytes& committed = heap().young.committed;
  const Bytes desired = std::clamp(align_up(heap().old.capacity / new_ratio_, serial_grain),
                                   young_sizes_.initial, young_sizes_.max);
  if (desired == committed || (desired < committed && heap().eden.used)) return;
  committed = desired;
  lay_out_young();
}

void SerialCollector::lay_out_young() {
  Generations& spaces = heap();
  const YoungSplit split = split_young(spaces.young.committed, survivor_ratio_, spaces.eden.used);
  spaces.eden.bottom = spaces.young.bottom;
  spaces.eden.capacity = split.eden;
  spaces.from().bottom = spaces.eden.end();
  spaces.from().capacity = spaces.to().capacity = split.survivor;
  spaces.to().bottom = spaces.from().end();
}

}  // namespace gcsmith
