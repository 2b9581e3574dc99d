#pragma once

// How Parallel words its choice of sizes, in both dialects.

#include "emitters/records/pattern.h"
#include "sim/vocabulary.h"

namespace gcsmith::sizing {

using namespace field;

inline constexpr Pattern<"AdaptiveSizeStop: collection: {} ", Number> sizing_stops;
inline constexpr Pattern<
    "PSAdaptiveSizePolicy::compute_eden_space_size limits: desired_eden_size: {} old_eden_size: {} "
    "eden_limit: {} cur_eden: {} max_eden_size: {} avg_young_live: {}",
    Exact, Exact, Exact, Exact, Exact, Exact>
    eden_limits;
inline constexpr Pattern<
    "PSAdaptiveSizePolicy::compute_old_gen_free_space limits: desired_promo_size: {} promo_limit: {} "
    "free_in_old_gen: {} max_old_gen_size: {} avg_old_live: {}",
    Exact, Exact, Exact, Exact, Exact>
    old_limits;
enum class SizingFunction : std::uint8_t { eden, old, both };
inline constexpr auto sizing_functions =
    words("eden_space_size", "old_gen_free_space", "generation_free_space");
inline constexpr auto sizing_subjects = words("eden", "promo");
using FunctionWord = Word<sizing_functions, SizingFunction>;
inline constexpr auto resized_names = words("old", "perm");
using IsOldSubject = Word<sizing_subjects, bool>;
inline constexpr Pattern<"PSAdaptiveSizePolicy::compute_{}: gc time limit gc_cost: {}  GCTimeLimit: {}",
                         FunctionWord, Millionths, Number>
    sizing_time_limit;

// Only in unified logging, on gc+ergo at debug level.
inline constexpr Pattern<"AdaptiveSizeStart: {}collection: {} ", Blank, Number> unified_starts;
inline constexpr Pattern<
    "PSAdaptiveSizePolicy::compute_{}: costs minor_time: {} major_cost: {} {}mutator_cost: {} "
    "throughput_goal: {}",
    FunctionWord, Millionths, Millionths, Blank, Millionths, Millionths>
    unified_costs;
inline constexpr Pattern<"Live_space: {} free_space: {}", Exact, Exact> spaces;
inline constexpr Pattern<"Old {}_size: {} desired_{}_size: {}", IsOldSubject, Exact, IsOldSubject, Exact>
    choice;

}  // namespace gcsmith::sizing
