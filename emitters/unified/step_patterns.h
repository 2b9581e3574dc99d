#pragma once

// The steps of a pause, which gc+phases and gc+ref print at debug level.

#include "emitters/records/loose_fields.h"
#include "emitters/unified/patterns.h"

namespace gcsmith::unified {

// Steps with a line for their start and one for their end.
inline constexpr auto step_names = words(
    "Scavenge", "Par Mark", "Finalize Marking", "Reference Processing", "Weak Processing", "Class Unloading",
    "ClassLoaderData", "ProtectionDomainCacheTable", "ResolvedMethodTable", "Trigger cleanups",
    "G1 Complete Cleaning", "Purge Unlinked NMethods", "Unregister NMethods", "Free Code Blobs",
    "Purge Class Loader Data", "Flush Task Caches", "Update Remembered Set Tracking Before Rebuild",
    "Select For Rebuild and Reclaim Empty Regions", "Reclaim Empty Regions", "Purge Metaspace",
    "Report Object Count", "Update Remembered Set Tracking After Rebuild", "Finalize Concurrent Mark Cleanup",
    "Phase 1: Reference Processing", "Phase 1: Flush Mark Stats Cache", "Phase 1: Weak Processing",
    "Phase 1: Class Unloading and Cleanup", "Phase 2: Determine work lists",
    "Phase 2: Prepare parallel compaction");
inline constexpr Message<Channel::phases_start_debug, "{}", Word<step_names>> step_starts;
inline constexpr Message<Channel::phases_debug, "{} {}ms", Word<step_names>, Millis> step_ends;

// The rows of an outline, on gc+phases or gc+phases+ref. Each label has its indent and padding in it.
inline constexpr std::string_view minimum_label = " Min: ";
inline constexpr std::string_view skipped_label = " skipped";
inline constexpr Pattern<"    {}: {}ms", TextUpTo<':'>, Figure> outline_time;
inline constexpr Pattern<"{} Min: {}, Avg: {}, Max: {}, Diff: {}, Sum: {}, Workers: {}",
                         TextBefore<minimum_label>, Figure, Figure, Figure, Figure, Figure, Number>
    outline_workers;
inline constexpr Pattern<"{} skipped", TextBefore<skipped_label>> outline_skipped;

inline constexpr auto reference_phases =
    words("Reference Processing", "  Reconsider SoftReferences", "  Notify Soft/WeakReferences",
          "  Notify and keep alive finalizable", "  Notify PhantomReferences");
inline constexpr Message<Channel::phases_ref_debug, "{}: {}ms", Word<reference_phases>, Tenths>
    reference_phase;
inline constexpr auto reference_kinds = words("Soft", "Weak", "Final", "Phantom");
using ReferenceWord = Word<reference_kinds>;
inline constexpr Message<Channel::phases_ref_debug, "{}{}Reference:", Indent, ReferenceWord> reference_title;
inline constexpr auto reference_fates = words("Discovered", "Cleared");
inline constexpr Message<Channel::phases_ref_debug, "{}{}: {}", Indent, Word<reference_fates, bool>, Number>
    reference_count;
inline constexpr Message<Channel::phases_ref_debug,
                         "{}{}Reference Discovered: {}, Dropped: {}, Processed: {}", Indent, ReferenceWord,
                         Number, Number, Number>
    reference_counts;

inline constexpr Message<Channel::ref_debug,
                         "Skipped phase{} of Reference Processing due to unavailable references", Number>
    early_phase_skipped;
inline constexpr auto skipped_phases =
    words("phase 1", "phase 2", "phase 3", "phase 4", "SoftWeakFinalRefsPhase", "KeepAliveFinalRefsPhase",
          "PhantomRefsPhase");
inline constexpr Message<Channel::ref_debug, "Skipped {} of Reference Processing: no references",
                         Word<skipped_phases>>
    phase_skipped;
inline constexpr Message<Channel::ref_start_debug, "Preclean {}References", ReferenceWord> preclean_starts;
inline constexpr Message<Channel::ref_debug, "Preclean {}References {}ms", ReferenceWord, Millis>
    preclean_ends;

}  // namespace gcsmith::unified
