#pragma once

// Marking beside the application, timed to end as tenure runs out.
// Source: ConcurrentGC.cpp and ConcurrentGCIncrementalUpdate.cpp.

#include "models/openj9/scavenger.h"

namespace gcsmith::openj9 {

class ConcurrentMark {
 public:
  ConcurrentMark(Vm& vm, Heap& heap, const Scavenger& scavenger);

  [[nodiscard]] bool is_running() const { return is_running_; }
  [[nodiscard]] bool is_exhausted() const { return is_running_ && traced() >= live_.bytes; }
  // What the application may allocate before marking must start.
  [[nodiscard]] Bytes until_kickoff() const;
  // The application time at which the tracing will be done, at the present rate of allocation.
  [[nodiscard]] Duration due() const;
  [[nodiscard]] const Census& live() const { return live_; }
  [[nodiscard]] Bytes untraced() const { return std::max(live_.bytes - traced(), Bytes{}); }
  [[nodiscard]] Trace report(TraceMoment moment) const;

  void kick_off();
  // Once, before the collection that completes it.
  void report_end();
  void note_global();

 private:
  [[nodiscard]] Bytes remaining() const;
  [[nodiscard]] Bytes threshold() const;
  [[nodiscard]] Bytes by_application() const;
  [[nodiscard]] Bytes traced() const;

  Vm& vm_;
  Heap& heap_;
  const Scavenger& scavenger_;
  Bytes target_, free_after_global_, allocated_at_start_;
  Census live_;
  Duration began_{}, application_began_{};
  double helper_rate_ = 0;
  bool is_running_ = false, has_reported_end_ = false;
};

}  // namespace gcsmith::openj9
