#include "models/parallel/size_policy.h"

namespace gcsmith {
namespace {

constexpr std::int64_t collections_until_ready = 5;
// A full collection that lies this many usual intervals back starts to count less.
constexpr double intervals_until_decay = 10;

double seconds_in(JavaFlags& flags, std::string_view flag) {
  return flags.given(flag) ? flags.real(flag) / 1000 : seconds(never);
}

std::int64_t min_survivor_ratio(JavaFlags& flags) {
  const std::int64_t usual = flags.given("SurvivorRatio") ? flags.number("SurvivorRatio") + 2 : 3;
  return std::max<std::int64_t>(flags.number_or("MinSurvivorRatio", usual), 3);
}

}  // namespace

SizePolicy::Timings::Timings(JavaFlags& flags, std::string_view generation)
    : pause(flags.number("AdaptiveTimeWeight"), flags.real("PausePadding")),
      cost(flags.number("AdaptiveTimeWeight")),
      interval(flags.number("AdaptiveTimeWeight")),
      increment(
          std::min<std::int64_t>(flags.number(fmt::format("{}GenerationSizeIncrement", generation)), 100)),
      supplement(
          std::min<std::int64_t>(flags.number(fmt::format("{}GenerationSizeSupplement", generation)), 100)),
      supplement_decay(std::max<std::int64_t>(
          flags.number(fmt::format("{}GenerationSizeSupplementDecay", generation)), 1)) {}

void SizePolicy::Timings::note(Duration start, Duration end, bool sampled, Bytes size) {
  if (sampled) {
    const double length = seconds(end - start);
    pause.sample(length);
    cost.sample(length / seconds(end - last_end));
    interval.sample(seconds(end - last_end));
    pause_by_size.sample(as_double(size) * 0x1p-20, length);
  }
  last_end = end;
}

SizePolicy::SizePolicy(JavaFlags& flags, Bytes grain, Bytes eden, Bytes survivor, Bytes old)
    : young_(flags, "Young"),
      full_(flags, "Tenured"),
      survived_(flags.number("AdaptiveSizePolicyWeight"), flags.real("SurvivorPadding")),
      promoted_(flags.number("AdaptiveSizePolicyWeight"), flags.real("PromotedPadding"),
                PaddedAverage::Zeros::leave_the_deviation),
      young_live_(flags.number("AdaptiveSizePolicyWeight")),
      old_live_(flags.number("AdaptiveSizePolicyWeight")),
      pause_goal_(seconds_in(flags, "MaxGCPauseMillis")),
      young_pause_goal_(seconds_in(flags, "MaxGCMinorPauseMillis")),
      cost_goal_(1 / (1 + flags.real("GCTimeRatio"))),
      tolerance_(1 + flags.share("ThresholdTolerance")),
      decrement_divisor_(std::max<std::int64_t>(flags.number("AdaptiveSizeDecrementScaleFactor"), 1)),
      max_threshold_(flags.number("MaxTenuringThreshold")),
      min_survivor_ratio_(min_survivor_ratio(flags)),
      time_limit_(flags.number("GCTimeLimit")),
      minds_footprint_(flags.enabled("UseAdaptiveSizePolicyFootprintGoal")),
      sizes_survivors_(flags.enabled("UsePSAdaptiveSurvivorSizePolicy")),
      moves_threshold_(!flags.enabled("AlwaysTenure") && !flags.enabled("NeverTenure")),
      grain_(grain),
      eden_(eden),
      survivor_(survivor),
      old_free_(std::min(eden, old)) {}

void SizePolicy::note_young_pause(Duration start, Duration end, bool sampled) {
  young_.note(start, end, sampled, eden_);
  now_ = end;
}

void SizePolicy::note_full_pause(Duration start, Duration end, bool sampled) {
  full_.note(start, end, sampled, old_free_);
  now_ = end;
}

void SizePolicy::note_copied(Bytes survived, Bytes promoted, bool overflowed) {
  survived_.sample(as_double(overflowed ? survived + promoted : survived));
  promoted_.sample(as_double(promoted));
}

bool SizePolicy::is_ready() const { return young_.cost.count() >= collections_until_ready; }

bool SizePolicy::misses_pause_goal() const {
  return std::max(young_.pause.padded(), full_.pause.padded()) > pause_goal_;
}

bool SizePolicy::misses_throughput_goal() const {
  const double fresh_for = intervals_until_decay * full_.interval.average();
  const double since = seconds(now_ - full_.last_end);
  const double full_cost =
      since > fresh_for ? full_.cost.average() * fresh_for / since : full_.cost.average();
  return young_.cost.average() + full_cost > cost_goal_;
}

Bytes SizePolicy::step_down(const Timings& timings, Bytes size) const {
  return size / 100 * timings.increment / decrement_divisor_;
}

Bytes SizePolicy::grown(const Timings& timings, Bytes size) const {
  const Bytes step_up = align_up(size / 100 * (timings.increment + timings.supplement), grain_);
  return size + scaled(step_up, timings.cost.average() / gc_cost());
}

// Shrinking helps only if pauses have grown with size.
Bytes SizePolicy::shortened(const Timings& timings, Bytes size) const {
  return timings.pause_by_size.rises() ? size - align_down(step_down(timings, size), grain_) : size;
}

std::int64_t SizePolicy::adjust_tenuring(std::int64_t threshold, bool overflowed, Bytes max_young) {
  if (!sizes_survivors_ || !is_ready()) return threshold;
  const Bytes limit = std::max(align_down(max_young / min_survivor_ratio_, grain_), grain_);
  const Bytes wanted = std::max(align_up(whole_bytes(survived_.padded()), grain_), grain_);
  survivor_ = std::min(wanted, limit);
  if (!moves_threshold_) return threshold;

  const double young_cost = young_.cost.average();
  const double full_cost = full_.cost.average();
  if (overflowed || wanted > limit || young_cost > full_cost * tolerance_)
    return threshold - (threshold > 1 ? 1 : 0);
  return full_cost > young_cost * tolerance_ && threshold < max_threshold_ ? threshold + 1 : threshold;
}

std::optional<SurvivorSizing> SizePolicy::survivor_sizing() const {
  if (!sizes_survivors_ || !is_ready()) return std::nullopt;
  return SurvivorSizing{survived_.padded(), promoted_.padded()};
}

SizingStep SizePolicy::with_costs(SizingStep step) const {
  constexpr Bytes base_footprint = mebibytes(256);
  step.all_live = base_footprint + whole_bytes(young_live_.average() + old_live_.average());
  step.all_free = eden_ + old_free_;
  step.young_cost = young_.cost.average();
  step.full_cost = full_.cost.average();
  step.throughput_goal = 1 - cost_goal_;
  if (gc_cost() * 100 > static_cast<double>(time_limit_)) step.exceeded_time_limit = time_limit_;
  return step;
}

SizingStep SizePolicy::adjust_eden(Bytes young_live, Bytes eden, Bytes max_eden) {
  young_live_.sample(as_double(young_live));
  Bytes desired = eden;
  if (misses_pause_goal()) {
    if (young_.pause.padded() > full_.pause.padded()) desired = shortened(young_, eden);
  } else if (young_.pause.padded() > young_pause_goal_) {
    desired = shortened(young_, eden);
  } else if (misses_throughput_goal()) {
    desired = grown(young_, eden);
  } else if (minds_footprint_ && is_ready()) {
    desired = eden - scaled(step_down(young_, eden), ratio(eden, eden + old_free_));
  }
  SizingStep step = with_costs({.previous = eden_,
                                .wanted = desired,
                                .limit = max_eden,
                                .current = eden,
                                .maximum = max_eden,
                                .average_live = whole_bytes(young_live_.average())});
  desired = std::max(align_up(desired, grain_), grain_);
  const Bytes limit = align_down(max_eden, grain_);
  step.chosen = eden_ = desired > limit ? std::max(limit, eden) : desired;
  return step;
}

SizingStep SizePolicy::adjust_old_free(Bytes old_live, Bytes eden, Bytes max_old) {
  old_live_.sample(as_double(old_live));
  Bytes desired = old_free_;
  if (misses_pause_goal()) {
    if (young_.pause.padded() <= full_.pause.padded()) desired = shortened(full_, old_free_);
  } else if (misses_throughput_goal()) {
    desired = grown(full_, old_free_);
  } else if (minds_footprint_ && is_ready()) {
    desired = old_free_ - scaled(step_down(full_, old_free_), ratio(old_free_, eden + old_free_));
  }
  const Bytes free = max_old - average_old_live();
  SizingStep step = with_costs({.previous = old_free_,
                                .wanted = desired,
                                .limit = std::max(free, old_free_),
                                .current = free,
                                .maximum = max_old,
                                .average_live = average_old_live()});
  step.chosen = old_free_ =
      std::min(std::max(align_up(desired, grain_), grain_), align_down(step.limit, grain_));
  return step;
}

void SizePolicy::decay_young_supplement() {
  if (young_.supplement > 0 && is_ready() && young_.pause.count() % young_.supplement_decay == 0)
    young_.supplement /= 2;
}

void SizePolicy::decay_old_supplement() {
  if (full_.pause.count() % full_.supplement_decay == 0) full_.supplement /= 2;
}

}  // namespace gcsmith
