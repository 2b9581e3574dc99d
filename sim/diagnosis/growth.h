#pragma once

// Whether live data keeps growing, and since when.

#include "sim/diagnosis/live_trend.h"

namespace gcsmith {

struct Growth {
  Mark from, until;
  Bytes before, after;
  Bytes per_hour;
  // The application also allocates that much faster, so it may just have more work in hand.
  bool follows_load = false;
};

// Steady growth by a tenth of the capacity that has not stopped, or only because memory is `full_since` then.
std::optional<Growth> find_growth(const LiveTrend& trend, Bytes capacity, std::optional<Duration> full_since);

// What readings have gained where no collection of old has told whether it is alive, if that is much.
std::optional<Growth> find_unexamined_growth(const LiveTrend& trend, Bytes capacity);

}  // namespace gcsmith
