#pragma once

// The diagnosis of one run of one JVM.

#include "sim/diagnosis/cause_watch.h"
#include "sim/diagnosis/failure_watch.h"
#include "sim/diagnosis/heap_watch.h"
#include "sim/diagnosis/pause_watch.h"
#include "sim/event_clock.h"
#include "sim/stalled_time.h"

namespace gcsmith {

class RunDiagnosis final : public EventSink {
 public:
  RunDiagnosis() = default;
  RunDiagnosis(const RunDiagnosis&) = delete;
  RunDiagnosis& operator=(const RunDiagnosis&) = delete;

  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const Stall& stall) override;
  void on(const Note& note) override;
  void on(const HeapSample& sample) override;
  void on(const JvmExit& exit) override;

  // Whether the uptime has gone back, so that the stop cannot be of this run.
  [[nodiscard]] bool is_later_than(const Stop& stop) const;
  [[nodiscard]] Points points() const;
  // The collections that gave the heap's size, and so say something of it.
  [[nodiscard]] std::int64_t collections() const { return collections_; }
  [[nodiscard]] bool is_timed() const { return static_cast<bool>(run_.until.moment); }

 private:
  Mark mark(const Moment& moment, std::int64_t line);
  void examine(const Collection& first, const Collection& last);
  void note_death(const Mark& mark, Ending ending);

  JvmFacts jvm_;
  EventClock clock_;
  StalledTime stalled_;
  Stretch run_;
  Duration last_pause_at_{};  // an uptime
  std::int64_t collections_ = 0;
  HeapWatch heap_{jvm_};
  FailureWatch failures_{jvm_};
  CauseWatch causes_{jvm_};
  PauseWatch pauses_;
  std::optional<Point> death_;
};

}  // namespace gcsmith
