#pragma once

// The wordings of G1 that both HotSpot dialects have.

#include "emitters/records/loose_fields.h"
#include "emitters/records/pattern.h"
#include "sim/notes.h"

namespace gcsmith::hotspot {

using namespace field;

// In the order of RegionKind, and then the closed archive.
inline constexpr auto region_names = words("FREE", "EDEN", "SURV", "OLD", "HUMS", "HUMC", "OARC", "CARC");
// In the order of RegionAction, and then what follows a commit.
inline constexpr auto region_actions = words("ALLOC", "RETIRE", "REUSE", "CSET", "EVAC-FAILURE", "CLEANUP",
                                             "POST-COMPACTION", "COMMIT", "UNCOMMIT", "ACTIVE");
inline constexpr auto occasions =
    words("end of GC", "concurrent humongous allocation", "end of Full GC", "Revise IHOP");
using OccasionWord = Word<occasions, note::Occasion>;

// The table of region liveness

inline constexpr auto survey_names = words("Post-Marking", "Post-Sorting", "Post-Cleanup");
inline constexpr Pattern<"### PHASE {} @ {}", Word<survey_names>, Uptime> survey_title;
inline constexpr Pattern<"### HEAP  reserved: {}-{}  region-size: {}", Pointer, Pointer, ByteCount<>>
    survey_heap;
inline constexpr Pattern<"###"> survey_gap;
inline constexpr Pattern<"###   type                         address-range       used{}", Rest>
    survey_columns;
inline constexpr Pattern<"###                                                 (bytes){}", Rest> survey_units;
inline constexpr Pattern<"###   {}{}{}-{}", Word<region_names>, Indent, Pointer, Pointer> survey_row;
inline constexpr Pattern<"{}", Figure> survey_cell;
inline constexpr auto survey_words = words("-", "UNTRA", "UPDAT", "CMPLT");
inline constexpr Pattern<"{}{}", Indent, Word<survey_words>> survey_word;
inline constexpr Pattern<"### SUMMARY  capacity: {} MB", Hundredths> survey_sum;
inline constexpr auto survey_shares = words("used", "prev-live", "next-live", "live");
inline constexpr Pattern<"  {}: {} MB / {} %", Word<survey_shares>, Hundredths, Hundredths> survey_share;
inline constexpr Pattern<"  remset: {} MB  code-roots: {} MB", Hundredths, Hundredths> survey_sum_ends;

}  // namespace gcsmith::hotspot
