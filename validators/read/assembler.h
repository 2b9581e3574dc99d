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

  HeapSample& sample(Pool pool);
  void add(const GcRequest& request);

  // Sends everything on; the log has ended, or another run begins.
  void finish();

 private:
  void close_other_events() {
    if (start_ || sample_) send_start_and_sample();
  }
  void send_start_and_sample();
  void send_collections(std::size_t keep);

  EventSink& sink_;
  RecordObserver* observer_;
  std::optional<JvmStart> start_;
  std::optional<HeapSample> sample_;
  std::optional<JvmExit> exit_;
  bool prints_exit_ = false;
  Stop stop_, lone_pause_;
};

}  // namespace gcsmith
