#pragma once

// The figures by which runs are compared.

#include "app/simulation.h"

namespace gcsmith {

inline constexpr auto outcome_keys =
    words("throughput_percent", "pause_p50_ms", "pause_p99_ms", "pause_max_ms", "pause_count", "full_count",
          "stall_total_ms", "footprint_mb", "heap_after_gc_mb");

struct Outcome {
  std::array<double, outcome_keys.size()> figures{};
  Time out_of_memory_at;
};

Outcome outcome_of(const Scenario& scenario, const RunSettings& settings);

}  // namespace gcsmith
