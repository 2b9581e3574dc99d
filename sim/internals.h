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
  ReferenceCounts cleared{}, met{};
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

// Where the time of a G1 pause went. What workers do is given as the mean of them.
struct Evacuation {
  Duration waiting{};  // for the scan of root regions
  Duration roots{}, new_cards{}, remembered_cards{}, copying{}, ending{};
  Duration references{}, failure{}, freeing{};
  std::int64_t new_card_count = 0, remembered_card_count = 0;
  std::int64_t humongous = 0, humongous_freed = 0, failed_regions = 0;
};

struct Internals {
  HeapMap before, after;
  ReferenceWork references;
  Bytes unpromoted_object;  // the first that found no room
  SizingDecision sizing;
  Evacuation evacuation;
};

}  // namespace gcsmith
