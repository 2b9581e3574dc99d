#pragma once

// Watches what stays in the heap: leaks, exhaustion, and what is promoted only to die.

#include "sim/diagnosis/live_trend.h"
#include "sim/diagnosis/pause_signs.h"
#include "sim/diagnosis/point.h"

namespace gcsmith {

class HeapWatch {
 public:
  explicit HeapWatch(const JvmFacts& jvm) : jvm_(jvm) {}

  void on(const Pause& pause);
  // The end of concurrent work.
  void on(const ConcurrentWork& work, const Mark& end);
  void on(const HeapSample& sample, const Mark& mark);

  // `run` is all that the log covers. Gives the stretch in which live data was filling the heap, if there is
  // one.
  Stretch conclude(Points& points, const Stretch& run) const;

 private:
  void read(const Mark& mark, Size before, Bytes after, bool is_telling);
  void watch_promotion(const Pause& pause);
  void watch_exhaustion(const Pause& pause);
  void watch_exhaustion(const ConcurrentWork& cycle, const Mark& end);
  void note_exhausted(const Stretch& stretch, Bytes left);
  [[nodiscard]] Stretch exhaustion(const Stretch& run) const;
  void conclude_on_growth(Points& points, const Stretch& run) const;
  void conclude_on_promotion(Points& points) const;

  const JvmFacts& jvm_;
  LiveTrend trend_;
  Size last_left_;
  double allocated_ = 0;

  Clusters exhausted_, refused_;  // refused: a request that did not fit, though the heap was not full
  Bytes exhausted_capacity_, last_full_capacity_, left_when_exhausted_;
  bool last_was_forced_full_ = false;
  Size reclaimed_in_cycle_;
  std::int64_t full_cycles_in_a_row_ = 0;

  WorstShare promoted_{0.1};
  std::optional<Point> never_freed_;
};

}  // namespace gcsmith
