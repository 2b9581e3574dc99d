#pragma once

// A collector's workings in one collection, which only diagnostic flags print. They are not part of the
// event format.

#include <array>
#include <optional>

#include "sim/heap_map.h"

namespace gcsmith {

// By soft, weak, final and phantom.
using ReferenceCounts = std::array<std::int64_t, 4>;

struct ReferenceWork {
  Duration at{};  // an uptime
  ReferenceCounts cleared{};
};

// The size that Parallel's policy gave eden, or the free part of old.
struct SizingStep {
  Bytes previous, wanted, limit, chosen;
  Bytes current, maximum, average_live;
  Bytes all_live, all_free;
  double young_cost = 0, full_cost = 0, throughput_goal = 0;
  std::optional<std::int64_t> exceeded_time_limit;  // in percent
};

struct SurvivorSizing {
  double padded_survived = 0, padded_promoted = 0;
};

struct SurvivorMove {
  Bytes from_before, to_before;
};

struct SizingDecision {
  bool copied = false, overflowed = false;  // by a young collection that did not fail
  bool adapted = false;                     // the rest holds only if so
  std::optional<SurvivorSizing> survivors;
  std::optional<SizingStep> eden, old;
  std::optional<SurvivorMove> moved;
};

struct Internals {
  HeapMap before, after;
  ReferenceWork references;
  Bytes unpromoted_object;  // the first that found no room
  SizingDecision sizing;
};

}  // namespace gcsmith
