#pragma once

// What Shenandoah reports beside its phases.

#include <variant>

#include "sim/internals.h"
#include "sim/vocabulary.h"

namespace gcsmith::shenandoah {

enum class Reason : std::uint8_t {
  little_free,
  learning,
  average_rate,
  spike,
  allocated,
  interval,
  at_once,
  metadata,
  allocation_failure,
  resume_marking,
  resume_filling,
  request,
  old_growth,
  expedite_mixed,
};

// Why a cycle starts. The reason tells which figures count.
struct Trigger {
  Reason reason{};
  Bytes size, limit;
  std::int64_t count = 0, of = 0;
  double milliseconds = 0, bytes_per_second = 0, deviations = 0;
  Bytes spike, penalty;
  Cause cause{};
};

struct FreeSet {
  Bytes free, contiguous, trash, reserve, old_reserve;
};

enum class PacedPhase : std::uint8_t { mark, evacuation, update_refs, idle, reset, preclean };

struct Pacing {
  PacedPhase phase{};
  Bytes work, free, untaxed;
  double tax = 0;
};

struct Limits {
  Bytes target_free, free, most_live, least_garbage;
};

struct EvacuationPlan {
  Bytes young, promoted, old;
};

struct Garbage {
  Bytes total, immediate, chosen;
  std::int64_t immediate_regions = 0, chosen_regions = 0;
  EvacuationPlan plan;  // with generations
};

struct ClearsSoftReferences {};

// How far a pause has helped.
struct Progress {
  Bytes free, free_needed, freed;
};

struct AllocationFailure {
  Bytes size;
  bool is_buffer = false, is_for_evacuation = false;
};

struct Upgrade {
  bool is_for_want_of_progress = false;
};

struct ReserveReleased {
  Bytes young, old;
};

enum class Outcome : std::uint8_t {
  concurrent,
  abbreviated,
  cancelled,
  degenerated,
  full,
  old_marked,
  old_preempted,
  old_filled
};

struct HeapUse {
  Bytes used, capacity, available;
};

// The JVM reports one figure for the heap, or one for each generation.
struct UseAtEnd {
  Outcome outcome{};
  bool starts_old = false;
  HeapUse young, old;
  double collector_share = 0, application_share = 0;  // of the CPUs, since the last report
  Duration period{};
};

struct CycleEnd {
  Outcome outcome{};
  Cause cause{};
  bool was_upgraded = false, was_mixed = false;
  bool goes_on = false;            // with the marking of old
  std::array<Bytes, 16> census{};  // what was alive, by age
  Duration paced{};
  Duration marking{}, evacuating{}, updating{};  // inside a degenerated pause
  std::int64_t threads = 0;
  const MetaspaceMap* metaspace_before = nullptr;  // both lent for the length of the call
  const MetaspaceMap* metaspace_after = nullptr;
};

// The rest are of the generational mode.

struct CycleStart {};

struct Cohort {
  std::int64_t age = 0;
  Bytes before, now;
  bool is_threshold = false;
};

struct Threshold {
  std::int64_t age = 0, lowest = 0, highest = 0;
};

struct PromotionInPlace {
  std::int64_t humongous = 0, regular = 0;
  Bytes used;
};

struct Mixed {
  std::int64_t regions = 0;
  Bytes live, garbage;
};

struct FailedPromotion {
  Bytes size, old_capacity, old_used;
  std::int64_t free_regions = 0;
};

struct Transfer {
  std::int64_t regions = 0;  // to old; below zero, to young
  Bytes capacity;            // of the generation that gains
};

enum class Occasion : std::uint8_t { concurrent, degenerated, full, old_mark };

struct Balance {
  Occasion occasion{};
  std::int64_t regions = 0;
  Bytes old_available, young_available;
};

struct OldGarbage {
  Bytes collectable, immediate;
  std::int64_t candidates = 0, immediate_regions = 0, others = 0;
};

struct Preemption {};

using Note = std::variant<Trigger, FreeSet, Pacing, Limits, Garbage, ReferenceWork, ClearsSoftReferences,
                          Progress, AllocationFailure, Upgrade, ReserveReleased, UseAtEnd, CycleEnd,
                          CycleStart, Cohort, Threshold, PromotionInPlace, Mixed, FailedPromotion, Transfer,
                          Balance, OldGarbage, Preemption>;

}  // namespace gcsmith::shenandoah
