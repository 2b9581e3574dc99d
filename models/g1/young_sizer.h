#pragma once

// How many regions young gets until the next pause. Source: g1Policy.cpp, g1YoungGenSizer.cpp.

#include "models/g1/predictions.h"

namespace gcsmith::g1 {

struct YoungSize {
  std::int64_t target = 0;
  std::int64_t desired = 0;  // if the free regions set no limit
};

class YoungSizer {
 public:
  YoungSizer(const JvmSetup& setup, JavaFlags& flags, const RegionHeap& heap, const Predictions& predictions);

  [[nodiscard]] double pause_goal() const { return goal_; }
  [[nodiscard]] double pause_interval() const { return goal_ + gap_; }
  // False if flags fix the size.
  [[nodiscard]] bool is_adaptive() const { return ratio_ == 0 && (fewest_ == 0 || fewest_ != most_); }
  // `old_time` is that of the old regions which the next pause must take.
  [[nodiscard]] YoungSize choose(bool is_mixed, double old_time) const;

 private:
  struct Bounds {
    std::int64_t fewest, most;
  };

  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] std::int64_t reserve() const;
  [[nodiscard]] std::int64_t eden_between_pauses() const;
  [[nodiscard]] std::int64_t largest_eden(Bounds eden, std::int64_t free, double old_time) const;
  [[nodiscard]] YoungSize within_reserve(bool is_mixed) const;
  [[nodiscard]] YoungSize into_reserve(double old_time) const;

  const RegionHeap& heap_;
  const Predictions& predictions_;
  bool eats_reserve_;
  double goal_, gap_, room_for_copies_;
  std::int64_t fewest_percent_, most_percent_, reserve_percent_;
  std::int64_t fewest_ = 0, most_ = 0, ratio_ = 0;  // from flags
};

}  // namespace gcsmith::g1
