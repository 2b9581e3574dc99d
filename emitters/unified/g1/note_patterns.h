#pragma once

// G1's decisions and regions, at debug and trace level.

#include "emitters/g1_patterns.h"
#include "emitters/unified/patterns.h"

namespace gcsmith::unified {

using Flag = Number;  // 0 or 1
inline constexpr auto truth_words = words("false", "true");
using Truth = Word<truth_words, bool>;

inline constexpr Message<Channel::ergo_debug, "Running G1 Merge Heap Roots using {} workers for {} regions",
                         Number, Number>
    merging_roots;
inline constexpr Message<
    Channel::ergo_debug,
    "Running G1 Rebuild Free List Task using {} workers for rebuilding free list of regions", Number>
    rebuilding_free_list;
inline constexpr Message<
    Channel::ergo_debug,
    "Running G1 Clear Card Table Task using {} workers for {} units of work for {} regions.", Number, Number,
    Number>
    clearing_cards;
inline constexpr Message<Channel::ergo_debug,
                         "Running G1 Free Collection Set using {} workers for collection set length {}",
                         Number, Number>
    freeing_regions;

// The size of the heap

inline constexpr auto failed_requests = words("region ", "humongous ", "");
inline constexpr Message<Channel::ergo_heap_debug,
                         "Attempt heap expansion ({}allocation request failed). Allocation request: {}B",
                         Word<failed_requests>, Exact>
    expansion_for_request;
inline constexpr Message<
    Channel::ergo_heap_debug,
    "Attempt heap expansion (recent GC overhead higher than threshold after GC) recent GC overhead: {} % "
    "threshold: {} % uncommitted: {}B base expansion amount and scale: {}B ({}%)",
    Hundredths, Hundredths, Exact, Exact, Hundredths>
    expansion_for_overhead;
inline constexpr Message<
    Channel::ergo_heap_debug,
    "Heap expansion: short term pause time ratio {}% long term pause time ratio {}% threshold {}% pause "
    "time ratio {}% fully expanded {} resize by {}B",
    Hundredths, Hundredths, Hundredths, Hundredths, Truth, Exact>
    pause_shares;
inline constexpr auto misfits =
    words("expansion (capacity lower than min", "shrinking (capacity higher than max");
inline constexpr auto misfit_occasions = words(" after Full GC", "");
inline constexpr auto desired_bounds = words("min", "maximum");
inline constexpr Message<Channel::ergo_heap_debug,
                         "Attempt heap {} desired capacity{}). Capacity: {}B occupancy: {}B live: {}B "
                         "{}_desired_capacity: {}B ({} %)",
                         Word<misfits, bool>, Word<misfit_occasions, bool>, Exact, Exact, Exact,
                         Word<desired_bounds, bool>, Exact, Number>
    resize_for_contents;
inline constexpr Message<Channel::ergo_heap_debug,
                         "Expand the heap. requested expansion amount: {}B expansion amount: {}B", Exact,
                         Exact>
    heap_expands;
inline constexpr Message<Channel::ergo_heap_debug, "Did not expand the heap (heap already fully expanded)">
    heap_is_full;
inline constexpr Message<Channel::ergo_heap_debug,
                         "Shrink the heap. requested shrinking amount: {}B aligned shrinking amount: {}B "
                         "attempted shrinking amount: {}B",
                         Exact, Exact, Exact>
    heap_shrinks;

// Marking

inline constexpr auto threshold_verdicts = words("Do not request", "Request");
inline constexpr auto threshold_reasons =
    words("still doing mixed collections", "occupancy higher than threshold");
inline constexpr Message<Channel::ergo_ihop_debug,
                         "{} concurrent cycle initiation ({}) occupancy: {}B allocation request: {}B "
                         "threshold: {}B ({}) source: {}",
                         Word<threshold_verdicts, bool>, Word<threshold_reasons, bool>, Exact, Exact, Exact,
                         Hundredths, hotspot::OccasionWord>
    above_threshold;
inline constexpr Message<Channel::ergo_debug,
                         "Request concurrent cycle initiation (requested by GC cause). GC cause: {}", Rest>
    cycle_requested;
inline constexpr Message<Channel::ergo_debug,
                         "Initiate concurrent cycle (concurrent cycle initiation requested)">
    cycle_initiated;
inline constexpr Message<Channel::ihop_debug, "Target occupancy update: old: {}B, new: {}B", Exact, Exact>
    target_occupancy;
inline constexpr Message<
    Channel::ihop_debug,
    "Basic information (value update), threshold: {}B ({}), target occupancy: {}B, current occupancy: {}B, "
    "recent allocation size: {}B, recent allocation duration: {}ms, recent old gen allocation rate: {}B/s, "
    "recent marking phase length: {}ms",
    Exact, Hundredths, Exact, Exact, Exact, Hundredths, Hundredths, Hundredths>
    basic_threshold;
inline constexpr Message<
    Channel::ihop_debug,
    "Adaptive IHOP information (value update), threshold: {}B ({}), internal target occupancy: {}B, "
    "occupancy: "
    "{}B, additional buffer size: {}B, predicted old gen allocation rate: {}B/s, predicted marking phase "
    "length: {}ms, prediction active: {}",
    Exact, Hundredths, Exact, Exact, Exact, Hundredths, Hundredths, Truth>
    adaptive_threshold;

// The collection set

// By MixedMoment: the verdicts against, and then those in favour.
inline constexpr auto mixed_verdicts =
    words("request young-only gcs", "do not start mixed GCs", "do not continue mixed GCs",
          "request mixed gcs", "start mixed GCs", "continue mixed GCs");
inline constexpr auto mixed_reasons =
    words("reclaimable percentage not over threshold", "candidate old regions available");
inline constexpr Message<Channel::ergo_debug, "{} (candidate old regions not available)",
                         Word<mixed_verdicts>>
    no_candidates;
inline constexpr Message<Channel::ergo_debug,
                         "{} ({}). candidate old regions: {} reclaimable: {} ({}) threshold: {}",
                         Word<mixed_verdicts>, Word<mixed_reasons, bool>, Number, Exact, Hundredths, Number>
    mixed_decision;
inline constexpr Message<Channel::ergo_cset_debug,
                         "Pruned {} regions out of {}, leaving {} bytes waste (allowed {})", Number, Number,
                         Exact, Exact>
    candidates_pruned;
inline constexpr Message<
    Channel::ergo_cset_debug,
    "Preventive GC, insufficient free regions. Predicted need {}. Curr Eden {} (Pred {}). Curr Survivor {} "
    "(Pred {}). Curr Old {} (Pred {}) Free {} Alloc {}",
    Number, Number, Number, Number, Number, Number, Number, Number, Number>
    preventive_pause;

// Up to JDK 11.
inline constexpr auto count_limits = words("max", "min");
inline constexpr Message<
    Channel::ergo_cset_debug,
    "Finish adding old regions to CSet (old CSet region num reached {}). old {} regions, {} {} regions",
    Word<count_limits, bool>, Number, Word<count_limits, bool>, Number>
    cset_count_reached;
inline constexpr Message<
    Channel::ergo_cset_debug,
    "Finish adding old regions to CSet (reclaimable percentage not over threshold). old {} regions, max {} "
    "regions, reclaimable: {}B ({}%) threshold: {}%",
    Number, Number, Exact, Hundredths, Number>
    cset_little_to_gain;
inline constexpr Message<
    Channel::ergo_cset_debug,
    "Finish adding old regions to CSet (predicted time is too high). predicted time: {}ms, remaining time: "
    "{}ms old {} regions, min {} regions",
    Hundredths, Hundredths, Number, Number>
    cset_too_slow;
inline constexpr Message<Channel::ergo_cset_debug,
                         "Finish adding old regions to CSet (candidate old regions not available)">
    cset_no_more;
inline constexpr Message<
    Channel::ergo_cset_debug,
    "Finish choosing CSet. old: {} regions, predicted old region time: {}ms, time remaining: {}", Number,
    Hundredths, Hundredths>
    cset_chosen;

// From JDK 12, and under another name from 21.
inline constexpr auto old_choices = words("old regions", "marking candidates");
using ChoiceWord = Word<old_choices, bool>;
inline constexpr Message<Channel::ergo_cset_debug,
                         "Start adding {} to collection set. Min {} regions, max {} regions", ChoiceWord,
                         Number, Number>
    choice_starts;
inline constexpr Pattern<", available {} regions ({} groups)", Number, Number> choice_groups;
inline constexpr Pattern<", time remaining {}ms, optional threshold {}ms", Hundredths, Hundredths>
    choice_time;
inline constexpr auto choice_ends =
    words("Maximum number of regions reached", "Region amount reached min", "Predicted time too high");
inline constexpr Message<Channel::ergo_cset_debug, "Finish adding {} to collection set ({}).", ChoiceWord,
                         Word<choice_ends>>
    choice_stops;
inline constexpr Message<Channel::ergo_cset_debug,
                         "Finish adding old regions to collection set (Maximum number of regions). Initial "
                         "{} regions, optional {} regions",
                         Number, Number>
    choice_at_maximum;
inline constexpr auto exhaustions = words("Old candidate collection set empty.",
                                          "Marking candidates exhausted.", "No candidates to reclaim.");
inline constexpr Message<Channel::ergo_cset_debug, "{}", Word<exhaustions>> choice_exhausted;
inline constexpr Message<
    Channel::ergo_cset_debug,
    "Finish choosing collection set old regions. Initial: {}, optional: {}, predicted old time: {}ms, "
    "predicted optional time: {}ms, time remaining: {}",
    Number, Number, Hundredths, Hundredths, Hundredths>
    old_regions_chosen;
inline constexpr Message<Channel::ergo_cset_debug,
                         "Finish adding marking candidates to collection set. Initial: {}", Number>
    candidates_chosen;
inline constexpr Pattern<", optional: {}", Number> optional_count;
inline constexpr Pattern<" regions ({} groups)", Number> group_count;
inline constexpr Pattern<
    ", predicted initial time: {}ms, predicted optional time: {}ms, time remaining: {}ms", Hundredths,
    Hundredths, Hundredths>
    candidates_time;

// Regions

inline constexpr auto fates = words("Live", "Dead");
inline constexpr Message<
    Channel::humongous_debug,
    "{} humongous region {} object size {} start {} {}with remset {} code roots {} is marked {} reclaim "
    "candidate {} type array {}",
    Word<fates, bool>, Number, Exact, Pointer, Blank, Number, Number, Flag, Flag, Flag>
    humongous_fate;
inline constexpr auto pin_counts = words(" pinned count 0", "");
inline constexpr Message<Channel::humongous_debug,
                         "Humongous region {} (object size {} @ {}) remset {} code roots {} marked {}{} "
                         "reclaim candidate {} type array {}",
                         Number, Exact, Pointer, Number, Number, Flag, Word<pin_counts, bool>, Flag, Flag>
    humongous_seen;
inline constexpr Message<Channel::humongous_debug, "Reclaimed humongous region {} (object size {} @ {})",
                         Number, Exact, Pointer>
    humongous_reclaimed;

inline constexpr Message<Channel::region_trace, "G1HR {}({}) [{}, {}, {}]", Word<hotspot::region_actions>,
                         Word<hotspot::region_names>, Pointer, Pointer, Pointer>
    region_change;
inline constexpr Message<Channel::region_trace, "G1HR {} {}({}) [{}, {}, {}]", Padded<4>,
                         Word<hotspot::region_actions>, Word<hotspot::region_names>, Pointer, Pointer,
                         Pointer>
    numbered_region_change;

inline constexpr Message<
    Channel::heap_region_trace,
    "Heap Regions: E=young(eden), S=young(survivor), O=old, HS=humongous(starts), HC=humongous(continues), "
    "CS=collection set, F=free, {}",
    Rest>
    region_table_title;
inline constexpr auto region_letters =
    words(" F|  ", " E|CS", " S|CS", " O|  ", "HS|  ", "HC|  ", "OA|  ", " O|Cm", " E|  ");
inline constexpr auto mark_separators = words(", ", "| PB ");
inline constexpr Message<Channel::heap_region_trace, "|{}|{}, {}, {}|{}%|{}|TAMS {}{}{}| {}", Padded<4>,
                         Pointer, Pointer, Pointer, Padded<3>, Word<region_letters>, Pointer,
                         Word<mark_separators, bool>, Pointer, Rest>
    region_table_row;

}  // namespace gcsmith::unified
