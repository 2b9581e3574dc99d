#pragma once

// What ZGC reports beside its phases.

#include <array>
#include <string>
#include <variant>

#include "sim/internals.h"
#include "sim/vocabulary.h"

namespace gcsmith::zgc {

inline constexpr Bytes small_page = mebibytes(2);
inline constexpr std::size_t page_kinds = 3;  // small, medium and large
inline constexpr std::size_t young_ages = 15;
inline constexpr std::array<double, 6> utilization_spans{2, 5, 10, 20, 50, 100};  // milliseconds

// The heap at one of the moments of a cycle. From `in_generation` on, the figures are of what is collected.
struct Snapshot {
  Bytes capacity, used;
  Bytes in_generation, freed, compacted, promoted;
  std::int64_t stalled = 0;  // threads
};

struct PageCounts {
  std::int64_t candidates = 0, selected = 0, in_place = 0;
  Bytes size, empty, relocated;
};

struct AgeCounts {
  Bytes size, live;
  std::array<std::int64_t, page_kinds> candidates{}, selected{};
};

// The end of one generation's collection.
struct Report {
  Snapshot mark_start, mark_end, relocate_start, relocate_end;
  Bytes live, used_high, used_low, forwarding;
  std::array<PageCounts, page_kinds> pages{};
  std::array<AgeCounts, young_ages> ages{};
  std::array<double, 3> load{};
  std::array<double, utilization_spans.size()> utilization{};
  std::int64_t workers = 0;
  MetadataMap metaspace;
  ReferenceWork references;
};

struct Workers {
  Generation generation{};
  std::int64_t count = 0;
};

struct ClearsSoftReferences {};

enum class ThresholdReason : std::uint8_t { computed, promote_all, flag };

struct Threshold {
  std::int64_t age = 0;
  ThresholdReason reason{};
};

struct Uncommitted {
  Bytes bytes, capacity;  // the capacity is that after
  Duration time{};
};

struct OutOfMemory {
  std::string thread;
};

// Every second, and at the exit.
struct StatisticsDue {
  Bytes allocated;  // by the application so far, in whole pages
  std::int64_t threads = 0;
  bool is_last = false;
};

// A report is lent for the length of the call.
using Note = std::variant<const Report*, Workers, ClearsSoftReferences, Threshold, Uncommitted, OutOfMemory,
                          StatisticsDue>;

}  // namespace gcsmith::zgc
