#pragma once

// What the director knows of one generation's collections. Source: zStat.cpp.

#include "models/shared/averages.h"
#include "sim/units.h"

namespace gcsmith::zgc {

// So many deviations are exceeded once in a thousand times.
inline constexpr double rarely = 3.290527;

struct History {
  static constexpr double weight = 0.7;
  static constexpr std::int64_t warmups_needed = 3;

  [[nodiscard]] bool is_warm() const { return warmups >= warmups_needed; }
  [[nodiscard]] bool has_times() const { return warmups > 0; }
  // Seconds, cautiously.
  [[nodiscard]] double time_with(double threads) const {
    return serial.above(rarely) + parallel.above(rarely) / threads;
  }

  DecayingAverage serial{weight}, parallel{weight}, reclaimed{weight};
  std::int64_t warmups = 0, workers = 1, collections_at_start = 0;
  Duration ended{};
  Bytes live, heap_used_after;
};

}  // namespace gcsmith::zgc
