#pragma once

// The lines of OpenJ9's verbose GC log. They are read back by an XML parser, and not by these patterns.

#include "emitters/records/loose_fields.h"
#include "emitters/records/pattern.h"
#include "sim/openj9_notes.h"

namespace gcsmith::openj9::xml {

using namespace field;

// Local time, with no offset.
struct Stamp : DateStamp {
  static char* print(char* out, const Field& field) { return DateStamp::print(out, field) - 5; }
};
using Text = Rest;

inline constexpr Pattern<"<?xml version=\"1.0\" ?>"> declaration;
inline constexpr Pattern<"<verbosegc xmlns=\"http://www.ibm.com/j9/verbosegc\" version=\"{}\">", Text> root;
inline constexpr Pattern<"{}<{}>", Indent, Text> opening;
inline constexpr Pattern<"{}</{}>", Indent, Text> closing;
inline constexpr Pattern<"<{} id=\"{}\" timestamp=\"{}\">", Text, Number, Stamp> stanza;
inline constexpr Pattern<"<{} id=\"{}\" timestamp=\"{}\" />", Text, Number, Stamp> empty_stanza;
inline constexpr Pattern<"{}<attribute name=\"{}\" value=\"{}\" />", Indent, Text, Text> attribute;

inline constexpr Pattern<"<exclusive-start id=\"{}\" timestamp=\"{}\" intervalms=\"{}\">", Number, Stamp,
                         Millis>
    exclusive_start;
inline constexpr Pattern<
    "  <response-info timems=\"{}\" idlems=\"{}\" threads=\"{}\" lastid=\"{}\" lastname=\"{}\" />", Millis,
    Millis, Number, Text, Text>
    response;
inline constexpr Pattern<"<exclusive-end id=\"{}\" timestamp=\"{}\" durationms=\"{}\" />", Number, Stamp,
                         Millis>
    exclusive_end;

inline constexpr auto spaces = words("nursery", "tenure");
using IsTenure = Word<spaces, bool>;
inline constexpr Pattern<
    "<af-start id=\"{}\" threadId=\"{}\" totalBytesRequested=\"{}\" timestamp=\"{}\" intervalms=\"{}\" "
    "type=\"{}\" />",
    Number, Text, Exact, Stamp, Millis, IsTenure>
    failure_start;
inline constexpr auto outcomes = words("unsatisfied", "satisfied");
inline constexpr Pattern<"<allocation-{} id=\"{}\" threadId=\"{}\" bytesRequested=\"{}\" />",
                         Word<outcomes, bool>, Number, Text, Exact>
    allocation;
inline constexpr auto failure_ends =
    words("true\" from=\"nursery\"", "true\" from=\"tenure-soa\"", "true\" from=\"tenure-loa\"", "false\" ");
inline constexpr Pattern<"<af-end id=\"{}\" timestamp=\"{}\" threadId=\"{}\" success=\"{}/>", Number, Stamp,
                         Text, Word<failure_ends, Source>>
    failure_end;
inline constexpr auto requests = words("explicit", "rasdump", "vm idle");
inline constexpr Pattern<"<sys-start reason=\"{}\" id=\"{}\" timestamp=\"{}\" intervalms=\"{}\" />",
                         Word<requests, Request>, Number, Stamp, Millis>
    system_start;

inline constexpr auto cycle_types = words("scavenge", "global");
using IsGlobal = Word<cycle_types, bool>;
inline constexpr Pattern<
    "<cycle-start id=\"{}\" type=\"{}\" contextid=\"0\" timestamp=\"{}\" intervalms=\"{}\" />", Number,
    IsGlobal, Stamp, Millis>
    cycle_start;
inline constexpr Pattern<"<cycle-end id=\"{}\" type=\"{}\" contextid=\"{}\" timestamp=\"{}\" />", Number,
                         IsGlobal, Number, Stamp>
    cycle_end;
inline constexpr Pattern<"<gc-start id=\"{}\" type=\"{}\" contextid=\"{}\" timestamp=\"{}\">", Number,
                         IsGlobal, Number, Stamp>
    gc_start;
inline constexpr Pattern<
    "<gc-end id=\"{}\" type=\"{}\" contextid=\"{}\" durationms=\"{}\" usertimems=\"{}\" systemtimems=\"{}\"",
    Number, IsGlobal, Number, Millis, Millis, Millis>
    gc_end;
inline constexpr Pattern<" stalltimems=\"{}\"", Millis> stall_time;
inline constexpr Pattern<" timestamp=\"{}\" activeThreads=\"{}\">", Stamp, Number> gc_end_ends;

inline constexpr Pattern<"{}<mem-info id=\"{}\" free=\"{}\" total=\"{}\" percent=\"{}\">", Indent, Number,
                         Exact, Exact, Number>
    memory;
inline constexpr auto area_names = words("nursery", "allocate", "survivor", "tenure", "soa", "loa");
enum class AreaName : std::uint8_t { nursery, allocate, survivor, tenure, small_objects, large_objects };
inline constexpr Pattern<"{}<mem type=\"{}\" free=\"{}\" total=\"{}\" percent=\"{}\"", Indent,
                         Word<area_names, AreaName>, Exact, Exact, Number>
    area;
inline constexpr Pattern<" micro-fragmented=\"{}\"", Exact> dark;
inline constexpr Pattern<" macro-fragmented=\"{}\"", Exact> fragmented;
inline constexpr Pattern<">"> has_content;
inline constexpr Pattern<" />"> is_empty;
inline constexpr Pattern<
    "{}<pending-finalizers system=\"0\" default=\"{}\" reference=\"{}\" classloader=\"0\" />", Indent, Number,
    Number>
    pending_finalizers;
inline constexpr Pattern<"{}<remembered-set count=\"{}\" />", Indent, Number> remembered;
inline constexpr Pattern<"<allocation-stats totalBytes=\"{}\" ", Exact> allocation_stats;
inline constexpr Pattern<"discardedBytes=\"{}\" ", Exact> discarded;
inline constexpr Pattern<"  <allocated-bytes non-tlh=\"{}\" tlh=\"{}\" />", Exact, Exact> allocated;
inline constexpr Pattern<"  <largest-consumer threadName=\"{}\" threadId=\"{}\" bytes=\"{}\" />", Text, Text,
                         Exact>
    largest_consumer;

inline constexpr auto operation_names =
    words("scavenge", "mark", "classunload", "sweep", "compact", "rs-scan", "card-cleaning", "trace");
inline constexpr std::array operation_kinds{
    PhaseKind::evacuate,     PhaseKind::mark_live,           PhaseKind::class_unloading, PhaseKind::sweep,
    PhaseKind::compact_heap, PhaseKind::scan_remembered_set, PhaseKind::clean_cards,     PhaseKind::mark};
inline constexpr Pattern<"<gc-op id=\"{}\" type=\"{}\" timems=\"{}\" contextid=\"{}\" timestamp=\"{}\"",
                         Number, Word<operation_names>, Millis, Number, Stamp>
    operation;
inline constexpr Pattern<"  <scavenger-info tenureage=\"{}\" tenuremask=\"{}\" tiltratio=\"{}\" />", Number,
                         Text, Number>
    scavenger_info;
inline constexpr Pattern<"  <memory-copied type=\"{}\" objects=\"{}\" bytes=\"{}\" bytesdiscarded=\"{}\" />",
                         IsTenure, Number, Exact, Exact>
    copied;
inline constexpr Pattern<"  <copy-failed type=\"{}\" objects=\"{}\" bytes=\"{}\" />", IsTenure, Number, Exact>
    copy_failed;
inline constexpr Pattern<"  <finalization candidates=\"{}\" enqueued=\"{}\" />", Number, Number> finalization;
inline constexpr Pattern<"  <ownableSynchronizers candidates=\"{}\" cleared=\"0\" />", Number> synchronizers;
inline constexpr auto reference_types = words("soft", "weak", "", "phantom");
inline constexpr Pattern<"  <references type=\"{}\" candidates=\"{}\" cleared=\"{}\" enqueued=\"{}\"",
                         Word<reference_types>, Number, Number, Number>
    references;
inline constexpr Pattern<" dynamicThreshold=\"{}\" maxThreshold=\"32\"", Number> soft_threshold;
inline constexpr Pattern<"  <stringconstants candidates=\"{}\" cleared=\"0\"  />", Number> string_constants;
inline constexpr Pattern<"  <object-monitors candidates=\"{}\" cleared=\"0\"  />", Number> monitors;
inline constexpr Pattern<"  <trace-info objectcount=\"{}\" scancount=\"{}\" scanbytes=\"{}\" />", Number,
                         Number, Exact>
    trace_info;
inline constexpr Pattern<
    "  <classunload-info classloadercandidates=\"{}\" classloadersunloaded=\"{}\" classesunloaded=\"{}\" "
    "anonymousclassesunloaded=\"0\" "
    "quiescems=\"0.000\" setupms=\"{}\" scanms=\"{}\" postms=\"{}\" />",
    Number, Number, Number, Millis, Millis, Millis>
    unloading;
inline constexpr Pattern<"  <scan objectsFound=\"{}\" bytesTraced=\"{}\" workStackOverflowCount=\"0\" />",
                         Number, Exact>
    scan;
inline constexpr Pattern<
    "  <card-cleaning cardsCleaned=\"{}\" bytesTraced=\"{}\" workStackOverflowCount=\"0\" />", Number, Exact>
    final_cleaning;
inline constexpr auto compaction_reasons =
    words("compact to meet allocation", "compact on aggressive collection", "forced gc with compaction",
          "low free space (less than 4%)", "forced compaction", "previous scavenge aborted",
          "micro fragmentation", "page granularity fragmentation");
inline constexpr Pattern<"  <compact-info movecount=\"{}\" movebytes=\"{}\" reason=\"{}\" />", Number, Exact,
                         Word<compaction_reasons, CompactionReason>>
    compaction;
inline constexpr Pattern<"<heap-fixup timems=\"{}\" reason=\"class unloading\"  timestamp=\"{}\" />", Millis,
                         Stamp>
    heap_fixup;
inline constexpr Pattern<"  <warning details=\"{}\" />", Text> warning;

struct ResizeWording {
  std::string_view type, space, reason;
};
inline constexpr auto resize_wordings = std::to_array<ResizeWording>({
    {"expand", "nursery", "excessive time being spent scavenging"},
    {"contract", "nursery", "insufficient time being spent scavenging"},
    {"expand", "tenure", "insufficient free space following gc"},
    {"expand", "tenure", "excessive time being spent in gc"},
    {"expand", "tenure", "satisfy allocation request"},
    {"contract", "tenure", "excess free space following gc"},
    {"loa expand", "tenure", "expand on failed allocate"},
    {"loa contract", "tenure", "contract underutilized loa"},
    {"loa contract", "tenure", "contract to meet minimum soa"},
    {"release free pages", "tenure", "idle"},
});
inline constexpr Pattern<
    "<heap-resize id=\"{}\" type=\"{}\" space=\"{}\" amount=\"{}\" count=\"1\" timems=\"{}\" reason=\"{}\" "
    "timestamp=\"{}\" />",
    Number, Text, Text, Exact, Millis, Text, Stamp>
    resize;
inline constexpr Pattern<
    "  <heap-resize type=\"expand\" space=\"tenure\" amount=\"{}\" count=\"{}\" timems=\"{}\" "
    "reason=\"continue current collection\" />",
    Exact, Number, Millis>
    growth_in_scavenge;
inline constexpr auto percolate_reasons =
    words("insufficient remaining tenure space", "failed tenure threshold reached",
          "Active JNI critical regions", "previous scavenge aborted", "concurrent mark exhausted");
inline constexpr Pattern<
    "<percolate-collect id=\"{}\" from=\"nursery\" to=\"global\" reason=\"{}\" timestamp=\"{}\"/>", Number,
    Word<percolate_reasons, PercolateReason>, Stamp>
    percolate;

inline constexpr Pattern<
    "  <kickoff reason=\"threshold reached\" targetBytes=\"{}\" thresholdFreeBytes=\"{}\"  "
    "remainingFree=\"{}\" tenureFreeBytes=\"{}\"",
    Exact, Exact, Exact, Exact>
    kickoff;
inline constexpr Pattern<" nurseryFreeBytes=\"{}\"", Exact> nursery_free;
inline constexpr auto edges = words("start", "end");
inline constexpr auto concurrent_types = words("scavenge", "global mark");
inline constexpr Pattern<"<concurrent-{} id=\"{}\" type=\"{}\" contextid=\"{}\" timestamp=\"{}\">",
                         Word<edges, bool>, Number, Word<concurrent_types, bool>, Number, Stamp>
    concurrent;
inline constexpr Pattern<"  <trace bytesTraced=\"{}\" workStackOverflowCount=\"0\" />", Exact> trace;
inline constexpr auto cleaning_reasons = words("", "reason=\"card cleaning threshold reached\" ");
inline constexpr Pattern<"  <card-cleaning {}bytesTraced=\"{}\" cardsCleaned=\"{}\" />",
                         Word<cleaning_reasons, bool>, Exact, Number>
    concurrent_cleaning;
inline constexpr Pattern<
    "<concurrent-global-final id=\"{}\" timestamp=\"{}\" contextid=\"{}\" intervalms=\"{}\" >", Number, Stamp,
    Number, Millis>
    global_final;
inline constexpr Pattern<"<concurrent-collection-start id=\"{}\" timestamp=\"{}\" intervalms=\"{}\" >",
                         Number, Stamp, Millis>
    collection_start;
inline constexpr Pattern<
    "  <concurrent-trace-info reason=\"card cleaning threshold reached\" tracedByMutators=\"{}\" "
    "tracedByHelpers=\"{}\" "
    "cardsCleaned=\"{}\" workStackOverflowCount=\"0\" />",
    Exact, Exact, Number>
    concurrent_trace;
inline constexpr auto halted_states =
    words("Tracing incomplete\" status=\"trace only", "Complete\" status=\"exhausted");
inline constexpr Pattern<"  <halted state=\"{}\" />", Word<halted_states, bool>> halted;
inline constexpr Pattern<
    "  <traced bytesTarget=\"{}\" bytesTotal=\"{}\" bytesByMutator=\"{}\" bytesByHelper=\"{}\" "
    "percent=\"{}\" />",
    Exact, Exact, Exact, Exact, Number>
    traced;
inline constexpr Pattern<"  <cards cleaned=\"{}\" thresholdBytes=\"{}\" />", Number, Exact> cards;

}  // namespace gcsmith::openj9::xml
