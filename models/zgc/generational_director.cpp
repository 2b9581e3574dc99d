// The rules for minor and major cycles.

#include "models/zgc/director.h"

namespace gcsmith::zgc {
namespace {

using namespace std::chrono_literals;

class GenerationalDirector final : public Director {
 public:
  GenerationalDirector(Vm& vm, JavaFlags& flags, const ExtentHeap& heap)
      : Director(vm, flags, heap),
        minor_interval_(flags.real("ZCollectionIntervalMinor")),
        major_interval_(flags.real(flags.given("ZCollectionIntervalMajor") ? "ZCollectionIntervalMajor"
                                                                           : "ZCollectionInterval")),
        has_timers_only_(flags.enabled("ZCollectionIntervalOnly")),
        granule_(align_up(setup_.soft_max_heap / 128 + Bytes{1}, small_page)) {}

  // The JVM's ticks are ten times as long, but each sample of the rate also wakes it.
  [[nodiscard]] Duration tick() const override { return 1ms; }

  void note_allocation() override {
    const Bytes bytes = heap_.allocated() - sampled_;
    const double time = seconds(vm_.timeline.uptime() - sampled_at_);
    if (bytes < granule_ || time <= 0) return;
    const std::int64_t count = std::min<std::int64_t>(bytes / granule_, samples);
    for (std::int64_t index = 0; index < count; ++index) {
      times_.sample(time / static_cast<double>(count));
      sizes_.sample(as_double(bytes / count));
      rates_.sample(sizes_.sum() / std::max(times_.sum(), 1e-9));
    }
    sampled_ += bytes;
    sampled_at_ = vm_.timeline.uptime();
  }

 private:
  static constexpr std::size_t samples = 100;

  [[nodiscard]] Rate usual_rate() const {
    return {rates_.average() + 1, rates_.deviation() / (rates_.average() + 1)};
  }

  [[nodiscard]] std::int64_t young_workers(Bytes capacity, const Rate& rate) const {
    if (!setup_.z.has_dynamic_workers || !old.is_warm() || setup_.z.young_threads == 1)
      return setup_.z.young_threads;
    const double time_left = seconds_left(capacity, rate);
    return settle_workers(workers_for(time_left), time_left, 0);
  }

  bool is_rate_too_high() {
    constexpr double early = 0.95;
    if (!old.has_times()) return false;
    const auto is_late = [this](Bytes capacity, const Rate& rate, double share) {
      return runs_out_within(young.time_with(static_cast<double>(young_workers(capacity, rate))) / share,
                             capacity, rate);
    };
    if (!setup_.z.has_dynamic_workers) return is_late(setup_.soft_max_heap, cautious_rate(rates_), 1);
    return is_late(setup_.soft_max_heap, usual_rate(), early) ||
           is_late(setup_.max_heap, cautious_rate(rates_), early);
  }

  bool is_young_small() {
    return !lookout_.use_reaches(heap_.used_in(true) + setup_.soft_max_heap / 20 + Bytes{1});
  }

  bool is_old_worth_collecting(const Activity& activity) {
    if (!old.has_times()) return false;
    const double young_time = young.time_with(1);
    const double old_time = old.time_with(1);
    const double young_gain = std::max(young.reclaimed.average(), 1e-9);
    // Garbage in old makes young smaller, and so its collections more frequent.
    const double extra_time =
        young_time * as_double(std::max(heap_.used_in(true) - old.live, Bytes{})) / young_gain;
    const auto lookahead = static_cast<double>(activity.collections - old.collections_at_start);
    return extra_time * lookahead > old_time ||
           old_time * young_gain < young_time * old.reclaimed.average() ||
           (is_young_small() && is_nearly_full());
  }

  [[nodiscard]] Request with_workers(Cause cause, bool is_major, const Activity& activity) const {
    if (!setup_.z.has_dynamic_workers || activity.is_stalled) return with_all_workers(cause, is_major);
    const ZSetup& z = setup_.z;
    std::int64_t for_young = std::max(young_workers(setup_.soft_max_heap, usual_rate()),
                                      young_workers(setup_.max_heap, cautious_rate(rates_)));
    const auto yield_of = [](const History& history) {
      return history.reclaimed.average() / history.time_with(1);
    };
    const double weight =
        old.has_times() && yield_of(young) > 0 ? std::min(yield_of(old) / yield_of(young), 1e6) : 1;
    const auto within = [](double workers, std::int64_t most) {
      return std::clamp<std::int64_t>(static_cast<std::int64_t>(workers), 1, most);
    };
    std::int64_t for_old = within(static_cast<double>(for_young) * weight, z.old_threads);
    if (const std::int64_t all = setup_.concurrent_threads;
        (is_major || activity.major) && for_young + for_old > all) {
      const std::int64_t share = within(static_cast<double>(all) / (1 + weight), z.young_threads);
      for_old = within(static_cast<double>(all - share), z.old_threads);
      for_young = is_major ? std::min(std::max(for_old, for_young), z.young_threads) : share;
    }
    return {cause, is_major, for_young, for_old};
  }

  Cause major_cause() {
    if (is_timer_due(old, major_interval_)) return Cause::timer;
    if (has_timers_only_) return Cause::unknown;
    if (is_warming_up(old)) return Cause::warmup;
    return is_proactive_due(old, old.time_with(1) + young.time_with(1)) ? Cause::proactive : Cause::unknown;
  }

  Cause minor_cause(const Activity& activity) {
    if (is_timer_due(young, minor_interval_)) return Cause::timer;
    if (has_timers_only_ || is_young_small()) return Cause::unknown;
    if (!activity.is_stalled_for_old && is_rate_too_high()) return Cause::allocation_rate;
    return is_nearly_full() ? Cause::high_usage : Cause::unknown;
  }

  std::optional<Request> apply_rules(const Activity& activity) override {
    if (const Cause cause = activity.major ? Cause::unknown : major_cause(); cause != Cause::unknown)
      return with_workers(cause, true, activity);
    if (activity.minor || (activity.major && !activity.old)) return std::nullopt;
    const Cause cause = minor_cause(activity);
    if (cause == Cause::unknown) return std::nullopt;
    const bool is_major = !activity.major && is_old_worth_collecting(activity);
    return with_workers(is_major ? Cause::allocation_rate : cause, is_major, activity);
  }

  double minor_interval_, major_interval_;
  bool has_timers_only_;
  Bytes granule_, sampled_;
  Duration sampled_at_{};
  Window times_{samples}, sizes_{samples}, rates_{samples};
};

}  // namespace

std::unique_ptr<Director> make_generational_director(Vm& vm, JavaFlags& flags, const ExtentHeap& heap) {
  return std::make_unique<GenerationalDirector>(vm, flags, heap);
}

}  // namespace gcsmith::zgc
