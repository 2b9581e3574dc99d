#pragma once

// What must hold in a log of G1: regions add up, and mixed pauses follow marking.

#include "sim/events.h"
#include "validators/check/findings.h"

namespace gcsmith {

class G1Rules {
 public:
  explicit G1Rules(Findings& findings) : findings_(findings) {}

  void start(const JvmStart& start);
  // What follows need not carry on from what came before.
  void forget() { previous_ = {}; }
  // Whether the log so far shows itself to be G1's.
  bool applies_to(const Collection& collection);
  void check(const Collection& pause);

 private:
  // What the last pauses allow next.
  enum class Stage : std::uint8_t { unknown, young_only, marking, marked, cleaned };
  struct Previous {
    Stage stage = Stage::unknown;
    RegionCounts regions;
    bool may_retain = true;  // regions that a pause failed to evacuate may be taken by any later one
  };

  void check_order(const Collection& pause);
  void check_counts(const Collection& pause);
  void check_sizes(const Collection& pause);

  Findings& findings_;
  bool is_g1_ = false;
  Size region_;
  Previous previous_;
};

}  // namespace gcsmith
