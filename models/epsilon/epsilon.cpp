#include "models/epsilon/epsilon.h"

#include "models/shared/heap_ergonomics.h"

namespace gcsmith {
namespace {

constexpr Bytes smallest_tlab = kibibytes(2);

class Epsilon final : public Collector {
 public:
  Epsilon(Vm& vm, JavaFlags& flags) : vm_(vm), rules_(vm.setup.epsilon) {
    const std::int64_t reports = flags.number("EpsilonPrintHeapSteps");
    report_step_ = reports > 0 ? vm.setup.max_heap / reports : unlimited;
    space_.bottom = vm.setup.heap_bottom;
    space_.capacity = vm.setup.initial_heap;
  }

  void boot(std::uint32_t /*jvm_source*/) override {
    vm_.flow.aim(space_, {});
    space_.used = vm_.start_up.heap.allocated + vm_.start_up.heap.archived;
    next_tlab_ = std::max(smallest_tlab, align_up(vm_.start_up.heap.allocated / 10, heap_word));
  }

  [[nodiscard]] Bytes room() const override { return tlab_free_; }
  void fill(Bytes bytes) override { tlab_free_ -= bytes; }

  bool make_room(Bytes request) override {
    const Duration now = vm_.timeline.uptime();
    if (rules_.decays && now - last_refill_ > rules_.decay) next_tlab_ = smallest_tlab;
    last_refill_ = now;
    const Bytes wanted = rules_.elastic ? std::min(next_tlab_, rules_.max_tlab) : rules_.max_tlab;
    next_tlab_ = align_up(scaled(wanted, rules_.elasticity), heap_word);
    tlab_free_ = std::max(std::min(wanted, vm_.setup.max_heap - space_.used), request);
    return claim(tlab_free_);
  }

  [[nodiscard]] Bytes large_object_size() const override {
    return std::max(rules_.max_tlab, vm_.setup.max_heap / 4096);
  }

  bool allocate(const Cohort& object) override {
    if (object.bytes > tlab_free_) {
      if (object.bytes >= next_tlab_) return claim(object.bytes);
      if (!make_room(object.bytes)) return false;
    }
    fill(object.bytes);
    return true;
  }

  void collect(Operation /*operation*/, Cause cause) override {
    vm_.timeline.sink().on(GcRequest{vm_.timeline.now(), cause, false});
  }

  bool make_room_for_classes(const Cohort& loader) override {
    vm_.timeline.sink().on(GcRequest{vm_.timeline.now(), Cause::metadata_threshold, true});
    vm_.classes->move_threshold();
    report(false);
    if (vm_.classes->load(loader) || vm_.classes->raise_threshold_and_load(loader)) return true;
    vm_.ending = Ending::metaspace;
    return false;
  }

  [[nodiscard]] HeapMap map() const override {
    return {.old = {space_.bottom, space_.capacity, vm_.setup.max_heap},
            .old_space = space_.map(),
            .metaspace = vm_.classes->map()};
  }

 private:
  bool claim(Bytes size) {
    if (space_.used + size > vm_.setup.max_heap) {
      vm_.ending = Ending::heap_space;
      return false;
    }
    if (size > space_.free()) {
      space_.capacity = std::min(space_.capacity + align_up(std::max(size, rules_.expansion), kibibytes(4)),
                                 vm_.setup.max_heap);
    }
    space_.used += size;
    if (space_.used - last_reported_ >= report_step_) {
      last_reported_ = space_.used;
      report(true);
    }
    return true;
  }

  void report(bool with_heap) const {
    HeapSample sample{.at = vm_.timeline.now(), .metaspace_reserved = vm_.classes->map().all.reserved};
    if (with_heap) sample.heap_reserved = vm_.setup.max_heap;
    for_each_pool(map(), [&](Pool pool, Usage usage) {
      if (pool != Pool::heap || with_heap) sample.pools[pool] = usage;
    });
    vm_.timeline.sink().on(sample);
  }

  Vm& vm_;
  const EpsilonSetup& rules_;
  Space space_;
  Bytes tlab_free_, next_tlab_, report_step_, last_reported_;
  Duration last_refill_{};
};

}  // namespace

CollectorPlan plan_epsilon(JavaFlags& flags, const Host& host) {
  JvmSetup setup = size_heap(flags, host, card_table_page_covers, kibibytes(4));
  setup.collector = CollectorKind::epsilon;
  constexpr Bytes largest_tlab = gibibytes(8) - Bytes{16};  // a filler array must be able to cover it
  const bool elastic = flags.enabled("EpsilonElasticTLAB");
  setup.epsilon = {.expansion = flags.size("EpsilonMinHeapExpand"),
                   .max_tlab = align_up(
                       std::clamp(flags.size("EpsilonMaxTLABSize"), smallest_tlab, largest_tlab), heap_word),
                   .elastic = elastic,
                   .decays = flags.enabled("EpsilonElasticTLABDecay") && elastic,
                   .elasticity = std::clamp(flags.real("EpsilonTLABElasticity"), 1.0, 1e6),
                   .decay = from_seconds(std::min(flags.real("EpsilonTLABDecayTime") / 1000, 1e8)),
                   .advises_fixed_heap = setup.initial_heap != setup.max_heap,
                   .advises_pre_touch = !flags.given("AlwaysPreTouch")};
  if (!flags.given("ExitOnOutOfMemoryError")) flags.set_ergonomic("ExitOnOutOfMemoryError", "true");
  return {setup, [](Vm& vm, JavaFlags& given) { return std::make_unique<Epsilon>(vm, given); }};
}

}  // namespace gcsmith
