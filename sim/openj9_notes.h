#pragma once

// OpenJ9's verbose log is a stanza for each thing that happens, so its model tells of each one.

#include <variant>

#include "sim/internals.h"
#include "sim/vocabulary.h"

namespace gcsmith::openj9 {

enum class Policy : std::uint8_t { gencon, optthruput, optavgpause };
inline constexpr auto policy_names = words("gencon", "optthruput", "optavgpause");

struct Area {
  Bytes free, total;

  friend Area operator+(const Area& a, const Area& b) { return {a.free + b.free, a.total + b.total}; }
};

struct Memory {
  Area allocate, survivor, small_objects, large_objects;
  std::int64_t remembered = 0;
  std::optional<Bytes> dark,
      fragmented;  // free memory in pieces too small for any use, and for the usual objects
};

struct AllocationFailure {
  Bytes request;
  bool is_in_tenure = false;
};

enum class Source : std::uint8_t { nursery, small_object_area, large_object_area, none };

struct AllocationEnd {
  Bytes request;
  Source source{};
};

enum class Request : std::uint8_t { explicit_gc, dump, idle };

struct SystemStart {
  Request reason{};
};

struct SystemEnd {};

struct CycleEdge {
  bool is_global = false, ends = false;
};

struct IncrementStart {
  bool is_global = false;
  Memory memory;
  Bytes in_buffers, outside_buffers;  // allocated since the last one
};

struct IncrementEnd {
  bool is_global = false;
  Memory memory;
  Duration time{}, user{}, system{};
  std::int64_t threads = 0;
  ReferenceCounts enqueued{};
};

struct Amount {
  std::int64_t objects = 0;
  Bytes bytes;
};

// With those of the JVM's own objects.
struct References {
  ReferenceCounts met{}, cleared{};
  std::int64_t locks = 0, soft_age_limit = 0;
};

struct Scavenge {
  Duration time{};
  bool is_last = true, is_aborted = false;
  std::uint32_t tenure_mask = 0;
  std::int64_t tilt = 0;
  Amount flipped, tenured, not_flipped, not_tenured;
  Bytes discarded, discarded_in_tenure, tenure_growth;
  References references;
};

struct Operation {
  PhaseKind kind{};
  Duration time{};
  Amount amount;
  std::int64_t count = 0, of = 0;  // cards; or unloaded classes and loaders
  References references;
};

enum class CompactionReason : std::uint8_t {
  allocation,
  aggressive,
  asked_for,
  little_free,
  always,
  aborted_scavenge,
  micro_fragmentation,
  idle
};

struct Compaction {
  Duration time{};
  Amount moved;
  CompactionReason reason{};
};

struct CompactionStart {
  Memory memory;
};

struct HeapFixup {
  Duration time{};
};

enum class ResizeReason : std::uint8_t {
  scavenging_too_long,
  scavenging_too_little,
  too_full,
  collecting_too_long,
  request,
  too_empty,
  large_request,
  large_area_unused,
  small_area_too_full,
  idle,
};

struct Resize {
  ResizeReason reason{};
  Bytes amount;
  Duration time{};
};

enum class PercolateReason : std::uint8_t {
  no_tenure_space,
  failed_tenure,
  critical_region,
  aborted,
  mark_exhausted
};

struct Percolate {
  PercolateReason reason{};
};

struct Kickoff {
  Bytes target, threshold, remaining, tenure_free, nursery_free;
};

struct ConcurrentStart {
  bool is_global = false;
};

enum class TraceMoment : std::uint8_t { ended, final_collection, after_final_collection, halted };

struct Trace {
  TraceMoment moment{};
  Duration time{};
  Bytes target, by_application, by_helpers, cleaning_threshold;
  std::int64_t cards = 0;
  bool is_complete = false;
};

struct ExcessiveGc {
  bool is_fatal = false;
};

using Note = std::variant<AllocationFailure, AllocationEnd, SystemStart, SystemEnd, CycleEdge, IncrementStart,
                          IncrementEnd, Scavenge, Operation, CompactionStart, Compaction, HeapFixup, Resize,
                          Percolate, Kickoff, ConcurrentStart, Trace, ExcessiveGc>;

}  // namespace gcsmith::openj9
