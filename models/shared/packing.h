#pragma once

#include <vector>

#include "sim/heap/space.h"

namespace gcsmith {

// Moves as much of `cohorts` as fits in `room` to `destination`, and returns the bytes moved.
// Large objects move whole or not at all, and small ones fill the gaps, the same share of each cohort.
Bytes pack(std::vector<Cohort>& cohorts, Bytes room, Space& destination);

}  // namespace gcsmith
