#pragma once

// G1's messages at info level.

#include "emitters/records/loose_fields.h"
#include "emitters/unified/patterns.h"

namespace gcsmith::unified {

// In the order of Role, after `unknown`.
inline constexpr auto role_names = words("Normal", "Concurrent Start", "Prepare Mixed", "Mixed");
inline constexpr auto failure_names =
    words(" (Evacuation Failure)", " (Evacuation Failure: Allocation)", " (Evacuation Failure: Pinned)",
          " (Evacuation Failure: Allocation / Pinned)", "");
enum class FailureName : std::uint8_t { unexplained, allocation, pinned, both, none };
inline constexpr Message<Channel::start, "Pause Young ({}) ({})", Word<role_names>, InParentheses>
    young_starts;
inline constexpr Message<Channel::gc, "Pause Young ({}) ({}){} {}M->{}M({}M) {}ms", Word<role_names>,
                         InParentheses, Word<failure_names, FailureName>, Mb, Mb, Mb, Millis>
    young_ends;
// JDK 9 and 10.
inline constexpr auto early_role_names = words("Initial Mark", "Mixed");
inline constexpr Message<Channel::start, "Pause {} ({})", Word<early_role_names, bool>, InParentheses>
    early_young_starts;
inline constexpr Message<Channel::gc, "Pause {} ({}) {}M->{}M({}M) {}ms", Word<early_role_names, bool>,
                         InParentheses, Mb, Mb, Mb, Millis>
    early_young_ends;
inline constexpr Message<Channel::gc, "To-space exhausted"> space_exhausted;
inline constexpr Message<Channel::mmu, "MMU target violated: {}ms ({}ms/{}ms)", Tenths, Tenths, Tenths>
    goal_missed;

// In the order of PhaseKind, from `pre_evacuate`.
inline constexpr auto young_phase_names = words(
    "Pre Evacuate Collection Set", "Merge Heap Roots", "Evacuate Collection Set", "Merge Optional Heap Roots",
    "Evacuate Optional Collection Set", "Post Evacuate Collection Set", "Other");
inline constexpr Message<Channel::phases, "  {}: {}ms", Word<young_phase_names>, Millis1> young_phase;
inline constexpr Message<Channel::phases, "  {}: {}ms", Word<young_phase_names>, Millis2> finer_young_phase;

// Some JDKs count a part twice.
inline constexpr Message<Channel::phases, "  Other: -{}ms", Figure> negative_rest;

inline constexpr auto limited_kinds = words("Eden", "Survivor");
inline constexpr Message<Channel::heap, "{} regions: {}->{}({})", Word<limited_kinds, bool>, Number, Number,
                         Number>
    young_regions;
enum class OldKind : std::uint8_t { old, archive, humongous };
inline constexpr auto old_kinds = words("Old", "Archive", "Humongous");
inline constexpr Message<Channel::heap, "{} regions: {}->{}", Word<old_kinds, OldKind>, Number, Number>
    old_regions;
inline constexpr Message<Channel::heap_trace, " Used: {}K, Waste: {}K", Kb, Kb> region_use;

inline constexpr auto other_tasks = words("full compaction", "marking");
inline constexpr Message<Channel::task, "Using {} workers of {} for {}", Number, Number,
                         Word<other_tasks, bool>>
    using_workers_for;
inline constexpr Message<Channel::task, "Using {} workers of {} to rebuild remembered set", Number, Number>
    rebuilding_workers;
inline constexpr Message<
    Channel::string_table,
    "Cleaned string and symbol table, strings: {} processed, {} removed, symbols: {} processed, {} removed",
    Number, Number, Number, Number>
    tables_cleaned;
inline constexpr auto compactions =
    words("full compaction clearing soft references", "full compaction",
          "maximum full compaction clearing soft references",
          "maximal full compaction clearing soft references", "maximally compacting collection");
inline constexpr Message<Channel::ergo, "Attempting {}", Word<compactions>> attempting;

// Marking. A cycle is on gc, and its phases are on gc+marking.

struct WorkName {
  std::string_view text;
  PhaseKind kind;
  int since = 0;
};
// For each kind, the first that the JDK has. Mark and Preclean are worded as in CMS.
inline constexpr auto g1_works = std::to_array<WorkName>({
    {"Mark Cycle", PhaseKind::cycle, 16},
    {"Cycle", PhaseKind::cycle},
    {"Undo Cycle", PhaseKind::undo_cycle},
    {"Clear Claimed Marks", PhaseKind::clear_claimed_marks},
    {"Scan Root Regions", PhaseKind::scan_root_regions},
    {"Mark From Roots", PhaseKind::mark_from_roots},
    {"Rebuild Remembered Sets and Scrub Regions", PhaseKind::rebuild_and_scrub},
    {"Rebuild Remembered Sets", PhaseKind::rebuild, 11},
    {"Create Live Data", PhaseKind::rebuild},
    {"Complete Cleanup", PhaseKind::free_regions},
    {"Cleanup for Next Mark", PhaseKind::clear_bitmap},
});
inline constexpr auto g1_work_names = [] {
  std::array<std::string_view, g1_works.size()> names{};
  for (std::size_t index = 0; index < names.size(); ++index) names.at(index) = g1_works.at(index).text;
  return names;
}();
inline constexpr Pattern<"Concurrent {}", Word<g1_work_names>> g1_work_starts;
inline constexpr Pattern<"Concurrent {} {}ms", Word<g1_work_names>, Millis> g1_work_ends;
inline constexpr Message<Channel::marking, "Concurrent Mark ({}s)", Uptime> dated_mark_starts;
inline constexpr Message<Channel::marking, "Concurrent Mark ({}s, {}s) {}ms", Uptime, Uptime, Millis>
    dated_mark_ends;
inline constexpr Message<Channel::marking, "Concurrent Mark Abort"> mark_aborted;

inline constexpr Message<Channel::string_dedup, "Concurrent String Deduplication ({}s)", Uptime>
    deduplication_starts;
inline constexpr Message<Channel::string_dedup,
                         "Concurrent String Deduplication {}->{}({}) avg {}% ({}s, {}s) {}ms",
                         RoundedSize<100>, RoundedSize<100>, RoundedSize<100>, Tenths, Uptime, Uptime, Millis>
    deduplication_ends;

}  // namespace gcsmith::unified
