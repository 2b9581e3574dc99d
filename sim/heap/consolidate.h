#pragma once

#include "sim/heap/population.h"

namespace gcsmith {

// Merges the cohorts and layers of a crowded space, so that memory does not grow with the length of a run.
// No byte is freed: the space stays as full as it was.
void consolidate(Space& space, Population& population, const Horizon& horizon);

}  // namespace gcsmith
