#pragma once

// Watches for a collector that falls behind: failed promotions and evacuations, lost races, waiting threads.

#include "sim/diagnosis/pause_signs.h"
#include "sim/diagnosis/point.h"

namespace gcsmith {

class FailureWatch {
 public:
  explicit FailureWatch(const JvmFacts& jvm) : jvm_(jvm) {}

  void on(const Pause& pause);
  // The part of a stall that no other thread's stall has covered.
  void on_stall(const Stretch& stall) { stalls_.add(stall); }
  void on_pacing(const Stretch& delay) { pacing_.add(delay); }

  // No collector keeps up while live data is `filling` the heap, so an earlier start would not have helped
  // there.
  void conclude(Points& points, const Stretch& run, const Stretch& filling) const;

 private:
  // The memory that was free, if the pause failed for want of one piece that was large enough.
  [[nodiscard]] Size free_in_pieces(const Pause& pause) const;
  [[nodiscard]] bool lost_the_race(const Pause& pause) const;

  const JvmFacts& jvm_;
  Clusters fragmented_, overtaken_, without_room_, stalls_, pacing_;
  Bytes most_free_in_pieces_;
  bool last_failed_ = false;
};

}  // namespace gcsmith
