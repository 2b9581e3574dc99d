#pragma once

// What a diagnosis finds.

#include <optional>

#include "sim/diagnosis/stretch.h"
#include "sim/jdk.h"
#include "sim/quantity.h"

namespace gcsmith {

enum class Problem : std::uint8_t {
  out_of_memory,
  leak,
  never_collected,
  heap_exhausted,
  metaspace,
  starved_host,
  humongous_churn,
  fragmentation,
  late_marking,
  stalls,
  premature_promotion,
  full_gc_storm,
  explicit_gc,
  gc_locker,
  reference_processing,
  slow_safepoint,
  long_pause,
  high_overhead,
};
// In the order in which they are told.
template <>
inline constexpr auto names_of<Problem> = words("out_of_memory", "leak", "never_collected", "heap_exhausted",
                                                "metaspace", "starved_host", "humongous_churn",
                                                "fragmentation", "late_marking", "stalls",
                                                "premature_promotion", "full_gc_storm", "explicit_gc",
                                                "gc_locker", "reference_processing", "slow_safepoint",
                                                "long_pause", "high_overhead");

// What advice depends on, as far as the events have shown it.
struct JvmFacts {
  CollectorKind collector = CollectorKind::unknown;
  Releases jdks{oldest_jdk, newest_jdk};
  std::vector<std::string> flags;
  Size memory, initial_heap, max_heap;
  Bytes largest_heap, largest_young, largest_metaspace, largest_humongous;
  Size region;
  Count cpus, max_tenuring_threshold;
  bool has_generations = false, has_stalled = false;
  bool is_hotspot = true;  // false for a native image, which takes only the flags that size the heap

  [[nodiscard]] Bytes heap() const { return max_heap ? *max_heap : largest_heap; }
  // "true" or "false" for a switch. Empty if the flag is not known to be set.
  [[nodiscard]] std::string_view flag(std::string_view name) const;
};

struct Point {
  Problem problem = Problem::leak;
  std::string_view variant;  // which of the problem's signs it is
  Stretch stretch;
  Quantities evidence;
  // Worth a mention, since a pause's own note tells of it, but no reason to act.
  bool is_slight = false;
  std::optional<Problem> consequence_of;

  std::int64_t run = 1, other_runs = 0;  // those that have it too, less badly
  JvmFacts jvm;
};

using Points = std::vector<Point>;

// The first that is not slight.
const Point* find_point(const Points& points, Problem problem);

// Adds a point if the stretch has anything in it. Its parts are seconds, and the evidence begins with their
// count, sum and maximum.
void add_timed_point(Points& points, Problem problem, std::string_view variant, const Stretch& stretch,
                     bool is_slight = false, const Quantities& more = {});

}  // namespace gcsmith
