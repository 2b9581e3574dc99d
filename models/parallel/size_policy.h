#pragma once

// Parallel's goals, in order: the pause goal; then throughput, for which a generation grows by its share of
// the cost of collecting; then footprint, for which both shrink. Source: psAdaptiveSizePolicy.cpp.

#include "models/shared/averages.h"
#include "sim/flags/java_flags.h"
#include "sim/internals.h"

namespace gcsmith {

class SizePolicy {
 public:
  SizePolicy(JavaFlags& flags, Bytes grain, Bytes eden, Bytes survivor, Bytes old);

  // Times are uptimes. A collection that is not `sampled` only restarts the interval.
  void note_young_pause(Duration start, Duration end, bool sampled);
  void note_full_pause(Duration start, Duration end, bool sampled);
  void note_copied(Bytes survived, Bytes promoted, bool overflowed);

  // Also sets survivor().
  std::int64_t adjust_tenuring(std::int64_t threshold, bool overflowed, Bytes max_young);
  SizingStep adjust_eden(Bytes young_live, Bytes eden, Bytes max_eden);
  SizingStep adjust_old_free(Bytes old_live, Bytes eden, Bytes max_old);
  // The extra growth of a young JVM halves now and then.
  void decay_young_supplement();
  void decay_old_supplement();

  [[nodiscard]] std::optional<SurvivorSizing> survivor_sizing() const;
  [[nodiscard]] Bytes eden() const { return eden_; }
  [[nodiscard]] Bytes survivor() const { return survivor_; }
  [[nodiscard]] Bytes old_free() const { return old_free_ + expected_promotion(); }
  [[nodiscard]] Bytes expected_promotion() const { return whole_bytes(promoted_.padded()); }
  [[nodiscard]] Bytes average_old_live() const { return whole_bytes(old_live_.average()); }
  [[nodiscard]] double gc_cost() const { return std::min(1.0, young_.cost.average() + full_.cost.average()); }

 private:
  // What is kept about one kind of collection.
  struct Timings {
    Timings(JavaFlags& flags, std::string_view generation);
    void note(Duration start, Duration end, bool sampled, Bytes size);

    PaddedAverage pause;
    WeightedAverage cost, interval;
    Trend pause_by_size;
    Duration last_end{};
    std::int64_t increment, supplement, supplement_decay;
  };

  [[nodiscard]] SizingStep with_costs(SizingStep step) const;
  [[nodiscard]] bool is_ready() const;
  [[nodiscard]] bool misses_pause_goal() const;
  [[nodiscard]] bool misses_throughput_goal() const;
  [[nodiscard]] Bytes step_down(const Timings& timings, Bytes size) const;
  [[nodiscard]] Bytes grown(const Timings& timings, Bytes size) const;
  [[nodiscard]] Bytes shortened(const Timings& timings, Bytes size) const;

  Timings young_, full_;
  PaddedAverage survived_, promoted_;
  WeightedAverage young_live_, old_live_;
  double pause_goal_, young_pause_goal_, cost_goal_, tolerance_;
  std::int64_t decrement_divisor_, max_threshold_, min_survivor_ratio_, time_limit_;
  bool minds_footprint_, sizes_survivors_, moves_threshold_;
  Bytes grain_, eden_, survivor_, old_free_;
  Duration now_{};
};

}  // namespace gcsmith
