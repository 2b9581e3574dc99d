#pragma once

// The messages of Shenandoah.

#include "emitters/records/table_fields.h"
#include "emitters/unified/start_patterns.h"
#include "sim/jvm_setup.h"

namespace gcsmith::unified::sh {

inline constexpr Releases is_early{0, 15};
inline constexpr Releases has_free_channel{23};
inline constexpr Releases has_generations{24};
inline constexpr Releases is_late{25};

inline constexpr auto generation_tags = words(" (Young)", " (Old)", " (Global)", "");

// What follows the name of a phase.
struct Tags {
  using Value = CycleTag;
  static constexpr auto references = words(" (process weakrefs)", "");
  static constexpr auto classes = words(" (unload classes)", "");
  static constexpr auto updates = words(" (update refs)", "");  // of early builds
  using Parts = Pattern<"{}{}{}{}", Word<generation_tags>, Word<updates>, Word<references>, Word<classes>>;

  static Field encode(const Value& tag) {
    return pack({Field{(index_of(tag.generation) + 3) % 4},
                 {1U},
                 {tag.processes_references ? 0U : 1U},
                 {tag.unloads_classes ? 0U : 1U}});
  }
  static Value decode(const Field& field) {
    const Parts::Fields parts = unpack(field);
    return {.generation = static_cast<Generation>((parts[0].digits + 1) % 4),
            .unloads_classes = parts[3].digits == 0,
            .processes_references = parts[2].digits == 0};
  }
  static char* print(char* out, const Field& field) { return Parts::print(out, unpack(field)); }
  static bool scan(const char*& text, Field& field) {
    Parts::Fields parts;
    text = Parts::scan(text, parts);
    field = pack(parts);
    return true;
  }

 private:
  static Field pack(const Parts::Fields& parts) {
    return {parts[0].digits | parts[1].digits << 2U | parts[2].digits << 3U | parts[3].digits << 4U};
  }
  static Parts::Fields unpack(const Field& field) {
    return {
        Field{field.digits & 3U}, {field.digits >> 2U & 1U}, {field.digits >> 3U & 1U}, {field.digits >> 4U}};
  }
};

// A rate of tax with one decimal, or "inf".
struct Tax : Tenths {
  static Field encode(Value tax) { return std::isinf(tax) ? Field{} : Tenths::encode(tax); }
  static char* print(char* out, const Field& field) {
    return field.mark == 0 ? std::copy_n("inf", 3, out) : Tenths::print(out, field);
  }
  static bool scan(const char*& text, Field& field) {
    if (!starts_with<3>(text, "inf")) return Tenths::scan(text, field);
    text += 3;
    field = {};
    return true;
  }
};

// A size with a blank before its unit.
struct SpacedSize : ProperSize {
  static char* print(char* out, const Field& field) {
    out = put_number(out, field.digits);
    out[0] = ' ';
    out[1] = static_cast<char>(field.mark);
    return out + 2;
  }
  static bool scan(const char*& text, Field& field) {
    if (!take_number(text, field.digits) || *text != ' ') return false;
    field.mark = static_cast<unsigned char>(text[1]);
    text += 2;
    return unit_of(field) != std::string_view::npos && field.digits <= largest >> 4U >> (10 * unit_of(field));
  }
};

inline constexpr auto signs = words("-", "");
using Sign = Word<signs, bool>;  // true where there is none
using S = ProperSize;

// Start

inline constexpr Message<Channel::gc, "Min heap equals to max heap, disabling ShenandoahUncommit">
    cannot_uncommit;
inline constexpr Message<Channel::gc,
                         "Consider -XX:+ClassUnloadingWithConcurrentMark if large pause times are observed "
                         "on class-unloading sensitive workloads">
    unloading_advice;
inline constexpr Message<Channel::gc, "Heuristics ergonomically sets -XX:{}", Rest> chosen_flag;
inline constexpr auto start_names =
    words("Mode", "Heuristics", "Young Heuristics", "Old Heuristics", "Shenandoah GC mode",
          "Shenandoah heuristics", "Safepointing mechanism", "Reference processing");
enum class StartName : std::uint8_t {
  mode,
  heuristics,
  young_heuristics,
  old_heuristics,
  early_mode,
  early_heuristics,
  polling,
  references
};
inline constexpr Message<Channel::init, "{}: {}", Word<start_names, StartName>, Rest> start_name;
inline constexpr auto start_sizes =
    words("Humongous Object Threshold", "Young Generation Soft Size", "Young Generation Max",
          "Old Generation Soft Size", "Old Generation Max", "Humongous object threshold", "Max TLAB size");
enum class StartSize : std::uint8_t {
  humongous,
  young_soft,
  young_max,
  old_soft,
  old_max,
  early_humongous,
  early_tlab
};
inline constexpr Message<Channel::init, "{}: {}", Word<start_sizes, StartSize>, S> start_size;
inline constexpr Message<Channel::init, "Heap Region Count: {}", Number> region_count;
inline constexpr Message<Channel::init, "Regions: {} x {}", Number, S> early_regions;
inline constexpr Message<Channel::init, "GC threads: {} parallel, {} concurrent", Number, Number>
    early_threads;
inline constexpr Message<Channel::init, "Initialize Shenandoah heap: {} initial, {} min, {} max", S, S, S>
    early_heap;
inline constexpr Message<Channel::gc, "Soft Max Heap Size: {} -> {}", S, S> soft_max_changed;

// Pauses and phases

struct PhaseName {
  std::string_view name;
  PhaseKind kind;
  std::string_view task{};  // what its workers are said to be for, if they are mentioned
  int tagged_since = 99;
};

// Where one name begins another, the longer comes first.
inline constexpr auto phases = std::to_array<PhaseName>({
    {"Concurrent reset after collect", PhaseKind::reset_after_collect, "reset after collection.", 24},
    {"Concurrent reset", PhaseKind::reset, "concurrent reset", 24},
    {"Concurrent remembered set scanning", PhaseKind::scan_remembered_set,
     "Concurrent remembered set scanning"},
    {"Concurrent marking roots", PhaseKind::mark_roots, "concurrent marking roots"},
    {"Concurrent marking", PhaseKind::mark, "concurrent marking", 0},
    {"Concurrent precleaning", PhaseKind::preclean, "concurrent preclean"},
    {"Concurrent thread roots", PhaseKind::thread_roots, "Concurrent thread roots"},
    {"Concurrent weak references", PhaseKind::process_references, "concurrent weak references", 24},
    {"Concurrent weak roots", PhaseKind::weak_roots, "concurrent weak root", 24},
    {"Concurrent class unloading", PhaseKind::unload_classes, "concurrent class unloading"},
    {"Concurrent cleanup", PhaseKind::free_regions, "", 24},
    {"Concurrent strong roots", PhaseKind::strong_roots, "concurrent strong root"},
    {"Concurrent evacuation", PhaseKind::evacuation, "concurrent evacuation"},
    {"Concurrent Init Update Refs", PhaseKind::prepare_update_refs, "", 24},
    {"Concurrent update references", PhaseKind::update_refs, "concurrent reference update"},
    {"Concurrent update thread roots", PhaseKind::update_thread_roots},
    {"Concurrent Final Roots", PhaseKind::final_roots, "", 24},
    {"Coalescing and filling old regions", PhaseKind::coalesce_and_fill},
    {"Coalescing and filling", PhaseKind::coalesce_and_fill, "", 24},
    {"Concurrent uncommit", PhaseKind::uncommit},
});
inline constexpr auto phase_titles = [] {
  std::array<std::string_view, phases.size()> names;
  std::ranges::transform(phases, names.begin(), &PhaseName::name);
  return names;
}();
using PhaseTitle = Word<phase_titles>;
inline constexpr Message<Channel::start, "{}{}", PhaseTitle, Tags> phase_starts;
inline constexpr Message<Channel::gc, "{}{} {}ms", PhaseTitle, Tags, Millis> phase_ends;
inline constexpr Message<Channel::gc, "{}{} {}M->{}M({}M) {}ms", PhaseTitle, Tags, Mb, Mb, Mb, Millis>
    phase_ends_with_heap;
inline constexpr Message<Channel::gc, "Concurrent uncommit {} ({}) {}ms", S, S, Millis> late_uncommit;

// In the order of CollectionKind, from `init_mark`; and then the full collection.
inline constexpr auto pause_titles = words("Init Mark", "Final Mark", "Init Update Refs", "Final Update Refs",
                                           "Final Roots", "Degenerated GC", "Full");
inline constexpr auto pause_tasks =
    words("init marking", "final marking", "", "final reference update", "", "stw degenerated gc", "full gc");
constexpr std::size_t pause_title(CollectionKind kind) {
  return kind == CollectionKind::full ? pause_titles.size() - 1
                                      : index_of(kind) - index_of(CollectionKind::init_mark);
}
constexpr CollectionKind pause_kind(std::size_t title) {
  return title == pause_titles.size() - 1
             ? CollectionKind::full
             : static_cast<CollectionKind>(index_of(CollectionKind::init_mark) + title);
}
// In the order of Degeneration, but for `unknown`.
inline constexpr auto points =
    words(" (Outside of Cycle)", " (Roots)", " (Mark)", " (Evacuation)", " (Update Refs)", "");
constexpr std::size_t point_name(Degeneration point) {
  return (index_of(point) + points.size() - 1) % points.size();
}
constexpr Degeneration point_named(std::size_t name) {
  return static_cast<Degeneration>((name + 1) % points.size());
}
inline constexpr Message<Channel::start, "Pause {}{}{}", Word<pause_titles>, Tags, Word<points>> pause_starts;
inline constexpr Message<Channel::gc, "Pause {}{} {}ms", Word<pause_titles>, Tags, Millis> pause_ends;
inline constexpr Message<Channel::gc, "Pause {}{}{} {}M->{}M({}M) {}ms", Word<pause_titles>, Tags,
                         Word<points>, Mb, Mb, Mb, Millis>
    pause_ends_with_heap;
// Read, but not written.
inline constexpr auto early_pause_titles = words("Final Evac", "Init Traversal", "Final Traversal");
inline constexpr Message<Channel::start, "Pause {}{}", Word<early_pause_titles>, Tags> early_pause_starts;
inline constexpr Message<Channel::gc, "Pause {}{} {}ms", Word<early_pause_titles>, Tags, Millis>
    early_pause_ends;
inline constexpr Message<Channel::task, "Using {} of {} workers for {}", Number, Number, Rest> using_workers;

// Triggers

using Trigger = Word<generation_tags>;
inline constexpr auto plain_triggers =
    words("Start next cycle immediately", "Metadata GC Threshold", "Handle Allocation Failure",
          "Resume marking old", "Resume preparing to mark old", "GC start is already pending");
inline constexpr Message<Channel::gc, "Trigger{}: {}", Trigger, Word<plain_triggers>> plain_trigger;
inline constexpr Message<Channel::gc, "Trigger{}: Free ({}) is below minimum threshold ({})", Trigger, S, S>
    little_free;
inline constexpr Message<Channel::gc,
                         "Trigger{}: Learning {} of {}. Free ({}) is below initial threshold ({})", Trigger,
                         Number, Number, S, S>
    learning;
inline constexpr auto rate_kinds = words("average", "instantaneous");
inline constexpr auto margin_kinds = words("margin of error", "spike threshold");
inline constexpr Message<Channel::gc,
                         "Trigger{}: Average GC time ({} ms) is above the time for {} allocation rate "
                         "({}B/s) to deplete free headroom ({}) ({} = {})",
                         Trigger, Hundredths, Word<rate_kinds, bool>, SpacedSize, S, Word<margin_kinds, bool>,
                         Hundredths>
    running_out;
inline constexpr auto unit_letters = words("B", "K", "M", "G");
inline constexpr Message<Channel::gc,
                         "Trigger: Average GC time ({} ms) is above the time for allocation rate ({} {}B/s) "
                         "to deplete free headroom ({})",
                         Hundredths, Figure, Word<unit_letters>, S>
    early_running_out;
inline constexpr Message<Channel::ergo, "Free headroom: {} (free) - {} (spike) - {} (penalties) = {}", S, S,
                         S, S>
    headroom;
inline constexpr Message<
    Channel::gc, "Trigger: Allocated since last cycle ({}) is larger than allocation threshold ({})", S, S>
    much_allocated;
inline constexpr Message<Channel::gc,
                         "Trigger{}: Time since last GC ({} ms) is larger than guaranteed interval ({} ms)",
                         Trigger, Number, Number>
    long_idle;
inline constexpr auto request_kinds = words("Explicit ", "Implicit ", "");
inline constexpr Message<Channel::gc, "Trigger{}: {}GC request ({})", Trigger, Word<request_kinds>,
                         InParentheses>
    request;
inline constexpr Message<Channel::gc,
                         "Trigger (Old): Old has overgrown, live at end of previous OLD marking: {}, current "
                         "usage: {}, percent growth: {}%",
                         S, S, Tenths>
    old_growth;
inline constexpr Message<Channel::gc, "Trigger (Young): Expedite mixed evacuation of {} regions", Number>
    expedite_mixed;
inline constexpr Message<Channel::gc, "Trigger (Young): Expedite promotion of {}", S> expedite_promotion;

// Decisions

// On gc+ergo, and later on gc+free.
inline constexpr Pattern<"Free: {}, Max: {} regular, {} humongous, Frag: {}% external, {}% internal; ", S, S,
                         S, Number, Number>
    free_set;
inline constexpr Pattern<"Reserve: {}, Max: {}", S, S> reserve;
inline constexpr Pattern<"Used: {}, Mutator Free: {} Collector Reserve: {}, Max: {}; Used: {}", S, Number, S,
                         S, S>
    late_reserve;
inline constexpr Pattern<" Old Collector Reserve: {}, Max: {}; Used: {}", S, S, S> old_reserve;
inline constexpr Message<Channel::free, "Wanted {} for young reserve, but only reserved: {}", S, S>
    short_reserve;
inline constexpr Message<Channel::ergo,
                         "At start of update refs, moving {} to Mutator free set from Collector Reserve ({}) "
                         "and from Old Collector Reserve ({})",
                         S, S, S>
    reserve_released;
inline constexpr Message<
    Channel::gc, "At start of update refs, moving {} to Mutator free partition from Collector Reserve", S>
    first_reserve_released;

inline constexpr auto taxed_phases =
    words("Mark. Expected Live", "Evacuation. Used CSet", "Update Refs. Used");
inline constexpr Message<Channel::ergo, "Pacer for {}: {}, Free: {}, Non-Taxable: {}, Alloc Tax Rate: {}x",
                         Word<taxed_phases>, S, S, S, Tax>
    taxed;
inline constexpr Message<Channel::ergo, "Pacer for Idle. Initial: {}, Alloc Tax Rate: {}x", S, Tenths> idle;
inline constexpr auto untaxed_phases = words("Reset", "Precleaning");
inline constexpr Message<Channel::ergo, "Pacer for {}. Non-Taxable: {}", Word<untaxed_phases, bool>, S>
    untaxed;

inline constexpr auto limit_names = words("CSet", "Evacuation");
inline constexpr Message<
    Channel::ergo, "Adaptive CSet Selection. Target Free: {}, Actual Free: {}, Max {}: {}, Min Garbage: {}",
    S, S, Word<limit_names, bool>, S, S>
    adaptive_limits;
inline constexpr Message<Channel::ergo, "CSet Selection. Actual Free: {}, Max CSet: {}", S, S> compact_limits;
inline constexpr Message<Channel::ergo,
                         "Adaptive CSet Selection for YOUNG. Max Evacuation: {}, Actual Free: {}.", S, S>
    young_limits;
inline constexpr Message<
    Channel::ergo,
    "Adaptive CSet Selection for GLOBAL. Max Young Evacuation: {}, Max Old Evacuation: {}, Actual Free: {}.",
    S, S, S>
    global_limits;
inline constexpr Message<Channel::ergo, "Collectable Garbage: {} ({}%), Immediate: {} ({}%), CSet: {} ({}%)",
                         S, Number, S, Number, S, Number>
    garbage;
inline constexpr Message<
    Channel::ergo,
    "Collectable Garbage: {} ({}%), Immediate: {} ({}%), {} regions, CSet: {} ({}%), {} regions", S, Number,
    S, Number, Number, S, Number, Number>
    late_garbage;
inline constexpr auto reference_stages = words("Encountered", "Discovered ", "Enqueued   ");
inline constexpr Message<Channel::ref, "{} references: Soft: {}, Weak: {}, Final: {}, Phantom: {}",
                         Word<reference_stages>, Number, Number, Number, Number>
    reference_counts;

// Trouble

inline constexpr auto allocation_kinds = words("TLAB, ", "Shared, ", "");
inline constexpr Message<Channel::gc, "Failed to allocate {}{}", Word<allocation_kinds>, S> allocation_failed;
inline constexpr Message<Channel::gc, "Failed to allocate {} for evacuation", S> evacuation_failed;
inline constexpr auto cancellations =
    words("Allocation Failure During Evacuation", "Allocation Failure", "Upgrade To Full GC", "Stopping VM",
          "Concurrent GC", "Humongous Allocation Failure", "System.gc()");
enum class Cancellation : std::uint8_t { evacuation, allocation, upgrade, exit, preemption };
// On gc, and later on gc+thread.
inline constexpr Pattern<"Cancelling GC: {}", Word<cancellations, Cancellation>> cancelling;
inline constexpr auto remarks =
    words("Cannot finish degeneration, upgrading to Full GC", "Degenerated GC upgrading to Full GC",
          "Preempting old generation mark to allow Young GC", "Terminating old gc cycle.",
          "Cancel marking: ", "Cancel marking: Old", "Cancel marking: Young", "Cancel marking: Global",
          "Bootstrap cycle for old generation was cancelled");
enum class Remark : std::uint8_t { cannot_finish, upgrading, preempting };
inline constexpr Message<Channel::gc, "{}", Sentence<remarks>> remark;
inline constexpr auto verdicts = words("Bad", "Good");
inline constexpr auto spaces = words("free", "used");
inline constexpr Message<Channel::ergo, "{} progress for {} space: {}, need {}", Word<verdicts, bool>,
                         Word<spaces, bool>, S, S>
    progress;
inline constexpr auto fragmentations = words("internal", "external");
inline constexpr Message<Channel::ergo, "{} progress for {} fragmentation: {}{}%, need {}%",
                         Word<verdicts, bool>, Word<fragmentations, bool>, Sign, Tenths, Tenths>
    defragmentation;

// The end of a cycle

inline constexpr Message<Channel::ergo, "At end of {}: ", TextUpTo<':'>> at_end;
inline constexpr auto users = words("Young generation ", "Old generation ", "");
inline constexpr Pattern<
    "{}used: {}, used regions: {}, humongous waste: {}, soft capacity: {}, max capacity: {}, available: {}",
    Word<users>, S, S, S, S, S, S>
    use;
inline constexpr Pattern<"GCU: {}%, MU: {}{}% during period of {}s", Tenths, Sign, Tenths, Uptime>
    utilization;
inline constexpr Pattern<"GCU: {}%, MU: {}{}% for duration {}s (totals to be subsumed in next gc report)",
                         Tenths, Sign, Tenths, Uptime>
    old_utilization;

// Generations

inline constexpr Message<Channel::ergo, "Start GC cycle{}", Word<generation_tags>> cycle_starts;
inline constexpr Message<Channel::age_debug, " - age {}: prev {} bytes, curr {} bytes, mortality {} ",
                         Padded<3>, ByteCount<10>, ByteCount<10>, Hundredths>
    cohort;
inline constexpr Message<Channel::age_debug,
                         "----------------------------------------------------------------------------">
    threshold_rule;
inline constexpr Message<Channel::age_trace, " (dark matter) Cohort population {} to {}", Padded<10>,
                         Padded<10>>
    dark_matter;
inline constexpr Message<Channel::age, "New tenuring threshold {} (min {}, max {})", Number, Number, Number>
    threshold;
inline constexpr Message<Channel::ergo,
                         "Planning to promote in place {} humongous regions and {} regular regions, spanning "
                         "a total of {} used bytes",
                         Number, Number, Exact>
    in_place;
inline constexpr Message<Channel::ergo, "Old-gen piggyback evac ({} regions, evacuating {}, reclaiming: {})",
                         Number, S, S>
    piggyback;
inline constexpr Message<
    Channel::ergo, "Chosen CSet evacuates young: {} (of which at least: {} are to be promoted), old: {}", S,
    S, S>
    chosen;
inline constexpr Message<Channel::ergo, "Evacuation Targets: YOUNG: {}, PROMOTE: {}, OLD: {}, TOTAL: {}", S,
                         S, S, S>
    targets;
inline constexpr auto directions = words("Old to Young", "Young to Old");
inline constexpr Message<Channel::ergo, "Transfer {} region(s) from {}, yielding increased size: {}", Number,
                         Word<directions, bool>, S>
    transfer;
inline constexpr auto occasions = words("Concurrent GC", "Degenerated GC", "Full GC", "Old Mark");
inline constexpr auto receivers = words("none", "young", "old");
inline constexpr Message<Channel::ergo,
                         "After {}, successfully transferred {} regions to {} to prepare for next gc, old "
                         "available: {}, young_available: {}",
                         Word<occasions, shenandoah::Occasion>, Number, Word<receivers>, S, S>
    balance;
inline constexpr Message<Channel::ergo,
                         "Old-Gen Collectable Garbage: {} consolidated with free: {}, over {} regions", S, S,
                         Number>
    old_garbage;
inline constexpr Message<Channel::ergo, "Old-Gen Immediate Garbage: {} over {} regions", S, Number>
    old_immediate;
inline constexpr auto old_choices = words("selected for defragmentation", "not selected");
inline constexpr Message<Channel::ergo, "Old regions {}: {}", Word<old_choices, bool>, Number> old_regions;
inline constexpr auto answers = words("no", "yes");
inline constexpr auto promotion_states = words("disabled", "enabled");
inline constexpr Message<
    Channel::ergo,
    "Promotion failed, size {}, has plab? {}, PLAB remaining: {}, plab promotions {}, promotion reserve: {}, "
    "promotion expended: {}, old capacity: {}, old_used: {}, old unaffiliated regions: {}",
    Exact, Word<answers, bool>, Exact, Word<promotion_states, bool>, Exact, Exact, Exact, Exact, Number>
    failed_promotion;
// Read, but not written.
inline constexpr auto unwritten_openings =
    words("No regions selected for mixed collection. ", "After choosing global collection set, ",
          "FullGC done: ", "Forcing transfer of ", "Trigger (Old): Expansion failure",
          "Trigger (Old): Old has become fragmented", "Squelching additional promotion failure",
          "Mixed evacuation budget", "Old generation transition");
inline constexpr Pattern<"{}{}", Word<unwritten_openings>, Rest> unwritten;

// Exit

inline constexpr auto exit_lines = words("Shenandoah Heap", "Reserved region:", "Collection set:");
inline constexpr Pattern<"{}{}", Indent, Word<exit_lines>> exit_line;
inline constexpr Pattern<"{}{} max, {} soft max, {} committed, {} used", Indent, S, S, S, S> heap_sizes;
inline constexpr Pattern<"{}{} x {}{}{} regions", Indent, Number, Number, Blank, Word<unit_letters>>
    heap_regions;
inline constexpr Pattern<"{}Status: {}", Indent, Rest> status;
inline constexpr Pattern<"{}- [{}, {}) ", Indent, Pointer, Pointer> reserved_region;
inline constexpr auto map_names = words("(vanilla): ", "(biased):  ");
inline constexpr Pattern<"{}- map {}{}", Indent, Word<map_names, bool>, Pointer> set_map;

}  // namespace gcsmith::unified::sh
