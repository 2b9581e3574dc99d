#pragma once

// Holds the events that a log's records are still adding to, and sends each on when it is complete.

#include <map>
#include <optional>

#include "sim/events.h"
#include "validators/read/jvm_clocks.h"
#include "validators/read/observer.h"
#include "validators/read/provenance.h"

namespace gcsmith {

class Assembler {
 public:
  Assembler(EventSink& sink, RecordObserver* observer, Provenance& provenance);

  Ledger ledger;

  // The line being read, and the time that it shows.
  std::int64_t line = 0;
  Moment now;

  // Each stamp goes through here before its record is read, since it may be another JVM's.
  void read_clocks(Time uptime, Count epoch_ms) {
    if (const JvmClocks::Jump jump = clocks_.read(*uptime, epoch_ms); jump != JvmClocks::Jump::none)
      follow_stamp(jump);
  }
  // Some of the log is missing here.
  void note_gap() { break_off(BreakKind::gap); }
  void note_missing_file() {
    ledger.damage(line, "gap", "a file is missing before this one, or rotation overwrote it");
    note_gap();
  }
  // Which JVM the line is of, counted from 1.
  [[nodiscard]] std::int64_t jvm() const { return jvm_; }
  [[nodiscard]] bool is_starting() const { return !has_collected_; }
  void note_native_image() { provenance_.take_native_image(); }
  [[nodiscard]] bool is_of_native_image() const { return provenance_.dialect == Dialect::native_image; }
  // It reports one that no JDK is known to have.
  Cause cause(std::string_view name);

  // Each of these begins its event if it is not under way.
  JvmStart& start();
  JvmStart& start_anew() {
    finish();
    return start();
  }
  void note(note::Any content) { sink_.on(Note{.at = now, .content = std::move(content), .line = line}); }
  JvmExit& exit();
  JvmExit& begin_exit();
  // The exit, while its printout of the heap is being read.
  [[nodiscard]] JvmExit* exit_in_progress() { return exit_ && prints_exit_ ? &*exit_ : nullptr; }
  void leave_exit() { prints_exit_ = false; }

  // References to collections hold until the next one is added.
  Collection& add_collection();
  [[nodiscard]] std::vector<Collection>& collections() { return stop_.collections; }

  // Each as a stop of its own, but for the last few.
  void send_collections(std::size_t keep);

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

  // The log has ended.
  void finish_all();

 private:
  void finish();
  void follow_stamp(JvmClocks::Jump jump);
  void follow(JvmClocks::Jump jump);
  void break_off(BreakKind kind);
  void switch_jvm(std::int64_t jvm);
  void close_other_events() {
    if (start_ || sample_ || work_) send_other_events();
  }
  void send_other_events();

  EventSink& sink_;
  RecordObserver* observer_;
  Provenance& provenance_;
  JvmClocks clocks_;
  std::int64_t jvm_ = 1;
  std::map<std::int64_t, Stop> parked_;  // of the other JVMs whose lines are merged with this one's
  bool has_collected_ = false, is_merged_ = false;
  std::optional<JvmStart> start_;
  std::optional<HeapSample> sample_;
  std::optional<JvmExit> exit_;
  std::optional<ConcurrentWork> work_;
  bool prints_exit_ = false, has_safepoints_ = false;
  Stop stop_, lone_pause_;
};

}  // namespace gcsmith
