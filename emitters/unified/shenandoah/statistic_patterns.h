#pragma once

// Shenandoah's lines on gc+stats.

#include "emitters/unified/shenandoah/patterns.h"

namespace gcsmith::unified::sh {

inline constexpr auto prose =
    words("", "All times are wall-clock times, except per-root-class counters, that are sum over",
          "all workers. Dividing the <total> over the root stage time estimates parallelism.",
          "Allocation pacing accrued:", "GC STATISTICS:",
          R"x(  "(G)" (gross) pauses include VM time: time to notify and block threads, do the pre-)x",
          "        and post-safepoint housekeeping. Use -Xlog:safepoint+stats to dissect.",
          R"x(  "(N)" (net) pauses are the times spent in the actual GC code.)x",
          R"(  "a" is average time for each phase, look at levels to see if average makes sense.)",
          R"x(  "lvls" are quantiles: 0% (minimum), 25%, 50% (median), 75%, 100% (maximum).)x",
          "  All times are wall-clock times, except per-root-class counters, that are sum over",
          "  all workers. Dividing the <total> over the root stage time estimates parallelism.",
          "  Pacing delays are measured from entering the pacing code till exiting it. Therefore,",
          "  observed pacing delays may be higher than the threshold when paced thread spent more",
          "  time in the pacing code. It usually happens when thread is de-scheduled while paced,",
          "  OS takes longer to unblock the thread, or JVM experiences an STW pause.",
          "  Higher delay would prevent application outpacing the GC, but it will hide the GC latencies",
          "  from the STW pause times. Pacing affects the individual threads, and so it would also be",
          "  invisible to the usual profiling tools, but would add up to end-to-end application latency.",
          "  Raise max pacing delay with care.",
          "Under allocation pressure, concurrent cycles may cancel, and either continue cycle",
          "under stop-the-world pause or result in stop-the-world Full GC. Increase heap size,",
          "tune GC heuristics, set more aggressive pacing delay, or lower allocation rate",
          "to avoid Degenerated and Full GC cycles.",
          "to avoid Degenerated and Full GC cycles. Abbreviated cycles are those which found",
          "enough regions with no live objects to skip evacuation.",
          "        and post-safepoint housekeeping. Use -XX:+PrintSafepointStatistics to dissect.",
          "Workers: ", "Mutators: ", "Young regions: Age table:");

// Each is a list of those lines.
inline constexpr std::array<std::size_t, 1> blank{0};
inline constexpr std::array<std::size_t, 4> cycle_preface{0, 1, 2, 0};
inline constexpr std::array<std::size_t, 3> ages_preface{27, 28, 29};
inline constexpr std::array<std::size_t, 2> pacing_preface{0, 3};
inline constexpr std::array<std::size_t, 21> run_preface{0,  4,  5,  6,  7, 8,  9,  0,  10, 11, 0,
                                                         12, 13, 14, 15, 0, 16, 17, 18, 19, 0};
inline constexpr std::array<std::size_t, 7> tally_preface{0, 0, 20, 21, 22, 23, 0};
inline constexpr std::array<std::size_t, 8> late_tally_preface{0, 0, 20, 21, 22, 24, 25, 0};
// An empty line is also part of the heap's printout.
inline constexpr Pattern<"{}", Sentence<prose>> prose_line;

using Name = Label<30>;
using Micros = Padded<8>;
inline constexpr Message<Channel::stats, "{} {} us", Name, Micros> timing;
inline constexpr Pattern<", parallelism: {}x", Hundredths> parallelism;
inline constexpr Pattern<", workers (us): "> workers_follow;
inline constexpr Pattern<"{}, ", Padded<3>> worker;
inline constexpr Pattern<"---, "> idle_worker;
inline constexpr Message<Channel::stats, "{} = {} s (a = {} us) (n = {}) (lvls, us = {}, {}, {}, {}, {})",
                         Name, Figure, Micros, Padded<5>, Micros, Micros, Micros, Micros, Micros>
    summed_timing;
inline constexpr Message<Channel::stats, "  {} of {} ms ({}%): {}", Padded<5>, Padded<5>, Figure, Rest> paced;

inline constexpr auto tallies =
    words("Completed GCs", "successful concurrent GCs", "Successful Concurrent GCs", "invoked explicitly",
          "invoked implicitly", "abbreviated", "Completed Old GCs", "mixed", "interruptions",
          "Degenerated GCs", "upgraded to Full GC", "caused by allocation failure", "Full GCs",
          "upgraded from Degenerated GC", "caused by ", "happened at ");
enum class Tally : std::uint8_t {
  completed,
  early_concurrent,
  concurrent,
  explicit_request,
  implicit_request,
  abbreviated,
  old,
  mixed,
  interruptions,
  degenerated,
  upgraded,
  failure,
  full,
  from_degenerated,
  cause,
  point
};
inline constexpr Message<Channel::stats, "{} {}", Figure, Word<tallies, Tally>> tally;
inline constexpr auto tallied_names =
    words("Outside of Cycle", "Roots", "Mark", "Evacuation", "Update References",
          "Allocation Failure During Evacuation", "Allocation Failure", "Concurrent GC", "System.gc()",
          "Metadata GC Threshold", "Metadata GC Clear Soft References", "Heap Dump Initiated GC",
          "Heap Inspection Initiated GC", "Diagnostic Command", "Humongous Allocation Failure",
          "Upgrade To Full GC");
inline constexpr Pattern<"{}", Word<tallied_names>> tallied_name;
inline constexpr Pattern<" ({}%)", Hundredths> tally_share;

}  // namespace gcsmith::unified::sh
