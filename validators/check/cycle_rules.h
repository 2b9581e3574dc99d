#pragma once

// The pauses of one cycle of ZGC or Shenandoah come in their order, under one id.

#include "sim/events.h"
#include "validators/check/findings.h"

namespace gcsmith {

class CycleRules {
 public:
  explicit CycleRules(Findings& findings) : findings_(findings) {}

  void forget() { last_ = {}; }
  void check(const Collection& pause);
  void take(const ConcurrentWork& work) {
    prepares_concurrently_ |= work.kind == PhaseKind::prepare_update_refs;
  }

 private:
  struct Pause {
    CollectionKind kind = CollectionKind::unknown;
    Count id;
  };

  Findings& findings_;
  std::array<Pause, 2> last_{};         // old has pauses of its own, between those of young
  bool prepares_concurrently_ = false;  // Shenandoah then has no pause before it updates references
};

}  // namespace gcsmith
