#pragma once

// Shenandoah's table of timings after each cycle, and their distributions at the exit.

#include "emitters/unified/decorated_text.h"
#include "emitters/unified/shenandoah/timing_rows.h"
#include "sim/random.h"

namespace gcsmith {

template <class Lines>
void print_prose(DecoratedText& log, const Lines& lines) {
  for (const std::size_t line : lines) {
    if (log.begin_on(Channel::stats, unified::sh::prose_line, line)) log.out().break_line();
  }
}

class ShenandoahTimings {
 public:
  ShenandoahTimings(const JvmSetup& setup, std::uint64_t seed);

  void add(const Stop& stop);
  void add(std::size_t phase_title, Duration time);
  void print_cycle(DecoratedText& log, const gcsmith::Note& note, const shenandoah::CycleEnd& end);
  void print_run(DecoratedText& log) const;

 private:
  using Timed = unified::sh::Timed;

  // Microseconds, in buckets of a sixteenth of a doubling.
  struct Distribution {
    void add(double time);
    [[nodiscard]] double quantile(double rank) const;

    std::vector<std::uint32_t> buckets;
    double count = 0, sum = 0, most = 0;
  };

  struct Line {
    std::string name;
    Distribution times;
  };

  struct Stage {
    const unified::sh::TimingRow* row;
    Line own, total;
    std::vector<Line> roots;  // by `root_kinds`
  };

  double& time_of(Timed timed) { return times_[index_of(timed)]; }
  static void begin_line(DecoratedText& log, Line& line, double time);
  void print_stage(DecoratedText& log, Stage& stage, double time, bool unloads_classes);
  void print_workers(DecoratedText& log, double time, std::int64_t workers) const;
  void print_pacing(DecoratedText& log, Duration now, const shenandoah::CycleEnd& end);

  const JvmSetup& setup_;
  Random random_;
  std::vector<Stage> stages_;
  std::array<double, unified::sh::timed_count> times_{};
  bool has_degenerated_anew_ = false;
  Duration last_cycle_{};
};

}  // namespace gcsmith
