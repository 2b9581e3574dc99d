#pragma once

// The rule by which a collector decided something, with its figures. No log shows these.

#include "sim/quantity.h"
#include "sim/vocabulary.h"

namespace gcsmith {

enum class Rule : std::uint8_t {
  eden_full,           // used, capacity
  survivors_overflow,  // survived, capacity, promoted
  promotion_unsafe,    // free in old, usually promoted, used in young
  promotion_feared,    // usually promoted, free in old
  eden_resized,        // share of time in GC, the most that is wanted, size before, size after
  old_occupancy,       // share, limit
  old_filling,         // time until it is full, length of a cycle
  marking_threshold,   // occupancy, threshold
  collection_set,      // predicted time, young regions, old regions, goal
  mixed,               // candidates, their garbage, the share that may be wasted
  not_mixed,           // likewise
  running_out,         // bytes per second, time left, length of a cycle
  heap_use,            // used, capacity
  little_free,         // free, threshold
  tilt,                // survived, share for allocation
  kickoff,             // left, threshold
};
template <>
inline constexpr auto names_of<Rule> = words("eden_full", "survivors_overflow", "promotion_unsafe",
                                             "promotion_feared", "eden_resized", "old_occupancy",
                                             "old_filling", "marking_threshold", "collection_set", "mixed",
                                             "not_mixed", "running_out", "heap_use", "little_free", "tilt",
                                             "kickoff");

struct Reason {
  Rule rule{};
  Quantities figures;
};

using Reasons = std::vector<Reason>;

}  // namespace gcsmith
