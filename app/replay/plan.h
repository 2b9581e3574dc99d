#pragma once

// A scenario as the numbers that Replay.java reads.

#include <string>
#include <vector>

#include "sim/workload/scenario.h"

namespace gcsmith {

struct ReplayPlan {
  std::string bytes;
  std::vector<std::string> left_out;  // the features that cannot be replayed, by name
};

// `overhead` is that of one object on the JVM. Throws InputError for a run that is too long.
ReplayPlan plan_replay(const Scenario& scenario, const ZonedDate& start, std::uint64_t seed, Bytes overhead);

}  // namespace gcsmith
