#pragma once

// How far a simulation is from the log, and which way to move its numbers.

#include "app/fit/observation.h"
#include "app/fit/workload.h"

namespace gcsmith {

// A run, spread over the bins that the log set.
struct Course {
  Course() = default;
  Course(const Observation& observation, const std::vector<double>& edges)
      : whole(observation.whole()), bins(observation.between(edges)), stalled(observation.stalled) {}

  // The bins that lie in that span of time.
  [[nodiscard]] Span during(double from, double to) const;

  Span whole;
  std::vector<Span> bins;
  double stalled = 0;
};

// Without the pauses' length, which the host's speed settles by itself.
double distance(const Course& log, const Course& simulation, Bytes heap);

// Moves each number by what its own gauge is off. `step` is from 0 to 1.
void correct(Workload& workload, const Course& log, const Course& simulation, double step);

}  // namespace gcsmith
