#pragma once

// What the diagnostic print flags add to the log up to JDK 8.

#include "emitters/hotspot_patterns.h"
#include "emitters/sizing_patterns.h"

namespace gcsmith::legacy {

using namespace field;

// PrintReferenceGC

inline constexpr auto reference_names = words("Soft", "Weak", "Final", "Phantom");
inline constexpr Pattern<"[{}Reference, {} refs, {} secs]", Word<reference_names>, Number, Seconds7>
    references;
// Some updates count cleaners apart.
inline constexpr Pattern<"[PhantomReference, {} refs, {} refs, {} secs]", Number, Number, Seconds7>
    phantoms_and_cleaners;
inline constexpr Pattern<"[JNI Weak Reference, {} secs]", Seconds7> jni_references;
inline constexpr Pattern<"[Preclean {}References, {} secs]", Word<reference_names>, Seconds7>
    preclean_references;

// PrintPromotionFailure, in words

inline constexpr Pattern<"{}(promotion failure size = {}) ", Blank, Number> failure_size;
inline constexpr Pattern<"{}({}: promotion failure size = {}) ", Blank, Number, Number>
    failure_size_of_worker;

// PrintJNIGCStalls

inline constexpr Pattern<"Setting _needs_gc. Thread \"{}\" {} locked.", TextUpTo<'"'>, Number> jni_defers_gc;
inline constexpr Pattern<"Allocation failed. Thread \"{}\" is stalled by JNI critical section, {} locked.",
                         TextUpTo<'"'>, Number>
    jni_stall;
inline constexpr Pattern<"Thread \"{}\" is performing GC after exiting critical section, {} locked",
                         TextUpTo<'"'>, Number>
    jni_exit;

// PrintFLSStatistics, in words

inline constexpr auto free_list_moments = words("Before", "After");
inline constexpr Pattern<"{} GC:", Word<free_list_moments, bool>> free_lists_title;
inline constexpr auto free_list_names = words("BinaryTreeDictionary", "IndexedFreeLists");
inline constexpr Pattern<"Statistics for {}:", Word<free_list_names, bool>> free_list_title;
inline constexpr auto rules =
    words("------------------------------------", "--------------------------------");
inline constexpr Pattern<"{}", Word<rules, bool>> free_list_rule;
enum class FreeListFigure : std::uint8_t { total, largest, count, average, height };
inline constexpr auto free_list_figures =
    words("Total Free Space", "Max   Chunk Size", "Number of Blocks", "Av.  Block  Size", "Tree      Height");
inline constexpr Pattern<"{}: {}", Word<free_list_figures, FreeListFigure>, Number> free_list_figure;
inline constexpr Pattern<" free={} frag={}", Number, TenThousandths> fragmentation;
inline constexpr Pattern<"CMS: Large Block: {}; Proximity: {} -> {}", Pointer, Pointer, Pointer>
    large_block_proximity;
inline constexpr Pattern<"CMS: Large block {}", Pointer> large_block;

// PrintAdaptiveSizePolicy

using namespace sizing;

inline constexpr auto truth_words = words("false", "true");
inline constexpr Pattern<"AdaptiveSizePolicy::update_averages:  survived: {}  promoted: {}  overflow: {}",
                         Exact, Exact, Word<truth_words, bool>>
    sizing_averages;
inline constexpr Pattern<"AdaptiveSizeStart: {} collection: {} ", Uptime, Number> sizing_starts;
inline constexpr Pattern<
    "  avg_survived_padded_avg: {}  avg_promoted_padded_avg: {}  avg_pretenured_padded_avg: {}  "
    "tenuring_thresh: {}  target_size: {}",
    Millionths, Millionths, Millionths, Number, Exact>
    survivor_sizing;
inline constexpr Pattern<
    "PSAdaptiveSizePolicy::compute_{}: costs minor_time: {} major_cost: {} mutator_cost: {} throughput_goal: "
    "{}",
    FunctionWord, Millionths, Millionths, Millionths, Millionths>
    sizing_costs;
inline constexpr Pattern<" live_space: {} free_space: {} old_{}_size: {} desired_{}_size: {}", Exact, Exact,
                         IsOldSubject, Exact, IsOldSubject, Exact>
    sizing_result;
inline constexpr Pattern<"AdaptiveSizePolicy::{} generation size: collection: {} ({}) -> ({}) ",
                         Word<resized_names, bool>, Number, Exact, Exact>
    generation_resized;
inline constexpr Pattern<"AdaptiveSizePolicy::survivor space sizes: collection: {} ({}, {}) -> ({}, {}) ",
                         Number, Exact, Exact, Exact, Exact>
    survivors_resized;

// The same before JDK 8, where one function sizes both generations

inline constexpr Pattern<
    "AdaptiveSizePolicy::compute_survivor_space_size_and_thresh:  survived: {}  promoted: {}  overflow: {}",
    Exact, Exact, Word<truth_words, bool>>
    early_sizing_averages;
inline constexpr Pattern<
    "PSAdaptiveSizePolicy::compute_generation_free_space limits: desired_promo_size: {} promo_limit: {} "
    "free_in_old_gen: {} max_old_gen_size: {} avg_old_live: {}",
    Exact, Exact, Exact, Exact, Exact>
    early_old_limits;
inline constexpr Pattern<
    "AdaptiveSizePolicy::compute_generation_free_space limits: desired_eden_size: {} old_eden_size: {} "
    "eden_limit: {} cur_eden: {} max_eden_size: {} avg_young_live: {}",
    Exact, Exact, Exact, Exact, Exact, Exact>
    early_eden_limits;
inline constexpr Pattern<
    "AdaptiveSizePolicy::compute_generation_free_space: gc time limit gc_cost: {}  GCTimeLimit: {}",
    Millionths, Number>
    early_time_limit;
inline constexpr Pattern<
    " live_space: {} free_space: {} old_promo_size: {} old_eden_size: {} desired_promo_size: {} "
    "desired_eden_size: {}",
    Exact, Exact, Exact, Exact, Exact, Exact>
    early_sizing_result;

}  // namespace gcsmith::legacy
