#pragma once

// The steps of G1's marking thread, and how long each takes. Source: g1ConcurrentMarkThread.cpp.

#include <span>

#include "models/shared/background_thread.h"

namespace gcsmith::g1 {

struct MarkingWork {
  Work roots, old;  // the survivors, and what else is alive as the cycle starts
  Bytes capacity;
};

class MarkingCycle {
 public:
  // What the thread needs of the collector before it can go on.
  enum class Need : std::uint8_t { nothing, remark, cleanup, end };

  MarkingCycle(Vm& vm, JavaFlags& flags);

  [[nodiscard]] bool is_running() const { return state_ == State::running; }
  [[nodiscard]] Count id() const { return id_; }
  [[nodiscard]] const MarkingWork& work() const { return work_; }
  // An uptime.
  [[nodiscard]] Duration due() const { return is_running() ? thread_.due() : never; }

  // In a pause. The thread wakes as the stop ends.
  void request(const MarkingWork& work, bool undoes);
  void hold() { thread_.hold(); }
  // In a stop, no object may move before the survivors are scanned. Returns how long that took.
  Duration finish_root_scan();
  void abort() { is_aborted_ = is_running(); }
  void end_stop();

  // Call when due.
  Need advance();
  void note_freed_regions(bool any) { has_freed_regions_ = any; }

  struct Step;

 private:
  enum class State : std::uint8_t { idle, requested, running };

  void start();
  void report(PhaseKind kind, bool ends, Cutoff cutoff = Cutoff::none);
  void begin_work(PhaseKind kind);
  void end_work();
  Need wind_up();

  Vm& vm_;
  BackgroundThread thread_;
  Random random_;
  bool precleans_;
  Bytes heap_per_worker_;
  State state_ = State::idle;
  std::span<const Step> steps_;
  MarkingWork work_;
  Count id_;
  std::optional<PhaseKind> working_;
  std::array<Duration, names_of<PhaseKind>.size()> began_{};
  std::int64_t workers_ = 0;
  bool undoes_ = false, is_aborted_ = false, has_freed_regions_ = false;
  Bytes bitmap_touched_;
};

}  // namespace gcsmith::g1
