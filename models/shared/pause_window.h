#pragma once

// How much of the last interval went to pauses. Times are in milliseconds. Source: g1MMUTracker.cpp.

#include <algorithm>
#include <array>

namespace gcsmith {

class PauseWindow {
 public:
  explicit PauseWindow(double interval) : interval_(interval) {}

  // Returns the time paused in the interval that ends with this pause.
  double add(double start, double end) {
    pauses_.at(count_++ % pauses_.size()) = {start, end};
    double paused = 0;
    for (std::size_t age = 1; age <= std::min(count_, pauses_.size()); ++age) {
      const Pause& pause = pauses_.at((count_ - age) % pauses_.size());
      if (pause.end <= end - interval_) break;
      paused += pause.end - std::max(pause.start, end - interval_);
    }
    return paused;
  }

 private:
  struct Pause {
    double start = 0, end = 0;
  };

  double interval_;
  std::array<Pause, 64> pauses_{};
  std::size_t count_ = 0;
};

}  // namespace gcsmith
