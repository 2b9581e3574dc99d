#pragma once

// When a cycle starts, and in incremental mode how much of the time it may use. Source:
// concurrentMarkSweepGeneration.cpp (CMSStats, shouldConcurrentCollect).

#include <optional>

#include "sim/flags/java_flags.h"
#include "sim/timeline.h"

namespace gcsmith {

class StartPolicy {
 public:
  struct Old {
    Bytes used, capacity;
    double usual_promotion = 0;
    Bytes feared_promotion;
  };

  explicit StartPolicy(JavaFlags& flags);

  // Times are uptimes. `allocated` went into old without a collection, since the last one.
  void note_pause(Duration start, Bytes allocated, Bytes old_used);
  void note_cycle_start(Duration now);
  void note_cycle_end(Duration now);
  // Call after each pause; gives nothing while the duty cycle is not being steered.
  std::optional<std::int64_t> steer_duty_cycle(Duration now, const Old& old);

  [[nodiscard]] bool wants_cycle(Duration now, const Old& old, bool old_grew_for_allocation) const;
  void give_reason(const Timeline& timeline, const Old& old) const;
  [[nodiscard]] bool perm_gen_wants_cycle(double occupancy) const { return occupancy > perm_gen_limit_; }
  // The share of the time in which the cycle may run.
  [[nodiscard]] double duty() const {
    return is_incremental_ ? static_cast<double>(std::max<std::int64_t>(duty_cycle_, 1)) / 100 : 1;
  }

 private:
  // Its first sample counts in full.
  struct Average {
    void sample(double next, double weight) { value = value ? *value + weight * (next - *value) : next; }

    std::optional<double> value;
  };

  [[nodiscard]] bool has_statistics() const { return pause_period_.value && cycle_length_.value; }
  [[nodiscard]] double seconds_until_full(const Old& old) const;

  double weight_, occupancy_limit_, perm_gen_limit_, first_occupancy_limit_, safety_;
  bool by_occupancy_only_, is_incremental_, is_paced_;
  Duration interval_;
  std::int64_t duty_cycle_, least_duty_cycle_;
  Average pause_period_, allocated_, cycle_length_, cycle_length_per_byte_;
  std::optional<Duration> last_pause_;
  Duration cycle_start_{};
  Bytes used_after_pause_, used_at_cycle_start_;
  bool duty_cycle_may_fall_ = false;
};

}  // namespace gcsmith
