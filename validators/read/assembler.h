#pragma once

// Holds the events that a log's records are still adding to, and sends each on when it is complete.

#include <optional>

#include "sim/events.h"
#include "validators/read/observer.h"

namespace gcsmith {

class Assembler {
 public:
  Assembler(EventSink& sink, RecordObserver* observer);

  // The line being read, and the time that it shows.
  std::int64_t line = 0;
  Moment now;

  // Each of these begins its event if it is not under way.
  JvmStart& start();
  JvmStart& start_anew() {
    finish();
    return start();
  }
  JvmExit& exit();
  // The exit, while its printout of the heap is being read.
  [[nodiscard]] JvmExit* exit_in_progress() { return exit_ && prints_exit_ ? &*exit_ : nullptr; }
  void leave_exit() { prints_exit_ = false; }

  // References to collections hold until the next one is added.
  Collection& add_collection();
  [[nodiscard]] std::vector<Collection>& collections() { return stop_.collections; }

  // Collections that came before a stop's first line are not part of it.
  Stop& begin_stop();
  Stop& stop() { return stop_; }
  [[nodiscard]] bool is_in_stop() const { return stop_.line != 0; }
  void end_stop();

  // It is held until the next event, since its CPU times may follow.
  ConcurrentWork& add_work(Count cycle, PhaseKind kind, bool ends);
  [[nodiscard]] ConcurrentWork* work_without_times() {
    return work_ && work_->duration && !work_->cpu.real ? &*work_ : nullptr;
  }

  HeapSample& sample(Pool pool);
  // An event that one line tells in full.
  template <class Event>
  void add(const Event& event) {
    close_other_events();
    sink_.on(event);
  }

  // Sends everything on; the log has ended, or another run begins.
  void finish();

 private:
  void close_other_events() {
    if (start_ || sample_ || work_) send_other_events();
  }
  void send_other_events();
  void send_collections(std::size_t keep);

  EventSink& sink_;
  RecordObserver* observer_;
  std::optional<JvmStart> start_;
  std::optional<HeapSample> sample_;
  std::optional<JvmExit> exit_;
  std::optional<ConcurrentWork> work_;
  bool prints_exit_ = false, has_safepoints_ = false;
  Stop stop_, lone_pause_;
};

}  // namespace gcsmith
