#pragma once

// What PrintAdaptiveSizePolicy, G1PrintHeapRegions and string deduplication add to G1's log.

#include "emitters/g1_patterns.h"
#include "emitters/legacy/patterns.h"

namespace gcsmith::legacy {

enum class Heuristic : std::uint8_t { heap_sizing, collection_set, cycles, mixed };
inline constexpr auto heuristics =
    words("Heap Sizing", "CSet Construction", "Concurrent Cycles", "Mixed GCs");
inline constexpr Pattern<" {}: ", Uptime> ergonomics_stamp;
inline constexpr Pattern<"[G1Ergonomics ({}) ", Word<heuristics, Heuristic>> ergonomics;

inline constexpr auto failed_requests = words("region ", "humongous ", "");
inline constexpr Pattern<
    "attempt heap expansion, reason: {}allocation request failed, allocation request: {} bytes]",
    Word<failed_requests>, Exact>
    expansion_for_request;
inline constexpr Pattern<
    "attempt heap expansion, reason: recent GC overhead higher than threshold after GC, recent GC overhead: "
    "{} %, threshold: {} %, uncommitted: {} bytes, calculated expansion amount: {} bytes ({} %)]",
    Hundredths, Hundredths, Exact, Exact, Hundredths>
    expansion_for_overhead;
inline constexpr auto misfits =
    words("expansion, reason: capacity lower than min", "shrinking, reason: capacity higher than max");
inline constexpr auto bounds = words("min", "max");
inline constexpr Pattern<
    "attempt heap {} desired capacity after Full GC, capacity: {} bytes, occupancy: {} bytes, {} desired "
    "capacity: {} bytes ({} %)]",
    Word<misfits, bool>, Exact, Exact, Word<bounds, bool>, Exact, Hundredths>
    resize_for_contents;
inline constexpr Pattern<
    "expand the heap, requested expansion amount: {} bytes, attempted expansion amount: {} bytes]", Exact,
    Exact>
    heap_expands;
inline constexpr Pattern<"did not expand the heap, reason: heap already fully expanded]"> heap_is_full;
inline constexpr Pattern<
    "shrink the heap, requested shrinking amount: {} bytes, aligned shrinking amount: {} bytes, attempted "
    "shrinking amount: {} bytes]",
    Exact, Exact, Exact>
    heap_shrinks;

inline constexpr auto threshold_verdicts = words("do not request", "request");
inline constexpr auto threshold_reasons =
    words("still doing mixed collections", "occupancy higher than threshold");
inline constexpr Pattern<
    "{} concurrent cycle initiation, reason: {}, occupancy: {} bytes, allocation request: {} bytes, "
    "threshold: "
    "{} bytes ({} %), source: {}]",
    Word<threshold_verdicts, bool>, Word<threshold_reasons, bool>, Exact, Exact, Exact, Hundredths,
    hotspot::OccasionWord>
    above_threshold;
inline constexpr Pattern<"request concurrent cycle initiation, reason: requested by GC cause, GC cause: {}]",
                         TextUpTo<']'>>
    cycle_requested;
inline constexpr Pattern<"initiate concurrent cycle, reason: concurrent cycle initiation requested]">
    cycle_initiated;
inline constexpr Pattern<"end mixed GCs, reason: concurrent cycle is about to start]"> mixed_broken_off;

inline constexpr Pattern<
    "start choosing CSet, _pending_cards: {}, predicted base time: {} ms, remaining time: {} ms, target "
    "pause "
    "time: {} ms]",
    Number, Hundredths, Hundredths, Hundredths>
    choice_starts;
inline constexpr Pattern<
    "add young regions to CSet, eden: {} regions, survivors: {} regions, predicted young region time: {} ms]",
    Number, Number, Hundredths>
    young_chosen;
inline constexpr Pattern<
    "finish adding old regions to CSet, reason: old CSet region num reached {}, old: {} regions, {}: {} "
    "regions]",
    Word<bounds, bool>, Number, Word<bounds, bool>, Number>
    count_reached;
inline constexpr Pattern<
    "finish adding old regions to CSet, reason: reclaimable percentage not over threshold, old: {} regions, "
    "max: {} regions, reclaimable: {} bytes ({} %), threshold: {} %]",
    Number, Number, Exact, Hundredths, Hundredths>
    little_to_gain;
inline constexpr Pattern<
    "finish adding old regions to CSet, reason: predicted time is too high, predicted time: {} ms, remaining "
    "time: {} ms, old: {} regions, min: {} regions]",
    Hundredths, Hundredths, Number, Number>
    too_slow;
inline constexpr Pattern<"finish adding old regions to CSet, reason: candidate old regions not available]">
    no_more_candidates;
inline constexpr Pattern<
    "added expensive regions to CSet, reason: old CSet region num not reached min, old: {} regions, "
    "expensive: "
    "{} regions, min: {} regions, remaining time: {} ms]",
    Number, Number, Number, Hundredths>
    expensive_regions;
inline constexpr Pattern<
    "finish choosing CSet, eden: {} regions, survivors: {} regions, old: {} regions, predicted pause time: "
    "{} "
    "ms, target pause time: {} ms]",
    Number, Number, Number, Hundredths, Hundredths>
    choice_ends;

inline constexpr auto mixed_verdicts = words("do not start", "do not continue", "start", "continue");
inline constexpr auto mixed_reasons =
    words("reclaimable percentage not over threshold", "candidate old regions available");
inline constexpr Pattern<"{} mixed GCs, reason: candidate old regions not available]", Word<mixed_verdicts>>
    no_candidates;
inline constexpr Pattern<
    "{} mixed GCs, reason: {}, candidate old regions: {} regions, reclaimable: {} bytes ({} %), threshold: "
    "{} %]",
    Word<mixed_verdicts>, Word<mixed_reasons, bool>, Number, Exact, Hundredths, Hundredths>
    mixed_decision;

// Regions

enum class Bracket : std::uint8_t { start, end, start_full, end_full };
inline constexpr auto brackets = words("StartGC", "EndGC", "StartFullGC", "EndFullGC");
inline constexpr Pattern<"{}G1HR #{} {}", Blank, Word<brackets, Bracket>, Number> region_bracket;
inline constexpr Pattern<"{}G1HR {}{}", Blank, Word<hotspot::region_actions, note::RegionAction>,
                         NotBefore<'('>>
    region_action;
// In the order of RegionKind, from `eden`; a humongous object of one region is the last.
inline constexpr auto region_kinds = words("Eden", "Survivor", "Old", "StartsH", "ContinuesH", "SingleH");
inline constexpr Pattern<"{}G1HR {}({})", Blank, Word<hotspot::region_actions, note::RegionAction>,
                         Word<region_kinds>>
    typed_region_action;
inline constexpr Pattern<" {}", Pointer> region_address;
inline constexpr Pattern<" [{},{}]", Pointer, Pointer> region_range;

// String deduplication

using Rounded = RoundedSize<100>;
inline constexpr auto size_letters = words("B", "K", "M", "G");
inline constexpr Pattern<"[GC concurrent-string-deduplication, {}->{}({}), avg {}%, {} secs]", Rounded,
                         Rounded, Rounded, Tenths, Seconds7>
    deduplication;
inline constexpr Pattern<"[GC concurrent-string-deduplication, deleted {} entries, {} secs]", Number,
                         Seconds7>
    deduplication_trim;
inline constexpr Pattern<"   [Last Exec: {} secs, Idle: {} secs, Blocked: {}/{} secs]", Seconds7, Seconds7,
                         Number, Seconds7>
    last_pass;
inline constexpr Pattern<"   [Total Exec: {}/{} secs, Idle: {}/{} secs, Blocked: {}/{} secs]", Number,
                         Seconds7, Number, Seconds7, Number, Seconds7>
    all_passes;
inline constexpr Pattern<"      [Inspected:    {}]", Figure> strings_inspected;
enum class Strings : std::uint8_t { skipped, hashed, known, fresh, deduplicated, young, old };
inline constexpr auto string_names =
    words("   [Skipped:   ", "   [Hashed:    ", "   [Known:     ", "   [New:       ", "[Deduplicated: ",
          "   [Young:     ", "   [Old:       ");
inline constexpr Pattern<"      {}{}({}%)", Word<string_names, Strings>, Figure, Figure> string_count;
inline constexpr Pattern<"{}{}{}", Figure, Word<size_letters>, NotBefore<'-'>> string_bytes;
inline constexpr Pattern<"({}%)]", Figure> string_share_ends;
inline constexpr Pattern<"]"> string_count_ends;
inline constexpr auto string_tables = words("Table", "Queue");
inline constexpr Pattern<"   [{}]", Word<string_tables, bool>> string_table_title;
inline constexpr Pattern<"      [Memory Usage: {}]", Rounded> string_table_memory;
inline constexpr Pattern<"      [Size: {}, Min: {}, Max: {}]", Number, Number, Number> string_table_size;
inline constexpr Pattern<"      [Entries: {}, Load: {}%, Cached: {}, Added: {}, Removed: {}]", Number, Tenths,
                         Number, Number, Number>
    string_table_entries;
inline constexpr Pattern<"      [Resize Count: {}, Shrink Threshold: {}({}%), Grow Threshold: {}({}%)]",
                         Number, Number, Tenths, Number, Tenths>
    string_table_resizes;
inline constexpr Pattern<"      [Rehash Count: {}, Rehash Threshold: {}, Hash Seed: {}]", Number, Number,
                         Number>
    string_table_hashes;
inline constexpr auto string_settings = words("Age Threshold", "Dropped");
inline constexpr Pattern<"      [{}: {}]", Word<string_settings, bool>, Number> string_setting;

}  // namespace gcsmith::legacy
