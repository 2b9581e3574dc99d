// OpenJ9 as the application meets it: where an allocation goes, and what is tried when it fails.

#include "models/openj9/openj9.h"

#include "models/openj9/global_collector.h"
#include "models/shared/gc_locker.h"
#include "models/shared/heap_walk.h"

namespace gcsmith {
namespace openj9 {
namespace {

using Stopping = gcsmith::Operation;

constexpr Bytes largest_buffer = kibibytes(128);

class OpenJ9 final : public Collector {
 public:
  OpenJ9(Vm& vm, Options options)
      : vm_(vm),
        heap_(vm, std::move(options)),
        scavenger_(vm, heap_),
        marking_(vm, heap_, scavenger_),
        global_(vm, heap_, marking_),
        locker_(vm, false),
        idle_check_(heap_.options.idle_time.value_or(never)) {}

  void boot(std::uint32_t jvm_source) override {
    // As the first collections of public logs show.
    constexpr Bytes classes = kibibytes(200);
    constexpr Bytes allocated = kibibytes(900);
    constexpr Bytes live = kibibytes(330);
    scavenger_.jvm_source = jvm_source;
    heap_.tenure.small.place(
        vm_.population.cohort(jvm_source, 0, 0, std::min(classes, heap_.tenure.small.free() / 2)));
    aim();
    const Bytes taken = align_down(std::min(allocated, area().free() / 2), heap_word);
    area().used += taken;
    area().enrol(vm_.population.cohort(jvm_source, 0, 0, std::min(live, taken)));
    vm_.timeline.count_allocated(taken);
    review();
  }

  [[nodiscard]] Bytes room() const override {
    return std::min(vm_.flow.target().free(), marking_.until_kickoff());
  }
  void fill(Bytes bytes) override { area().used += bytes; }
  [[nodiscard]] Bytes large_object_size() const override {
    const Bytes first_choice = heap_.has_nursery() ? heap_.allocate.capacity : heap_.tenure.small.capacity;
    return std::clamp(first_choice / 256, kibibytes(16), mebibytes(4));
  }

  bool make_room(Bytes request) override {
    while (room() < request) {
      if (area().free() >= request) {
        marking_.kick_off();
      } else if (!fail({.bytes = request}, false)) {
        return false;
      }
    }
    review();
    return true;
  }

  bool allocate(const Cohort& object) override {
    if (marking_.until_kickoff() < object.bytes && area().free() >= object.bytes) marking_.kick_off();
    if (object.bytes > largest_buffer / 16) heap_.count_large(object.bytes);
    const bool is_placed = (heap_.has_nursery() && place_in_nursery(object)) ||
                           (is_in_tenure() && heap_.tenure.place(object) != Source::none) ||
                           fail(object, true);
    review();
    return is_placed;
  }

  void collect(Stopping operation, Cause cause) override {
    end_concurrent_scavenge();
    heap_.begin_stop(operation);
    heap_.note(SystemStart{cause == Cause::idle                        ? Request::idle
                           : operation == Stopping::collect_on_request ? Request::explicit_gc
                                                                       : Request::dump});
    // A second request in a row is taken to mean it.
    const bool is_repeated =
        std::exchange(allocated_at_request_, vm_.timeline.allocated()) == vm_.timeline.allocated();
    collect_globally({.cause = cause, .is_aggressive = is_repeated && cause != Cause::idle});
    heap_.note(SystemEnd{});
    if (operation != Stopping::collect_on_request) walk_heap(vm_, operation, {.live = global_.live()});
    heap_.end_stop();
    review();
  }

  bool make_room_for_classes(const Cohort& loader) override {
    if (vm_.classes->raise_threshold_and_load(loader)) return true;
    vm_.ending = Ending::metaspace;
    return false;
  }

  void wake() override {
    const Timeline& timeline = vm_.timeline;
    if (scavenger_.due() <= timeline.uptime()) {
      end_concurrent_scavenge();
    } else if (idle_check_ <= timeline.application_time()) {
      collect_if_idle();
    } else if (marking_.is_exhausted() && !awaits_failure()) {
      marking_.report_end();
      heap_.begin_stop(Stopping::end_marking);
      collect_globally({.cause = Cause::heuristics, .is_final = true});
      heap_.end_stop();
    }
    review();
  }

  [[nodiscard]] HeapMap map() const override { return heap_.map(); }

 private:
  [[nodiscard]] Space& area() const { return vm_.flow.target(); }
  [[nodiscard]] bool is_in_tenure() const { return &vm_.flow.target() != &heap_.allocate; }
  // Small objects go to tenure only while the nursery is full of live ones.
  void aim(Bytes request = heap_word) {
    const bool fits =
        heap_.has_nursery() &&
        heap_.allocate.free() >= std::max(request, std::min(largest_buffer, heap_.allocate.capacity / 16));
    vm_.flow.aim(fits ? heap_.allocate : heap_.tenure.small, vm_.timeline.application_time());
  }
  // A thread notices the end of marking when it takes a new buffer, and there may be none left.
  [[nodiscard]] bool awaits_failure() const {
    return scavenger_.is_running() || (marking_.is_exhausted() && vm_.flow.target().free() < largest_buffer &&
                                       vm_.flow.bytes_per_second() > 0);
  }

  void review() {
    const Timeline& timeline = vm_.timeline;
    const Duration scavenge =
        scavenger_.is_running() ? scavenger_.due() - timeline.uptime() + timeline.application_time() : never;
    set_alarm(std::min({scavenge, awaits_failure() ? never : marking_.due(), idle_check_}));
  }

  bool place_in_nursery(const Cohort& object) {
    if (heap_.allocate.free() < object.bytes) return false;
    heap_.allocate.place(object);
    vm_.tidy(heap_.allocate);
    return true;
  }

  void collect_globally(GlobalCollector::Order order) {
    order.is_aggressive |= global_.is_struggling();
    global_.collect(order);
    scavenger_.note_global();
    aim();
  }

  void percolate(PercolateReason reason) {
    heap_.note(Percolate{reason});
    collect_globally(
        {.cause = Cause::allocation_failure, .follows_aborted_scavenge = reason == PercolateReason::aborted});
  }

  void end_concurrent_scavenge() {
    if (!scavenger_.is_running()) return;
    scavenger_.report_concurrent_part();
    heap_.begin_stop(Stopping::collect_for_allocation);
    if (!scavenger_.scavenge()) percolate(PercolateReason::aborted);
    heap_.end_stop();
  }

  void collect_nursery(bool may_run_concurrently) {
    if (marking_.is_exhausted()) {
      percolate(PercolateReason::mark_exhausted);
    } else if (const std::optional<PercolateReason> obstacle = scavenger_.obstacle()) {
      percolate(*obstacle);
    } else if (locker_.finds_critical_section()) {
      percolate(PercolateReason::critical_region);
    } else if (may_run_concurrently && heap_.options.scavenges_concurrently) {
      scavenger_.begin_concurrently();
    } else if (!scavenger_.scavenge()) {
      percolate(PercolateReason::aborted);
    }
  }

  // Small objects need only the room, since they follow in bulk.
  Source try_to_place(const Cohort& object, bool is_single) {
    if (is_single)
      return heap_.has_nursery() && place_in_nursery(object) ? Source::nursery : heap_.tenure.place(object);
    if (heap_.allocate.free() >= object.bytes && scavenger_.is_running()) return Source::nursery;
    aim(object.bytes);
    return area().free() < object.bytes ? Source::none
           : is_in_tenure()             ? Source::small_object_area
                                        : Source::nursery;
  }

  bool fail(const Cohort& object, bool is_single) {
    end_concurrent_scavenge();
    if (!is_in_tenure() && (is_single ? place_in_nursery(object) : area().free() >= object.bytes))
      return true;
    const Bytes request = object.bytes;
    heap_.begin_stop(Stopping::collect_for_allocation);
    heap_.note(AllocationFailure{request, is_in_tenure()});
    Source source = Source::none;
    if (!is_in_tenure()) {
      collect_nursery(!is_single);
      if (scavenger_.is_running() && heap_.allocate.free() < request && !scavenger_.scavenge())
        percolate(PercolateReason::aborted);
      source = try_to_place(object, is_single);
    }
    for (const bool is_aggressive : {false, true}) {
      if (source != Source::none || global_.is_hopeless()) break;
      heap_.tenure.note_refusal(request);
      collect_globally(
          {.cause = Cause::allocation_failure, .request = request, .is_aggressive = is_aggressive});
      source = try_to_place(object, is_single);
    }
    if (global_.is_hopeless()) source = Source::none;
    heap_.note(AllocationEnd{request, source});
    heap_.end_stop();
    if (scavenger_.is_running()) heap_.note(ConcurrentStart{false});
    if (source == Source::none) vm_.ending = Ending::heap_space;
    return source != Source::none;
  }

  // The JVM goes by the use of the CPU, for which allocation stands in here.
  void collect_if_idle() {
    constexpr double idle_bytes_per_second = 100e3;
    const Duration period = *heap_.options.idle_time;
    const Bytes allocated =
        vm_.timeline.allocated() - std::exchange(allocated_at_check_, vm_.timeline.allocated());
    const bool is_idle = as_double(allocated) < idle_bytes_per_second * seconds(period);
    idle_check_ += period;
    if (std::exchange(was_idle_, is_idle) || !is_idle) return;
    collect(Stopping::collect_on_request, Cause::idle);
    heap_.note_resize(ResizeReason::idle, align_down(heap_.tenure.free(), kibibytes(4)));
  }

  Vm& vm_;
  Heap heap_;
  Scavenger scavenger_;
  ConcurrentMark marking_;
  GlobalCollector global_;
  GcLocker locker_;
  Duration idle_check_;
  Bytes allocated_at_check_, allocated_at_request_;
  bool was_idle_ = false;
};

}  // namespace
}  // namespace openj9

CollectorPlan plan_openj9(const openj9::Options& options, JavaFlags& flags, const Host& host) {
  const auto set = [&flags](std::string_view name, bool value) {
    flags.set_ergonomic(name, value ? "true" : "false");
  };
  set("DisableExplicitGC", !options.obeys_explicit_gc);
  set("ExitOnOutOfMemoryError", options.exits_on_error);
  set("ClassUnloading", options.unloads_classes);
  // Classes are in native memory, which starts no collection.
  flags.set_ergonomic("MetaspaceSize", std::to_string(gibibytes(1024).count));
  const Bytes initial = options.nursery.initial + options.tenure.initial;
  JvmSetup setup{
      .jdk = flags.jdk(),
      .host = host,
      .available_cpus = options.cpus,
      .collector = static_cast<CollectorKind>(index_of(CollectorKind::gencon) + index_of(options.policy)),
      .gc_threads = options.threads,
      .concurrent_threads = options.marks_concurrently ? options.mark_helpers : 0,
      .min_heap = initial,
      .initial_heap = initial,
      .max_heap = options.nursery.most + options.tenure.most,
      .oops = options.compresses_references ? OopsMode::zero_based : OopsMode::uncompressed};
  setup.class_space.compressed = false;
  setup.openj9.scavenges_concurrently = options.scavenges_concurrently;
  return {setup, [options](Vm& vm, JavaFlags&) { return std::make_unique<openj9::OpenJ9>(vm, options); }};
}

}  // namespace gcsmith
