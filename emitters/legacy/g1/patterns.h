#pragma once

// The fragments of G1's log in JDK 7 and 8.

#include "emitters/legacy/patterns.h"

namespace gcsmith::legacy {

// Early JVMs change to the next unit at 10 of it, and later ones at 100. Either pattern reads both.
template <std::int64_t Least>
struct SizesFrom {
  using Whole = SizeOfAtLeast<Least>;
  using Tenth = RoundedSize<Least>;

  static constexpr Pattern<"{}{}->{}({})", Blank, Whole, Whole, Whole> heap_change{};
  static constexpr Pattern<"   [Eden: {}({})->{}({}) Survivors: {}->{} Heap: {}({})->{}({})]", Tenth, Tenth,
                           Tenth, Tenth, Tenth, Tenth, Tenth, Tenth, Tenth, Tenth>
      spaces{};
};

inline constexpr Pattern<"[GC pause"> g1_pause_opens;
// The cause, and then these.
inline constexpr Pattern<" ({})", InParentheses> qualifier;
inline constexpr std::string_view young_qualifier = "young";
inline constexpr std::string_view mixed_qualifier = "mixed";
inline constexpr std::string_view marking_qualifier = "initial-mark";
inline constexpr std::string_view failure_qualifier = "to-space exhausted";

inline constexpr auto g1_marking_names = words("remark", "cleanup");
inline constexpr Pattern<"[GC {}", Word<g1_marking_names, bool>> g1_marking_opens;
inline constexpr Pattern<" "> gap;
inline constexpr auto g1_remark_phase_names = words("Finalize Marking", "GC ref-proc", "Unloading");
inline constexpr std::array g1_remark_phases{PhaseKind::finalize_marking, PhaseKind::weak_references,
                                             PhaseKind::class_unloading};
inline constexpr Pattern<"[{}", Word<g1_remark_phase_names>> g1_phase_opens;

inline constexpr auto g1_work_names = words("root-region-scan", "mark", "cleanup");
inline constexpr std::array g1_works{PhaseKind::scan_root_regions, PhaseKind::mark, PhaseKind::free_regions};
inline constexpr Pattern<"[GC concurrent-{}-start]", Word<g1_work_names>> g1_work_starts;
inline constexpr Pattern<"[GC concurrent-{}-end, {} secs]", Word<g1_work_names>, Seconds7> g1_work_ends;
inline constexpr Pattern<"[GC concurrent-mark-abort]"> mark_aborted;

// The breakdown of a young pause. Each label has its indent.

enum class Task : std::uint8_t { parallel, strings };
inline constexpr auto task_names = words("Parallel Time", "String Dedup Fixup");
inline constexpr Pattern<"   [{}: {} ms, GC Workers: {}]", Word<task_names, Task>, Millis1, Number> task_time;

enum class Moments : std::uint8_t { start, end };
inline constexpr auto moment_names = words("Start", "End");
inline constexpr Pattern<"      [GC Worker {} (ms): Min: {}, Avg: {}, Max: {}, Diff: {}]",
                         Word<moment_names, Moments>, Tenths, Tenths, Tenths, Tenths>
    worker_moments;
inline constexpr Pattern<"      [GC Worker {} (ms):  {}]", Word<moment_names, Moments>, Tenths> worker_moment;

enum class Share : std::uint8_t {
  roots,
  update,
  scan,
  code_roots,
  copy,
  termination,
  other,
  total,
  queue,
  table,
  code_marking,
  filtering
};
inline constexpr auto share_names =
    words("Ext Root Scanning", "Update RS", "Scan RS", "Code Root Scanning", "Object Copy", "Termination",
          "GC Worker Other", "GC Worker Total", "Queue Fixup", "Table Fixup", "Code Root Marking",
          "SATB Filtering");
inline constexpr Pattern<"      [{} (ms): Min: {}, Avg: {}, Max: {}, Diff: {}, Sum: {}]",
                         Word<share_names, Share>, Tenths, Tenths, Tenths, Tenths, Tenths>
    worker_times;
inline constexpr Pattern<"      [{} (ms):  {}]", Word<share_names, Share>, Tenths> worker_time;

enum class Tally : std::uint8_t { buffers, attempts };
inline constexpr auto tally_names = words("Processed Buffers", "Termination Attempts");
inline constexpr Pattern<"         [{}: Min: {}, Avg: {}, Max: {}, Diff: {}, Sum: {}]",
                         Word<tally_names, Tally>, Number, Tenths, Number, Number, Number>
    worker_counts;
inline constexpr Pattern<"         [{}:  {}]", Word<tally_names, Tally>, Number> worker_count;

enum class Chore : std::uint8_t {
  waiting,
  code_fixup,
  code_migration,
  code_purge,
  clear_cards,
  other,
  failure,
  choose,
  referring,
  enqueue,
  redirty,
  register_humongous,
  reclaim_humongous,
  free
};
inline constexpr auto chore_names =
    words("[Root Region Scan Waiting", "[Code Root Fixup", "[Code Root Migration", "[Code Root Purge",
          "[Clear CT", "[Other", "   [Evacuation Failure", "   [Choose CSet", "   [Ref Proc", "   [Ref Enq",
          "   [Redirty Cards", "   [Humongous Register", "   [Humongous Reclaim", "   [Free CSet");
inline constexpr Pattern<"   {}: {} ms]", Word<chore_names, Chore>, Tenths> chore_time;

}  // namespace gcsmith::legacy
