#pragma once

// The fragments of the log of JDK 8, each one write by the JVM.

#include "emitters/hotspot_patterns.h"

namespace gcsmith::legacy {

using namespace field;

inline constexpr auto vm_names = words("OpenJDK", "Java HotSpot(TM)");
inline constexpr Pattern<"{} 64-Bit Server VM ({}.{}) for {}", Word<vm_names>, Number, TextUpTo<')'>, Rest>
    vm_version;
inline constexpr Pattern<"Memory: {}k page, physical {}k({}k free)", Kb, Kb, Kb> memory;
inline constexpr Pattern<", swap {}k({}k free)", Kb, Kb> swap;
inline constexpr Pattern<"CommandLine flags: "> flags_title;
inline constexpr Pattern<"-XX:{}", Rest> flags;

inline constexpr Pattern<"{}: ", DateStamp> date_stamp;
inline constexpr Pattern<"{}: ", Uptime> time_stamp;

inline constexpr auto pause_names = words("GC", "Full GC");
inline constexpr Pattern<"[{} ", Word<pause_names, bool>> pause_opens;
inline constexpr Pattern<"({}) ", InParentheses> cause;
inline constexpr Pattern<" {}K->{}K({}K)", Kb, Kb, Kb> heap_change;
inline constexpr Pattern<", [Metaspace: {}K->{}K({}K)]", Kb, Kb, Kb> metaspace_change;
inline constexpr Pattern<", {} secs]", Seconds7> pause_closes;
inline constexpr Pattern<" [Times: user={} sys={}, real={} secs] ", CpuSeconds, CpuSeconds, CpuSeconds> times;

inline constexpr auto serial_generations = words("DefNew", "Tenured");
inline constexpr Pattern<"[{}", Word<serial_generations, bool>> generation_opens;
inline constexpr Pattern<" (promotion failed) "> promotion_failed;
inline constexpr Pattern<": {}K->{}K({}K), {} secs]", Kb, Kb, Kb, Seconds7> generation_closes;

inline constexpr Pattern<"--"> scavenge_failed;
inline constexpr Pattern<"[PSYoungGen: {}K->{}K({}K)]", Kb, Kb, Kb> young_change;
inline constexpr Pattern<" [{}: {}K->{}K({}K)]", Word<hotspot::old_names, hotspot::OldName>, Kb, Kb, Kb>
    old_change;

inline constexpr Pattern<"Desired survivor size {} bytes, new threshold {} (max {})", ByteCount<>, Number,
                         Number>
    desired_survivor;

inline constexpr Pattern<"{"> heap_opens;
inline constexpr Pattern<"}"> heap_closes;

}  // namespace gcsmith::legacy
