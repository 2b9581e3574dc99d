#include "models/shenandoah/triggers.h"

#include "models/shenandoah/traits.h"

namespace gcsmith::shenandoah {
namespace {

constexpr double narrowest_margin = 0.319;
constexpr double widest_margin = 3.291;

double weight_of(JavaFlags& flags) {
  return std::clamp(flags.real("ShenandoahAdaptiveDecayFactor"), 0.0, 1.0);
}
double frequency_of(JavaFlags& flags) {
  return std::clamp(flags.real("ShenandoahAdaptiveSampleFrequencyHz"), 1.0, 1000.0);
}

}  // namespace

Triggers::Triggers(Vm& vm, JavaFlags& flags, const Regions& regions)
    : vm_(vm),
      regions_(regions),
      kind_(vm.setup.shenandoah.heuristics),
      capacity_(vm.setup.soft_max_heap),
      least_free_(flags.share("ShenandoahMinFreeThreshold")),
      initial_free_(flags.share("ShenandoahInitFreeThreshold")),
      spike_share_(flags.share("ShenandoahAllocSpikeFactor")),
      allocation_share_(flags.share("ShenandoahAllocationThreshold")),
      learning_steps_(flags.number("ShenandoahLearningSteps")),
      most_degenerated_(flags.number("ShenandoahFullGCThreshold")),
      interval_(
          from_seconds(flags.real(vm.setup.shenandoah.is_generational ? "ShenandoahGuaranteedYoungGCInterval"
                                                                      : "ShenandoahGuaranteedGCInterval") /
                       1000)),
      sample_interval_(from_seconds(1 / frequency_of(flags))),
      margin_(flags.real("ShenandoahAdaptiveInitialConfidence")),
      spike_margin_(flags.real("ShenandoahAdaptiveInitialSpikeThreshold")),
      cycle_times_(weight_of(flags)),
      rate_(weight_of(flags)),
      mean_rate_(weight_of(flags)),
      rates_(static_cast<std::size_t>(
          std::min(flags.real("ShenandoahAdaptiveSampleSizeSeconds") * frequency_of(flags), 1e5))) {}

// The count of bytes starts again with each cycle, and the JVM drops a sample in which it fell.
double Triggers::sample_rate() {
  constexpr std::int64_t most_caught_up = 6;
  const Duration now = vm_.timeline.uptime();
  if (now - sampled_at_ <= sample_interval_) return 0;
  const Bytes allocated = regions_.heap.allocated() - allocated_at_start_;
  const double rate = as_double(allocated - sampled_) / seconds(now - sampled_at_);
  const std::int64_t samples =
      std::clamp<std::int64_t>((now - std::max(sampled_at_, ended_)) / sample_interval_, 1, most_caught_up);
  for (std::int64_t index = 0; index < samples && allocated >= sampled_; ++index) {
    rate_.sample(rate);
    rates_.sample(rate);
    mean_rate_.sample(rates_.average());
  }
  sampled_at_ = now;
  sampled_ = allocated;
  return std::max(rate, 0.0);
}

std::optional<Trigger> Triggers::look_ahead() {
  const bool has_margin = has_margins.has(vm_.setup.jdk);
  const double latest = sample_rate();
  const Bytes spike = percent(spike_share_);
  const Bytes penalty = capacity_ / 100 * penalty_;
  const double time = has_margin ? cycle_times_.above(margin_) : recent_times_.average();
  const double rate = has_margin ? rate_.average() + margin_ * mean_rate_.deviation()
                                 : as_double(regions_.heap.allocated() - allocated_at_start_) /
                                       std::max(seconds(vm_.timeline.uptime() - began_), 1e-6);
  const auto runs_out_at = [&](double bytes_per_second) {
    const Bytes needed = whole_bytes(time * bytes_per_second);
    return needed > Bytes{} && is_available_below(needed + spike + penalty);
  };
  Trigger trigger{.reason = Reason::average_rate,
                  .size = available(),
                  .milliseconds = time * 1000,
                  .bytes_per_second = rate,
                  .deviations = margin_,
                  .spike = spike,
                  .penalty = penalty};
  if (runs_out_at(rate)) return trigger;
  const double deviation = rates_.deviation();
  if (!has_margin || deviation == 0 || latest <= rates_.average() + spike_margin_ * deviation ||
      !runs_out_at(latest))
    return std::nullopt;
  trigger.reason = Reason::spike;
  trigger.bytes_per_second = latest;
  trigger.deviations = spike_margin_;
  return trigger;
}

std::optional<Trigger> Triggers::apply_own_rules() {
  if (kind_ == Heuristics::aggressive) return Trigger{Reason::at_once};
  const Bytes least = scaled(std::min(capacity_, regions_.young_capacity()) / 100, least_free_ * 100);
  if (is_available_below(least)) return Trigger{Reason::little_free, available(), least};
  if (kind_ == Heuristics::compact) {
    const Bytes allocated = regions_.heap.allocated() - allocated_at_start_;
    const Bytes most = percent(allocation_share_);
    if (lookout_.use_reaches(unavailable() + most - allocated + Bytes{1}))
      return Trigger{Reason::allocated, allocated, most};
  }
  if (kind_ != Heuristics::adaptive) return std::nullopt;
  if (learned_ < learning_steps_ && is_available_below(percent(initial_free_)))
    return Trigger{Reason::learning, available(), percent(initial_free_), learned_ + 1, learning_steps_};
  return look_ahead();
}

std::optional<Trigger> Triggers::look() {
  const Duration now = vm_.timeline.uptime();
  lookout_.begin(unavailable(), now);
  std::optional<Trigger> trigger = apply_own_rules();
  if (!trigger && is_metaspace_full_) trigger = Trigger{Reason::metadata};
  if (!trigger && interval_ > Duration{} && lookout_.time_reaches(ended_ + interval_)) {
    trigger = Trigger{.reason = Reason::interval,
                      .count = interval_ / std::chrono::milliseconds{1},
                      .milliseconds = seconds(now - ended_) * 1000};
  }
  if (trigger) idle_before_trigger_ = now - ended_;
  last_reason_ = trigger ? trigger->reason : Reason::little_free;
  return trigger;
}

void Triggers::note_start() {
  began_ = vm_.timeline.uptime();
  allocated_at_start_ = regions_.heap.allocated();
}

// A cycle that was triggered within 16 looks of the last one's end could hardly have come sooner. While the
// application allocates, the control thread looks each millisecond.
bool Triggers::is_to_blame() const {
  constexpr std::chrono::milliseconds look{1};
  constexpr std::int64_t free_looks = 16;
  return !forgives_prompt_triggers.has(vm_.setup.jdk) || idle_before_trigger_ / look > free_looks;
}

void Triggers::widen_margin(double deviations) {
  margin_ = std::clamp(margin_ + deviations, narrowest_margin, widest_margin);
  spike_margin_ = std::clamp(spike_margin_ - deviations, narrowest_margin, widest_margin);
}

void Triggers::note_end(Outcome outcome) {
  ended_ = vm_.timeline.uptime();
  if (outcome == Outcome::degenerated || outcome == Outcome::full) {
    const bool is_full = outcome == Outcome::full;
    degenerated_in_a_row_ = is_full ? 0 : degenerated_in_a_row_ + 1;
    if (is_to_blame()) penalty_ = std::min<std::int64_t>(penalty_ + (is_full ? 20 : 10), 100);
    widen_margin(is_full ? 0.2 : 0.1);
  }
  if (outcome != Outcome::concurrent && outcome != Outcome::abbreviated) return;
  degenerated_in_a_row_ = 0;
  penalty_ = std::max<std::int64_t>(penalty_ - 1, 0);
  ++learned_;
  cycle_times_.sample(seconds(ended_ - began_));
  recent_times_.sample(seconds(ended_ - began_));

  // A cycle that leaves unusually little makes the rule that started it more cautious.
  const double free = as_double(regions_.available());
  ++free_count_;
  free_sum_ += free;
  free_squares_ += free * free;
  const double mean = free_sum_ / free_count_;
  const double deviation = std::sqrt(std::max(free_squares_ / free_count_ - mean * mean, 0.0));
  const double score = deviation > 1 ? (free - mean) / deviation : 0;
  if (std::abs(score) <= 0.5) return;
  if (last_reason_ == Reason::average_rate)
    margin_ = std::clamp(margin_ - score / 100, narrowest_margin, widest_margin);
  if (last_reason_ == Reason::spike)
    spike_margin_ = std::clamp(spike_margin_ + score / 100, narrowest_margin, widest_margin);
}

}  // namespace gcsmith::shenandoah
