#pragma once

// The occupancy of old at which marking starts: fixed, or so that it ends just before the heap is full.
// Source: g1IHOPControl.cpp, g1OldGenAllocationTracker.cpp, g1ConcurrentStartToMixedTimeTracker.hpp.

#include "models/g1/predictions.h"

namespace gcsmith::g1 {

class MarkingThreshold {
 public:
  MarkingThreshold(Vm& vm, JavaFlags& flags, const RegionHeap& heap, double confidence);

  [[nodiscard]] Bytes get() const;

  // The application time from the start of marking to the first mixed pause is what old must last for.
  void start_clock() { started_ = vm_.timeline.application_time(); }
  void drop_clock() { started_.reset(); }
  void count_humongous(Bytes bytes) { humongous_allocated_ += bytes; }
  // `period` is the time that the application ran before the pause.
  void after_young_pause(bool was_mixed, Bytes old_growth, Duration period, Bytes desired_young);
  // What it promoted counts towards the next sample.
  void skip_pause(Bytes old_growth);
  void after_full_collection();

 private:
  [[nodiscard]] bool is_predicting() const;
  [[nodiscard]] Bytes target() const;

  Vm& vm_;
  const RegionHeap& heap_;
  double confidence_, share_, reserve_share_, waste_share_;
  std::int64_t samples_needed_;
  bool is_adaptive_;
  Forecast marking_seconds_, bytes_per_second_;
  std::optional<Duration> started_;
  Bytes young_, unsampled_growth_, humongous_before_, humongous_allocated_;
  Duration period_{};
};

}  // namespace gcsmith::g1
