#pragma once

// The messages of ZGC.

#include "emitters/records/table_fields.h"
#include "emitters/unified/start_patterns.h"
#include "sim/jvm_setup.h"

namespace gcsmith::unified::z {

// "   256M (100%)" or a dash, in a column of 18 and a blank.
struct HeapCell {
  struct Value {
    Size size;
    std::int64_t percent = 0;
  };
  static constexpr unsigned width = 19;
  using Filled = Pattern<"{}M ({}%)", SizeIn<20, Precision::mb, 8>, Number>;

  static Field encode(const Value& cell) {
    return cell.size ? Field{Mb::encode(cell.size).digits, static_cast<std::int32_t>(cell.percent)}
                     : Field{0, -1};
  }
  static Value decode(const Field& field) {
    return field.mark < 0 ? Value{} : Value{Mb::decode(field), field.mark};
  }
  static char* print(char* out, const Field& field) {
    if (field.mark >= 0) return Filled::print(out, Filled::Fields{field, Number::encode(field.mark)});
    return std::ranges::copy(dash, out).out;
  }
  static bool scan(const char*& text, Field& field) {
    if (starts_with<dash.size()>(text, dash.data())) {
      text += dash.size();
      field = encode({});
      return true;
    }
    Filled::Fields parts;
    const char* end = Filled::scan(text, parts);
    if (end == nullptr || parts[1].digits > 1000) return false;
    field = {parts[0].digits, static_cast<std::int32_t>(parts[1].digits)};
    text = end;
    return true;
  }

 private:
  static constexpr std::string_view dash = "        -";
};
using Cell = Left<HeapCell, HeapCell::width>;

// Up to the first column of a row of statistics, which is nine wide and has a slash after it.
struct StatisticName : FreeText {
  static bool scan(const char*& text, Field& field) {
    constexpr std::ptrdiff_t first_column = 50;
    if (find_any<'\n'>(text) - text <= 2 * first_column) return false;
    const char* const slash = find_any<'/', '\n'>(text + first_column);
    if (*slash != '/') return false;
    const char* end = slash - 1;
    while (end > text && (is_digit(end[-1]) || end[-1] == '.' || end[-1] == ',')) --end;
    return take_up_to(std::min(end, slash - 10), text, field);
  }
};

// Start

inline constexpr auto start_lines =
    words("Initializing The Z Garbage Collector", "Using legacy single-generation mode",
          "Address Space Type: Contiguous/Unrestricted/Complete", "Address Space Size: unlimited",
          "Reserved Space Type: Contiguous/Unrestricted/Complete", "Medium Page Size: N/A",
          "Page Size Medium: N/A", "Uncommit: Enabled", "Uncommit: Disabled",
          "Uncommit: Implicitly Disabled (-Xms equals -Xmx)", "Using deprecated non-generational mode");
enum class StartLine : std::uint8_t {
  initializing,
  single_generation,
  address_space_type,
  unlimited_address_space,
  reserved_space_type,
  no_medium_page,
  no_medium_range,
  uncommits,
  never_uncommits,
  cannot_uncommit,
  deprecated_mode
};
inline constexpr Message<Channel::init, "{}", Sentence<start_lines>> start_line;

inline constexpr auto start_sizes =
    words("Min Capacity", "Initial Capacity", "Max Capacity", "Soft Max Capacity", "Max Reserve",
          "Medium Page Size", "Page Size Medium", "Pre-mapping", "Address Space Size");
enum class StartSize : std::uint8_t {
  min,
  initial,
  max,
  soft_max,
  reserve,
  medium_page,
  late_medium_page,
  premapped,
  address_space
};
inline constexpr Message<Channel::init, "{}: {}M", Word<start_sizes, StartSize>, Mb> start_size;
inline constexpr auto backing_lines =
    words("Heap backed by file", "Heap Backing Filesystem", "Heap Backing File",
          "Available space on backing filesystem", "NUMA Nodes");
enum class Backing : std::uint8_t { early_file, filesystem, file, space };
inline constexpr Message<Channel::init, "{}: {}", Word<backing_lines, Backing>, Rest> backing;
inline constexpr Message<Channel::init, "Address Space: {} - {} ({}T)", Pointer, Pointer, Number>
    address_range;
inline constexpr Message<Channel::init, "Address Space Size: {}M x 3 = {}M", Mb, Mb> address_views;
inline constexpr Message<Channel::init, "Reserved Space Size: {}", ExactSize> reserved_space;
inline constexpr Message<Channel::init, "Page Size Medium: Range [{}M, {}M]", Mb, Mb> medium_range;
inline constexpr Message<Channel::init, "Pre-touching: {}", IsEnabled> early_pre_touch;
inline constexpr Message<Channel::init, "Uncommit: Enabled, Delay: {}s", Number> early_uncommit;
inline constexpr Message<Channel::init, "Uncommit Delay: {}s", Number> uncommit_delay;
inline constexpr Message<Channel::init, "Workers: {} parallel, {} concurrent", Number, Number> early_workers;
inline constexpr auto worker_groups = words(" for Young Generation", " for Old Generation", " Max", "");
inline constexpr auto worker_modes = words("static", "dynamic");
inline constexpr Message<Channel::init, "GC Workers{}: {} ({})", Word<worker_groups>, Number,
                         Word<worker_modes, bool>>
    gc_workers;
inline constexpr auto runtime_endings = words(" parallel", "");
inline constexpr Message<Channel::init, "Runtime Workers: {}{}", Number, Word<runtime_endings, bool>>
    runtime_workers;

// Cycles

inline constexpr auto cycle_names = words("Minor", "Major");
inline constexpr Message<Channel::start, "Garbage Collection ({})", InParentheses> cycle_starts;
inline constexpr Message<Channel::gc, "Garbage Collection ({}) {}M({}%)->{}M({}%)", InParentheses, Mb, Number,
                         Mb, Number>
    cycle_ends;
inline constexpr Message<Channel::gc, "{} Collection ({})", Word<cycle_names, bool>, InParentheses>
    either_starts;
inline constexpr Message<Channel::gc, "{} Collection ({}) {}M({}%)->{}M({}%) {}s", Word<cycle_names, bool>,
                         InParentheses, Mb, Number, Mb, Number, Uptime>
    either_ends;
inline constexpr auto aborted_names = words("Garbage", "Minor", "Major");
inline constexpr Message<Channel::gc, "{} Collection ({}) Aborted", Word<aborted_names>, InParentheses>
    cycle_aborted;

inline constexpr auto generation_names =
    words("Young Generation (Promote All)", "Young Generation (Collect Roots)", "Young Generation",
          "Old Generation");
inline constexpr std::array generation_kinds{PhaseKind::promote_all, PhaseKind::collect_roots,
                                             PhaseKind::collect_generation, PhaseKind::collect_generation};
inline constexpr Message<Channel::phases, "{}", Word<generation_names>> generation_starts;
inline constexpr Message<Channel::phases, "{} {}M({}%)->{}M({}%) {}s", Word<generation_names>, Mb, Number, Mb,
                         Number, Uptime>
    generation_ends;
inline constexpr Message<Channel::phases, "{} Aborted", Word<generation_names>> generation_aborted;

inline constexpr auto pause_names = words("Mark Start (Major)", "Mark Start", "Mark End", "Relocate Start");
inline constexpr Message<Channel::phases, "Pause {} {}ms", Word<pause_names>, Millis> pause;

// Marking has the words of CMS.
inline constexpr auto phase_names =
    words("Mark Continue", "Mark Free", "Process Non-Strong References", "Reset Relocation Set",
          "Destroy Detached Pages", "Select Relocation Set", "Prepare Relocation Set", "Remap Roots",
          "Relocate", "Process Non-Strong");
inline constexpr Message<Channel::phases, "Concurrent {} {}ms", Word<phase_names>, Millis> phase;

inline constexpr Message<Channel::task, "Using {} workers", Number> using_workers;
inline constexpr auto generation_words = words("Young", "Old");
using IsOld = Word<generation_words, bool>;
inline constexpr Message<Channel::task, "Using {} Workers for {} Generation", Number, IsOld>
    using_workers_for;
inline constexpr auto soft_spellings = words("SoftReferences", "Soft References");
inline constexpr Message<Channel::ref, "Clearing All {}", Word<soft_spellings, bool>>
    clearing_soft_references;
inline constexpr auto threshold_reasons = words("Computed", "Promote All", "ZTenuringThreshold");
inline constexpr Message<Channel::reloc, "Using tenuring threshold: {} ({})", Number,
                         Word<threshold_reasons, zgc::ThresholdReason>>
    threshold;

inline constexpr auto stall_names = words("Allocation", "Relocation");
inline constexpr Message<Channel::gc, "{} Stall ({}) {}ms", Word<stall_names, StallKind>, InParentheses,
                         Millis>
    stall;
inline constexpr Message<Channel::gc, "Out Of Memory ({})", InParentheses> no_memory;
inline constexpr Message<Channel::heap, "Capacity: {}M({}%)->{}M({}%), Uncommitted: {}M", Mb, Number, Mb,
                         Number, Mb>
    early_uncommitted;
inline constexpr Message<Channel::heap, "Uncommitted: {}M({}%)", Mb, Number> uncommitted;
inline constexpr Message<Channel::heap, "Uncommitter ({}) Uncommitted: {}M({}%) in {}ms", Number, Mb, Number,
                         Millis>
    late_uncommitted;

// The report at the end of a collection. Its fixed lines are on several channels.

inline constexpr auto titles = words(
    "               Mark Start          Mark End        Relocate Start      Relocate End           High      "
    "         Low         ",
    "               Mark Start          Mark End        Relocate Start      Relocate End    ",
    "Heap Statistics:", "Young Generation Statistics:", "Old Generation Statistics:",
    "                        Mark Start        Mark End      Relocate Start    Relocate End   ",
    "                       Candidates     Selected     In-Place         Size        Empty    Relocated ",
    "Age Table:",
    "                   Live             Garbage             Small              Medium             Large     "
    "   ",
    "                      Encountered   Discovered     Enqueued ", "Relocation: Incomplete");
enum class Title : std::uint8_t {
  heap_columns,
  generation_columns,
  heap,
  young,
  old,
  stall_columns,
  page_columns,
  ages,
  age_columns,
  reference_columns
};
inline constexpr Pattern<"{}", Sentence<titles>> title;

using Stalls = Padded<8>;
inline constexpr Message<Channel::alloc, "Allocation Stalls:   {}         {}         {}         {}         ",
                         Stalls, Stalls, Stalls, Stalls>
    stalls;
inline constexpr Message<Channel::load, "Load: {}/{}/{}", Hundredths, Hundredths, Hundredths> load;
inline constexpr Message<Channel::load, "Load: {} ({}%) / {} ({}%) / {} ({}%)", Hundredths, Number,
                         Hundredths, Number, Hundredths, Number>
    load_with_shares;
inline constexpr Message<Channel::mmu, "MMU: 2ms/{}%, 5ms/{}%, 10ms/{}%, 20ms/{}%, 50ms/{}%, 100ms/{}%",
                         Tenths, Tenths, Tenths, Tenths, Tenths, Tenths>
    utilization;
inline constexpr Message<Channel::marking,
                         "Mark: {} stripe(s), {} proactive flush(es), {} terminate flush(es), {} "
                         "completion(s), {} continuation(s) ",
                         Number, Number, Number, Number, Number>
    marking;
inline constexpr Message<Channel::marking, "Mark Stack Usage: {}M", Mb> mark_stack;
inline constexpr Message<Channel::nmethod, "NMethods: {} registered, {} unregistered", Number, Number>
    compiled_methods;
inline constexpr Message<Channel::metaspace, "Metaspace: {}M used, {}M capacity, {}M committed, {}M reserved",
                         Mb, Mb, Mb, Mb>
    early_metaspace;
inline constexpr Message<Channel::metaspace, "Metaspace: {}M used, {}M committed, {}M reserved", Mb, Mb, Mb>
    metaspace;

inline constexpr auto reference_names = words("Soft", "Weak", "Final", "Phantom");
inline constexpr Message<Channel::ref, "{}: {} encountered, {} discovered, {} enqueued",
                         Word<reference_names>, Number, Number, Number>
    reference_counts;
inline constexpr auto reference_labels =
    words("Soft References:", "Weak References:", "Final References:", "Phantom References:");
using Column = Padded<12>;
using MbColumn = SizeIn<20, Precision::mb, 11>;
inline constexpr Message<Channel::ref, "{}{} {} {} ", Left<Word<reference_labels>, 21>, Column, Column,
                         Column>
    reference_row;

inline constexpr Message<Channel::reloc, "Relocation: Successful, {}M relocated", Mb> relocated;
inline constexpr auto page_labels = words("Small Pages:", "Medium Pages:", "Large Pages:");
inline constexpr Message<Channel::reloc, "{} {} / {}M, Empty: {}M, Relocated: {}M, In-Place: {}",
                         Word<page_labels>, Number, Mb, Mb, Mb, Number>
    pages;
inline constexpr Message<Channel::reloc, "{}{} {} {} {}M {}M {}M ", Left<Word<page_labels>, 21>, Column,
                         Column, Column, MbColumn, MbColumn, MbColumn>
    page_row;
inline constexpr Message<Channel::reloc, "Forwarding Usage: {}M", Mb> forwarding;

inline constexpr auto age_labels =
    words("Eden ", "Survivor 1 ", "Survivor 2 ", "Survivor 3 ", "Survivor 4 ", "Survivor 5 ", "Survivor 6 ",
          "Survivor 7 ", "Survivor 8 ", "Survivor 9 ", "Survivor 10 ", "Survivor 11 ", "Survivor 12 ",
          "Survivor 13 ", "Survivor 14 ");
using Candidates = Padded<7>;
using Selected = Left<Number, 9>;
inline constexpr Message<Channel::reloc, "{}{}{}{} / {}{} / {}{} / {}", Left<Word<age_labels>, 12>, Cell,
                         Cell, Candidates, Selected, Candidates, Selected, Candidates, Selected>
    age_row;

inline constexpr auto bound_names = words("Min", "Max", "Soft Max");
inline constexpr Message<Channel::heap, "{} Capacity: {}M({}%)", Word<bound_names>, Mb, Number> bound;
inline constexpr auto row_labels =
    words(" Capacity: ", "  Reserve: ", "     Free: ", "     Used: ", "     Live: ", "Allocated: ",
          "  Garbage: ", "Reclaimed: ", " Promoted: ", "Compacted: ");
enum class Row : std::uint8_t {
  capacity,
  reserve,
  free,
  used,
  live,
  allocated,
  garbage,
  reclaimed,
  promoted,
  compacted
};
inline constexpr Message<Channel::heap, "{}{}{}{}{}{}{}", Word<row_labels, Row>, Cell, Cell, Cell, Cell, Cell,
                         Cell>
    heap_row;
inline constexpr Message<Channel::heap, "{}{}{}{}{}", Word<row_labels, Row>, Cell, Cell, Cell, Cell>
    generation_row;

// Statistics

inline constexpr auto statistics_lines = words(
    "=== Garbage Collection Statistics "
    "========================================================================================================"
    "===============",
    "                                                             Last 10s              Last 10m             "
    " Last 10h                Total",
    "                                                             Avg / Max             Avg / Max            "
    " Avg / Max             Avg / Max",
    "========================================================================================================"
    "=================================================");
inline constexpr Message<Channel::stats, "{}", Sentence<statistics_lines>> statistics_line;
inline constexpr auto units = words("ms", "ops/s", "MB/s", "MB", "threads");
enum class Unit : std::uint8_t { milliseconds, per_second, megabytes_per_second, megabytes, threads };
using Most = Left<Figure, 9>;
inline constexpr Message<Channel::stats, "{}{} / {} {} / {} {} / {} {} / {}   {}", StatisticName, Figure,
                         Most, Figure, Most, Figure, Most, Figure, Most, Word<units, Unit>>
    statistic;

// Exit

inline constexpr Message<Channel::exit, "Stopping ZGC"> stopping;
inline constexpr Pattern<" ZHeap           used {}M, capacity {}M, max capacity {}M", Mb, Mb, Mb> heap;
inline constexpr Pattern<"  Cache          {}M ({})", Mb, Number> cache;
inline constexpr Pattern<"   size classes  {} ({})", ExactSize, Number> first_size_class;
inline constexpr Pattern<", {} ({})", ExactSize, Number> size_class;

}  // namespace gcsmith::unified::z
