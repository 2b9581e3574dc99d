#pragma once

// A thread in a JNI critical section holds collections off. Source: gcLocker.cpp.

#include "sim/vm.h"

namespace gcsmith {

class GcLocker {
 public:
  // A locker that does not defer a collection to the last thread that leaves just makes it wait.
  GcLocker(Vm& vm, bool defers_gc) : vm_(vm), random_(vm.seed, Purpose::locker), defers_gc_(defers_gc) {}

  [[nodiscard]] bool defers_gc() const { return defers_gc_; }
  [[nodiscard]] bool is_held() const { return released_ != never; }
  // An application time.
  [[nodiscard]] Duration released() const { return released_; }

  bool finds_critical_section() {
    const double share = vm_.application.jni_critical_share;
    return share > 0 && random_.uniform() < share;
  }

  // Call when a collection is wanted.
  bool holds_off_gc() {
    if (!finds_critical_section()) return false;
    released_ =
        vm_.timeline.application_time() + scaled(vm_.application.jni_critical_length, random_.uniform());
    if (defers_gc_) {
      vm_.begin_stop(Operation::collect_for_allocation);
      vm_.timeline.end_stop();
    }
    return true;
  }

  // Returns how long the application stalled.
  Duration wait_for_release() {
    const Duration stall = std::max(Duration{}, released_ - vm_.timeline.application_time());
    vm_.timeline.wait(stall);
    released_ = never;
    return stall;
  }

 private:
  Vm& vm_;
  Random random_;
  bool defers_gc_;
  Duration released_ = never;
};

}  // namespace gcsmith
