#pragma once

// A collector's decisions with their figures, which only diagnostic flags print. They are not part of the
// event format. Times are in milliseconds, as the collector reckons them.

#include <variant>
#include <vector>

#include "sim/heap_map.h"
#include "sim/openj9_notes.h"
#include "sim/shenandoah_notes.h"
#include "sim/vocabulary.h"
#include "sim/zgc_notes.h"

namespace gcsmith {

enum class RegionKind : std::uint8_t { free, eden, survivor, old, humongous, continued, archive };

namespace note {

enum class ResizeReason : std::uint8_t {
  start,
  copy_failed,
  allocation_failed,
  humongous_failed,
  overhead,
  too_full,
  too_empty
};

struct Resize {
  ResizeReason reason{};
  Bytes request, change, capacity;  // the capacity is that before
  Bytes occupancy, live, desired;   // for too_full and too_empty
  Bytes uncommitted;
  double percent = 0, threshold = 0, scale = 1;
};

// The share of time spent in pauses, from which the heap grows.
struct PauseShares {
  double last = 0, recent = 0, threshold = 0, goal = 0;
  bool is_fully_expanded = false;
  Bytes growth;
};

enum class Occasion : std::uint8_t { end_of_pause, humongous_allocation, end_of_full, second_look };

struct OccupancyAboveThreshold {
  bool requests_cycle = false;
  Occasion occasion{};
  Bytes occupancy, request, threshold, capacity;
};

struct CycleRequest {
  Cause cause{};
};

struct CycleStart {};

enum class ChoiceEnd : std::uint8_t { none, no_more, maximum, minimum, too_slow, little_to_gain };

struct CollectionSet {
  std::int64_t cards = 0, eden = 0, survivors = 0, old = 0, fewest_old = 0, most_old = 0, candidates = 0;
  std::int64_t optional = 0;  // taken with the last fifth of the time, in a round of their own
  double optional_time = 0;
  std::int64_t expensive = 0;  // taken although no time was left
  double goal = 0, base_time = 0, young_time = 0, old_time = 0, next_region_time = 0;
  ChoiceEnd end{};
  Bytes reclaimable;
  double reclaimable_percent = 0, waste_percent = 0;
};

enum class MixedMoment : std::uint8_t { after_marking, before_first, before_next };

struct MixedDecision {
  MixedMoment moment{};
  bool is_mixed = false;
  std::int64_t candidates = 0;
  Bytes reclaimable;
  double reclaimable_percent = 0, waste_percent = 0;
};

struct Pruning {
  std::int64_t pruned = 0, candidates = 0;
  Bytes wasted, allowed;
};

struct MarkingThreshold {
  Bytes threshold, capacity, target, occupancy, allocated, young;
  double period = 0, marking_time = 0, predicted_marking_time = 0, predicted_bytes_per_second = 0;
  bool is_adaptive = false, is_predicting = false;
};

struct PreventivePause {
  std::int64_t eden = 0, survivors = 0, old = 0, for_eden = 0, for_survivors = 0, for_old = 0;
  std::int64_t needed = 0, free = 0, request = 0;
};

// The last resorts of an allocation. Every log with gc+ergo has these.
enum class Compaction : std::uint8_t { plain, maximal, for_want_of_regions };

// Pauses took more of the last interval than the goal allows. Every log with gc+mmu has these.
struct GoalMissed {
  double paused = 0, goal = 0, interval = 0;
};

struct Humongous {
  std::int64_t region = 0;
  Address bottom = 0;
  Bytes size;
  bool is_dead = false;
};

enum class RegionAction : std::uint8_t {
  allocate,
  retire,
  reuse,
  collect,
  fail,
  clean_up,
  compact,
  commit,
  uncommit
};

struct RegionChange {
  RegionAction action{};
  RegionKind kind{};
  Address bottom = 0;
  Bytes used;
  bool is_alone = false;  // a humongous object of one region
};

struct RegionLiveness {
  RegionKind kind{};
  Address bottom = 0;
  Bytes used, live_before, live, used_at_marking;
  double efficiency = 0;  // bytes to reclaim for each millisecond; only candidates have one
};

enum class Survey : std::uint8_t { around_pause, after_marking, after_sorting };

struct Liveness {
  Survey survey{};
  std::vector<RegionLiveness> regions;
};

struct Deduplication {
  std::int64_t strings = 0, duplicates = 0;
  Bytes inspected, saved;
  Duration time{};
};

// A thread waited for JNI critical sections until it gave its allocation up, however much of the heap was
// garbage. Only readers give it.
struct LockerRetriesExhausted {
  Bytes request;
};

using Any = std::variant<Resize, PauseShares, OccupancyAboveThreshold, CycleRequest, CycleStart,
                         CollectionSet, MixedDecision, Pruning, MarkingThreshold, PreventivePause, Compaction,
                         GoalMissed, Humongous, RegionChange, Liveness, Deduplication, LockerRetriesExhausted,
                         zgc::Note, shenandoah::Note, openj9::Note>;

}  // namespace note

// The notes that some log prints. The rest are not worked out.
struct WantedNotes {
  bool decisions = false, regions = false, liveness = false, region_table = false, free_set = false;
};

}  // namespace gcsmith
