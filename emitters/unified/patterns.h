#pragma once

// The messages of unified logging, JDK 9 and later, each with the channel that it is written on.

#include "emitters/hotspot_names.h"
#include "emitters/hotspot_patterns.h"
#include "emitters/unified/channels.h"

namespace gcsmith::unified {

using namespace field;

template <Channel On, Literal Text, class... Kinds>
struct Message : Pattern<Text, Kinds...> {
  static constexpr Channel channel = On;
};

inline constexpr Pattern<"GC({}) ", Number> gc_id;
// Generational ZGC adds the generation: young in a minor cycle, young in a major one, or old.
inline constexpr auto generation_letters = words("y", "Y", "O");
inline constexpr Pattern<"{}: ", Word<generation_letters>> generation_letter;

inline constexpr Pattern<"{} messages dropped due to async logging", Padded<6>> messages_dropped;

// Pauses

inline constexpr auto pause_names = words("Young", "Full");
using IsFull = Word<pause_names, bool>;
inline constexpr Message<Channel::start, "Pause {} ({})", IsFull, InParentheses> pause_starts;
inline constexpr Message<Channel::gc, "Pause {} ({}) {}M->{}M({}M) {}ms", IsFull, InParentheses, Mb, Mb, Mb,
                         Millis>
    pause_ends;
inline constexpr Message<Channel::cpu, "User={}s Sys={}s Real={}s", CpuSeconds, CpuSeconds, CpuSeconds>
    cpu_times;
inline constexpr Message<Channel::promotion, "Promotion failed"> promotion_failed;

inline constexpr Message<Channel::phases_start, "{}", Word<phase_names>> phase_starts;
inline constexpr Message<Channel::phases, "{} {}ms", Word<phase_names>, Millis> phase_ends;

inline constexpr Message<Channel::age_debug,
                         "Desired survivor size {} bytes, new threshold {} (max threshold {})", ByteCount<>,
                         Number, Number>
    desired_survivor;
inline constexpr Message<Channel::age_trace, "Age table with threshold {} (max threshold {})", Number, Number>
    age_table_with_threshold;
inline constexpr Message<Channel::age_trace, "Age table:"> age_table;

using YoungWord = Word<hotspot::young_names, hotspot::YoungName>;
using OldWord = Word<hotspot::old_names, hotspot::OldName>;
inline constexpr Message<Channel::heap, "{}: {}K->{}K({}K)", YoungWord, Kb, Kb, Kb> young_change_in_brief;
inline constexpr Message<Channel::heap, "{}: {}K->{}K({}K)", OldWord, Kb, Kb, Kb> old_change_in_brief;

// A line of pool changes is a pool's name and its change, and then the same for its parts.
inline constexpr Message<Channel::heap, "{}: {}K({}K)->{}K({}K)", YoungWord, Kb, Kb, Kb, Kb> young_change;
inline constexpr Message<Channel::heap, "{}: {}K({}K)->{}K({}K)", OldWord, Kb, Kb, Kb, Kb> old_change;
inline constexpr Message<Channel::metaspace, "Metaspace: {}K({}K)->{}K({}K)", Kb, Kb, Kb, Kb>
    metaspace_change;
inline constexpr Pattern<" Eden: {}K({}K)->{}K({}K) From: {}K({}K)->{}K({}K)", Kb, Kb, Kb, Kb, Kb, Kb, Kb, Kb>
    young_parts;
inline constexpr Pattern<" NonClass: {}K({}K)->{}K({}K) Class: {}K({}K)->{}K({}K)", Kb, Kb, Kb, Kb, Kb, Kb,
                         Kb, Kb>
    metaspace_parts;
inline constexpr Message<Channel::metaspace, "Metaspace: {}K->{}K({}K)", Kb, Kb, Kb>
    metaspace_change_in_brief;

inline constexpr Message<Channel::metaspace_debug, "Metaspace {} GC invocations={} (full {}):",
                         Word<hotspot::heap_moments, hotspot::HeapMoment>, Number, Number>
    metaspace_at_gc;

// CMS, and some of them G1

inline constexpr Message<Channel::task, "Using {} workers of {} for evacuation", Number, Number>
    using_workers;
// In the order of CollectionKind, from `initial_mark`.
inline constexpr auto marking_names = words("Initial Mark", "Remark", "Cleanup");
constexpr std::size_t marking_name(CollectionKind kind) {
  return index_of(kind) - index_of(CollectionKind::initial_mark);
}
inline constexpr Message<Channel::start, "Pause {}", Word<marking_names>> marking_starts;
inline constexpr Message<Channel::gc, "Pause {} {}M->{}M({}M) {}ms", Word<marking_names>, Mb, Mb, Mb, Millis>
    marking_ends;
// In the order of PhaseKind, from `mark`.
inline constexpr auto work_names = words("Mark", "Preclean", "Abortable Preclean", "Sweep", "Reset");
// On gc, but in G1 on gc+marking.
inline constexpr Pattern<"Concurrent {}", Word<work_names>> work_starts;
inline constexpr Pattern<"Concurrent {} {}ms", Word<work_names>, Millis> work_ends;
inline constexpr Message<Channel::heap, "Old: {}K->{}K({}K)", Kb, Kb, Kb> cycle_ends;
// The JVM prints seconds here.
inline constexpr Message<Channel::gc_debug, "Concurrent active time: {}ms", Uptime> work_active;
inline constexpr Message<Channel::gc_debug, " CMS: abort preclean due to {} ", Word<hotspot::cutoff_names>>
    preclean_cut_off;
inline constexpr Message<Channel::gc_debug, "YG occupancy: {} K ({} K)", Kb, Kb> young_occupancy;
inline constexpr Message<Channel::gc_debug, "Concurrent mode {}", Word<hotspot::takeover_names>> takeover;

// Safepoints

inline constexpr Message<Channel::safepoint, "Entering safepoint region: {}", Rest> entering_safepoint;
inline constexpr Message<Channel::safepoint, "Leaving safepoint region"> leaving_safepoint;
inline constexpr Message<Channel::safepoint,
                         "Safepoint \"{}\", Time since last: {} ns, Reaching safepoint: {} ns", TextUpTo<'"'>,
                         Nanos, Nanos>
    safepoint_opens;
inline constexpr Pattern<", Cleanup: {} ns", Nanos> safepoint_cleanup;
inline constexpr Pattern<", At safepoint: {} ns", Nanos> safepoint_work;
inline constexpr Pattern<", Leaving safepoint: {} ns", Nanos> safepoint_leaving;
inline constexpr Pattern<", Total: {} ns", Nanos> safepoint_total;
inline constexpr Pattern<", Threads: {} runnable, {} total", Number, Number> safepoint_threads;

// Epsilon

inline constexpr Message<Channel::gc, "Heap: {} reserved, {} ({}%) committed, {} ({}%) used", ProperSize,
                         ProperSize, Hundredths, ProperSize, Hundredths>
    heap_sample;
inline constexpr Message<Channel::metaspace, "Metaspace: {} reserved, {} ({}%) committed, {} ({}%) used",
                         ProperSize, ProperSize, Hundredths, ProperSize, Hundredths>
    metaspace_sample;
inline constexpr auto request_outcomes = words("ignored", "handled");
inline constexpr Message<Channel::gc, "GC request for \"{}\" is {}", TextUpTo<'"'>,
                         Word<request_outcomes, bool>>
    gc_request;

}  // namespace gcsmith::unified
