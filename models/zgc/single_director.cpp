// The rules for a heap with one generation.

#include "models/zgc/director.h"
#include "models/zgc/traits.h"

namespace gcsmith::zgc {
namespace {

using namespace std::chrono_literals;

class SingleDirector final : public Director {
 public:
  SingleDirector(Vm& vm, JavaFlags& flags, const ExtentHeap& heap)
      : Director(vm, flags, heap), interval_(flags.real("ZCollectionInterval")) {}

  [[nodiscard]] Duration tick() const override { return 100ms; }

 private:
  static constexpr std::int64_t samples = 10;

  // Ticks that were passed over share the pages that were taken in them.
  void sample_rate() {
    const std::int64_t ticks = vm_.timeline.uptime() / tick() - sampled_tick_;
    if (ticks == 0) return;
    const double pages = ratio(heap_.allocated() - sampled_, small_page) / static_cast<double>(ticks);
    for (std::int64_t index = std::max<std::int64_t>(ticks - samples, 0); index < ticks; ++index) {
      const auto done = static_cast<double>(index);
      const double taken = std::floor(pages * (done + 1) + 1e-9) - std::floor(pages * done + 1e-9);
      rates_.sample(taken * as_double(small_page) / seconds(tick()));
    }
    sampled_tick_ += ticks;
    sampled_ = heap_.allocated();
  }

  [[nodiscard]] std::int64_t choose_workers(const Rate& rate) const {
    constexpr double longest_cycle = 10;
    constexpr double unsteady = 0.15;
    const std::int64_t most = setup_.concurrent_threads;
    if (!setup_.z.has_dynamic_workers || !young.is_warm()) return most;
    const double time_left = seconds_left(setup_.soft_max_heap, rate);
    double needed = workers_for(std::min(time_left, longest_cycle));
    if (rate.unsteadiness >= unsteady)
      needed = std::max({needed, static_cast<double>(young.workers), static_cast<double>(most) / 2});
    return settle_workers(needed, time_left, seconds(tick()));
  }

  std::optional<Request> apply_rules(const Activity& activity) override {
    sample_rate();
    if (activity.major) return std::nullopt;
    const auto start = [this](Cause cause) { return Request{cause, true, setup_.concurrent_threads}; };
    const bool is_recent = has_dynamic_workers.has(setup_.jdk);
    if (is_recent && activity.has_stalled) return with_all_workers(Cause::allocation_stall, true);
    if (is_recent && is_warming_up(young)) return start(Cause::warmup);
    if (is_timer_due(young, interval_)) return start(Cause::timer);
    if (is_warming_up(young)) return start(Cause::warmup);
    if (young.has_times()) {
      const Rate rate = cautious_rate(rates_);
      const std::int64_t workers = choose_workers(rate);
      const double time = young.time_with(static_cast<double>(workers)) + seconds(tick());
      if (workers > young.workers || runs_out_within(time, setup_.soft_max_heap, rate))
        return Request{Cause::allocation_rate, true, workers};
    }
    if (watches_high_usage.has(setup_.jdk) && is_nearly_full()) return start(Cause::high_usage);
    if (!is_proactive_due(young, young.time_with(static_cast<double>(setup_.concurrent_threads))))
      return std::nullopt;
    return start(Cause::proactive);
  }

  double interval_;
  Window rates_{samples};
  std::int64_t sampled_tick_ = 0;
  Bytes sampled_;
};

}  // namespace

std::unique_ptr<Director> make_single_director(Vm& vm, JavaFlags& flags, const ExtentHeap& heap) {
  return std::make_unique<SingleDirector>(vm, flags, heap);
}

}  // namespace gcsmith::zgc
