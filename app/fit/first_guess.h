#pragma once

// A workload read straight off the log, for the search to start from.

#include "app/fit/likeness.h"

namespace gcsmith {

// Edges of bins that have about as many collections as they have time.
std::vector<double> bin_edges(const Observation& log);
Workload first_guess(const Observation& observation, const Course& log, GuessedJvm jvm);

}  // namespace gcsmith
