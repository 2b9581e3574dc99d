#include "models/cms/start_policy.h"

#include <algorithm>
#include <cmath>

#include "sim/jdk.h"

namespace gcsmith {
namespace {

// `part` is empty for old.
double occupancy_limit(JavaFlags& flags, std::string_view part) {
  const double given = flags.share(fmt::format("CMSInitiating{}OccupancyFraction", part));
  const double by_free_ratio =
      1 - flags.share("MinHeapFreeRatio") * (1 - flags.share(fmt::format("CMSTrigger{}Ratio", part)));
  return given >= 0 ? given : by_free_ratio;
}

Duration interval(JavaFlags& flags) {
  const bool has_one = flags.given("CMSTriggerInterval") && flags.real("CMSTriggerInterval") >= 0;
  return has_one ? from_seconds(flags.real("CMSTriggerInterval") / 1000) : never;
}

std::int64_t percent(JavaFlags& flags, std::string_view flag) {
  return std::min<std::int64_t>(flags.number(flag), 100);
}

}  // namespace

StartPolicy::StartPolicy(JavaFlags& flags)
    : weight_(std::min(flags.share("CMSExpAvgFactor"), 1.0)),
      occupancy_limit_(occupancy_limit(flags, "")),
      perm_gen_limit_(has_perm_gen(flags.jdk()) ? occupancy_limit(flags, "Perm") : 1),
      first_occupancy_limit_(flags.share("CMSBootstrapOccupancy")),
      safety_(flags.share("CMSIncrementalSafetyFactor")),
      by_occupancy_only_(flags.enabled("UseCMSInitiatingOccupancyOnly")),
      is_incremental_(flags.enabled("CMSIncrementalMode")),
      is_paced_(flags.enabled("CMSIncrementalPacing")),
      interval_(interval(flags)),
      duty_cycle_(percent(flags, "CMSIncrementalDutyCycle")),
      least_duty_cycle_(percent(flags, "CMSIncrementalDutyCycleMin")) {}

void StartPolicy::note_pause(Duration start, Bytes allocated, Bytes old_used) {
  if (last_pause_) pause_period_.sample(seconds(start - *last_pause_), weight_);
  last_pause_ = start;
  allocated_.sample(as_double(allocated), weight_);
  used_after_pause_ = old_used;
}

void StartPolicy::note_cycle_start(Duration now) {
  cycle_start_ = now;
  used_at_cycle_start_ = used_after_pause_;
}

void StartPolicy::note_cycle_end(Duration now) {
  // In incremental mode, the time in which the cycle was not allowed to run does not count.
  const double length = seconds(now - cycle_start_) * duty();
  cycle_length_.sample(length, weight_);
  cycle_length_per_byte_.sample(length / as_double(std::max(used_at_cycle_start_, mebibytes(1))), weight_);
  duty_cycle_may_fall_ = true;
}

double StartPolicy::seconds_until_full(const Old& old) const {
  const Bytes room = std::max(old.capacity - old.used - old.feared_promotion, Bytes{});
  const double bytes_per_second = (old.usual_promotion + *allocated_.value) / *pause_period_.value;
  return as_double(room) * (1 - safety_) / (bytes_per_second + 1);
}

bool StartPolicy::wants_cycle(Duration now, const Old& old, bool old_grew_for_allocation) const {
  // Incremental cycles follow one another for as long as they are given time.
  if (is_incremental_) return duty_cycle_ > 0 && pause_period_.value;
  const double occupancy = ratio(old.used, old.capacity);
  if (occupancy > occupancy_limit_ || now - cycle_start_ >= interval_) return true;
  if (by_occupancy_only_) return false;
  if (old_grew_for_allocation) return true;
  if (!has_statistics()) return occupancy >= first_occupancy_limit_;
  return *cycle_length_.value + *pause_period_.value > seconds_until_full(old);
}

void StartPolicy::give_reason(const Timeline& timeline, const Old& old) const {
  const double occupancy = ratio(old.used, old.capacity);
  const bool is_first = !by_occupancy_only_ && !has_statistics() && occupancy <= occupancy_limit_;
  if (const double limit = is_first ? first_occupancy_limit_ : occupancy_limit_; occupancy >= limit) {
    timeline.give_reason(Rule::old_occupancy, {Share{occupancy}, Share{limit}});
  } else if (!by_occupancy_only_ && has_statistics() &&
             *cycle_length_.value + *pause_period_.value > seconds_until_full(old)) {
    timeline.give_reason(Rule::old_filling, {from_seconds(seconds_until_full(old)),
                                             from_seconds(*cycle_length_.value + *pause_period_.value)});
  }
}

std::optional<std::int64_t> StartPolicy::steer_duty_cycle(Duration now, const Old& old) {
  if (!is_incremental_ || !is_paced_ || !has_statistics()) return std::nullopt;
  const double work = *cycle_length_per_byte_.value * as_double(used_after_pause_);
  const double work_left = std::abs(work - std::min(seconds(now - cycle_start_) * duty(), 2 * work));
  const auto wanted =
      static_cast<std::int64_t>(std::min(100 * work_left / std::max(seconds_until_full(old), 0.01), 100.0));
  // It moves by a quarter at a time, or by 15 points up and 5 down if that is more.
  if (wanted > std::max<std::int64_t>(duty_cycle_, 2)) {
    duty_cycle_ = std::min(wanted, duty_cycle_ + std::max<std::int64_t>(duty_cycle_ / 4, 15));
  } else if (wanted <= duty_cycle_ && duty_cycle_may_fall_) {
    duty_cycle_ =
        std::max({wanted, duty_cycle_ - std::max<std::int64_t>(duty_cycle_ / 4, 5), least_duty_cycle_});
  }
  duty_cycle_may_fall_ = false;
  return duty_cycle_;
}

}  // namespace gcsmith
