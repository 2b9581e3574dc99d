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

 private:
  struct Pause {
    CollectionKind kind = CollectionKind::unknown;
    Count id;
  };

  Findings& findings_;
  std::array<Pause, 2> last_{};  // old has pauses of its own, between those of young
};

}  // namespace gcsmith
