#pragma once

// Spends the time of G1's pauses, and notes where it went.

#include "models/g1/predictions.h"

namespace gcsmith::g1 {

// The cards that a pause has to scan.
struct Cards {
  double fresh = 0, refined = 0;
};

struct OldRegions {
  std::int64_t count = 0;
  Bytes marked;
  double optional_share = 0;
};

class PauseTimer {
 public:
  PauseTimer(Vm& vm, JavaFlags& flags, double pause_goal);

  // Refinement threads work off what the pause would have no time for, and leave it in remembered sets.
  Cards collect_cards(Bytes old_used, std::int64_t workers);
  void prepare(Collection& pause);
  PauseTimes evacuate(Collection& pause, const Evacuated& done, const Cards& cards, const RegionMap& before,
                      const OldRegions& old);
  // The last phase is whatever the others have left unexplained.
  void close(Collection& pause);

  void remark(Collection& pause, const Work& marked, bool unloads_classes, std::int64_t workers);
  void clean_up(std::int64_t regions, std::int64_t workers);

 private:
  void run(Collection& pause, PhaseKind kind, const Cost& cost);

  Vm& vm_;
  int jdk_;
  double card_budget_;  // in nanoseconds
  Duration last_pause_{};
};

}  // namespace gcsmith::g1
