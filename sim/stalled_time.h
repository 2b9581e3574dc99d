#pragma once

// The time in which a concurrent collector held the application back without a pause.

#include <vector>

#include "sim/events.h"

namespace gcsmith {

// Threads stall side by side, and each reports its own time, so stalls cannot just be added up.
class StalledTime {
 public:
  // Stalls come in order of their ends. Gives the time that no earlier one has covered.
  Duration add(Duration end, Duration length);

 private:
  struct Interval {
    Duration from, until;
  };
  std::vector<Interval> recent_;  // in order, and apart
};

// For how long Shenandoah delayed each thread that it paced, if the note tells of that.
Duration pacing_delay(const Note& note);

}  // namespace gcsmith
