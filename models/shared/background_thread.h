#pragma once

// A collector's thread that works beside the application, gives way to stops, and reports its phases.

#include "sim/vm.h"

namespace gcsmith {

class BackgroundThread {
 public:
  explicit BackgroundThread(Vm& vm) : timeline_(vm.timeline) {}

  void begin_phase(Count cycle, PhaseKind kind, const HeapMap& map);
  // `uptime` is now, or lies in the stop that is under way.
  void end_phase(Duration uptime, const HeapMap& map, Cutoff cutoff = Cutoff::none);

  // `duty` is the share of the time in which it may run.
  void work(const Cost& cost, double duty = 1);
  void sleep(Duration time);
  void hold();
  void resume();
  // In a stop: the work that is left is done at once, and the stop waits for it.
  void hurry();

  // The uptime at which its work or its sleep ends, if no stop comes between.
  [[nodiscard]] Duration due() const { return due_; }
  [[nodiscard]] bool is_asleep() const { return is_asleep_; }
  [[nodiscard]] Duration time_in_phase() const { return timeline_.uptime() - began_.real; }
  // Of its work, as of the last hold().
  [[nodiscard]] double share_done() const {
    return length_ > Duration{} ? 1 - seconds(left_) / seconds(length_) : 1;
  }

 private:
  Timeline& timeline_;
  Count cycle_;
  PhaseKind kind_ = PhaseKind::other;
  Cost began_;
  Duration due_{}, length_{}, left_{}, active_{};
  double duty_ = 1;
  bool is_asleep_ = true;
};

}  // namespace gcsmith
