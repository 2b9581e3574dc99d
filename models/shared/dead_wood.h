#pragma once

// A compaction leaves the bottom of old where it is, dead objects included, if moving it gains little.
// Each rule returns the length of that dense prefix.

#include <span>

#include "sim/units.h"

namespace gcsmith {

// A stretch of old, in order of address, whose live and dead objects are evenly mixed.
struct Layer {
  Bytes live, dead;
};

// Serial: dead runs stay until one exceeds what is left of the allowance. Source: DeadSpacer.
Bytes prefix_by_dead_runs(std::span<const Layer> layers, Bytes allowance);

// Parallel from JDK 23: regions stay until their dead bytes exceed the allowance.
Bytes prefix_by_regions(std::span<const Layer> layers, Bytes allowance);

// Parallel before that: the prefix that frees the most for each byte copied, within a limit on dead bytes
// that is highest when old is half full. Source: psParallelCompact.cpp (compute_dense_prefix).
Bytes prefix_by_best_yield(std::span<const Layer> layers, Bytes capacity, double least_dead_share);

}  // namespace gcsmith
