#pragma once

// The fragments of the log up to JDK 8, each one write by the JVM.

#include "emitters/hotspot_patterns.h"
#include "emitters/records/loose_fields.h"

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
inline constexpr Pattern<"#{}: ", Number> id_stamp;
// A stamp is two writes, and another thread may come between them.
inline constexpr Pattern<"{}{}", DateStamp, NotBefore<':'>> torn_date;
inline constexpr Pattern<"{}{}", RunOnUptime, NotBefore<':'>> torn_uptime;
inline constexpr Pattern<": "> stamp_end;

inline constexpr auto pause_names = words("GC", "Full GC");
// Many of G1's records begin with "[GC " too, as do some of GraalVM's, and Dragonwell's with "[GC.".
struct NotG1 : NotBefore<> {
  static bool scan(const char*& text, Field& field) {
    constexpr auto starts = words("con", "cle", "pau", "rem", "ref", "Wor", "nan", "epi");
    return NotBefore<'c', 'p', 'r', 'W', 'n', 'e', '.'>::scan(text, field) ||
           (*text != '.' && std::ranges::find(starts, std::string_view(text, 3)) == starts.end());
  }
};
inline constexpr Pattern<"[{}{}{}", Word<pause_names, bool>, Blank, NotG1> pause_opens;
inline constexpr Pattern<"({}){}", InParentheses, Blank> cause;
inline constexpr Pattern<"{}{}K->{}K({}K)", Blank, Kb, Kb, Kb> heap_change;
enum class ClassesName : std::uint8_t { metaspace, perm, cms_perm, ps_perm_gen, g1_perm };
inline constexpr auto classes_names =
    words(", [Metaspace", ", [Perm ", ", [CMS Perm ", " [PSPermGen", ", [Perm");
inline constexpr Pattern<"{}: {}K->{}K({}K)]", Word<classes_names, ClassesName>, Kb, Kb, Kb> classes_change;
// Also closes a phase.
inline constexpr Pattern<", {} secs]", Seconds7> pause_closes;
inline constexpr Pattern<" [Times: user={} sys={}, real={} secs] ", CpuSeconds, CpuSeconds, CpuSeconds> times;

enum class GenerationName : std::uint8_t { def_new, par_new, tenured, cms };
inline constexpr auto generation_names = words("DefNew", "ParNew", "Tenured", "CMS");
inline constexpr Pattern<"[{}{}", Word<generation_names, GenerationName>, NotBefore<'-'>> generation_opens;
inline constexpr Pattern<" (promotion failed){}", Blank> promotion_failed;
inline constexpr Pattern<": {}K->{}K({}K), {} secs]", Kb, Kb, Kb, Seconds7> generation_closes;
inline constexpr Pattern<"GC locker: Trying a full collection because scavenge failed"> locker_tries_full;

inline constexpr Pattern<"--{}", NotBefore<'-'>> scavenge_failed;
inline constexpr Pattern<"{}[PSYoungGen: {}K->{}K({}K)]", Blank, Kb, Kb, Kb> young_change;
inline constexpr Pattern<" [{}: {}K->{}K({}K)]", Word<hotspot::old_names, hotspot::OldName>, Kb, Kb, Kb>
    old_change;

// CMS

inline constexpr Pattern<"[YG occupancy: {} K ({} K)]", Kb, Kb> young_occupancy;
inline constexpr auto marking_names = words("initial-mark", "remark");
inline constexpr Pattern<"{}[1 CMS-{}: {}K({}K)]", Blank, Word<marking_names, bool>, Kb, Kb> old_occupancy;
inline constexpr Pattern<"{}{}K({}K)", Blank, Kb, Kb> heap_occupancy;
// In the order of PhaseKind, from `parallel_rescan`.
inline constexpr auto remark_phase_names =
    words("Rescan (parallel) ", "Rescan (non-parallel) ", "grey object rescan", "root rescan",
          "visit unhandled CLDs", "dirty klass scan", "weak refs processing", "class unloading",
          "scrub symbol table", "scrub string table", "scrub symbol & string tables");
inline constexpr Pattern<"[{}", Word<remark_phase_names>> phase_opens;
inline constexpr Pattern<"{}(concurrent mode {})", Blank, Word<hotspot::takeover_names>> takeover;
inline constexpr Pattern<" icms_dc={} ", Number> duty_cycle;

// In the order of PhaseKind, from `mark`.
inline constexpr auto work_names = words("mark", "preclean", "abortable-preclean", "sweep", "reset");
inline constexpr Pattern<"[CMS-concurrent-{}-start]", Word<work_names>> work_starts;
inline constexpr Pattern<"[CMS-concurrent-{}: {}/{} secs]", Word<work_names>, Uptime, Uptime> work_ends;
inline constexpr Pattern<"{}CMS: abort preclean due to {} ", Blank, Word<hotspot::cutoff_names>>
    preclean_cut_off;

// Safepoints before JDK 7, and rotation

inline constexpr Pattern<"Total time for which application threads were stopped: {} seconds", Seconds7>
    stopped_time_alone;
inline constexpr auto rotation_news = words("has reached the maximum size. Saved as", "created");
inline constexpr Pattern<"{} {} GC log file {} {}", TextUpTo<' '>, TextUpTo<' '>, Word<rotation_news, bool>,
                         Rest>
    rotation_notice;
inline constexpr Pattern<"File {} rotated at {} {}", TextUpTo<' '>, TextUpTo<' '>, Rest> rewind_notice;

inline constexpr Pattern<"Desired survivor size {} bytes, new threshold {} (max {})", ByteCount<>, Number,
                         Number>
    desired_survivor;

inline constexpr Pattern<"{{}", Before<'H'>> heap_opens;
inline constexpr Pattern<"}"> heap_closes;

}  // namespace gcsmith::legacy
