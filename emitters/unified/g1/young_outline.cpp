#include "emitters/unified/g1/young_outline.h"

#include <span>

#include "emitters/unified/g1/patterns.h"
#include "emitters/unified/outline.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;

enum class Form : std::uint8_t { time, shared, single, count, single_count, skipped, references, weak_roots };

// What a row is a share of.
enum class Of : std::uint8_t {
  nothing,
  phase,
  bookkeeping,  // what the other sources leave of the phase after evacuation
  roots,
  new_cards,
  old_cards,
  all_cards,
  copying,
  ending,
  referring,
  failure,
  freeing,
  first_cleanup,
  second_cleanup,
  new_card_count,
  old_card_count,
  all_card_count,
  copied_bytes,
  failed_regions,
  workers,
  humongous,
  humongous_freed,
};

enum class When : std::uint8_t {
  always,
  failed,
  starts_cycle,
  or_skipped
};  // the last: without humongous objects

struct Row {
  std::size_t indent;
  std::string_view label;
  Form form;
  Of source = Of::nothing;
  double share = 1;
  Releases releases;
  When when = When::always;
};

using enum Form;
using enum Of;
using enum When;

// Three layouts were recorded; the JDKs between take the nearest.
constexpr Releases early{0, 13};
constexpr Releases later{14};
constexpr Releases middle{14, 19};
constexpr Releases late{20};
constexpr Releases before_25{20, 24};
constexpr Releases from_25{25};

constexpr auto before_rows = std::to_array<Row>({
    {4, "Pre Evacuate Prepare", time, phase, 0.45, late},
    {6, "JT Retire TLABs And Flush Logs (ms):", shared, phase, 0.02, late},
    {6, "Non-JT Flush Logs (ms):", single, phase, 0.01, late},
    {4, "Prepare TLABs", time, phase, 0.05, {0, 19}},
    {4, "Concatenate Dirty Card Logs", time, phase, 0.02, middle},
    {4, "Choose Collection Set", time, phase, 0.1},
    {4, "Humongous Register", time, phase, 0.5, early},
    {4, "Region Register", time, phase, 0.4, later},
    {4, "Prepare Heap Roots", time, phase, 0.01, later},
    {4, "Clear Claimed Marks", time, phase, 0.02, {0, 19}, starts_cycle},
});

constexpr auto merge_rows = std::to_array<Row>({
    {4, "Prepare Merge Heap Roots", time, phase, 0.04},
    {4, "Eager Reclaim (ms):", single, phase, 0.01, middle, or_skipped},
    {4, "Remembered Sets (ms):", shared, phase, 0.15},
    {6, "Eager Reclaim (ms):", single, phase, 0.01, late, or_skipped},
    {6, "Merged Sparse:", count, old_card_count, 0.02, middle},
    {6, "Merged Fine:", count, old_card_count, 0.01, middle},
    {6, "Merged Coarse:", count, nothing, 0, middle},
    {6, "Dirty Cards:", count, old_card_count, 1, middle},
    {6, "Merged Inline:", count, old_card_count, 0.02, late},
    {6, "Merged ArrayOfCards:", count, old_card_count, 0.007, late},
    {6, "Merged Howl:", count, old_card_count, 0.012, late},
    {6, "Merged Full:", count, nothing, 0, late},
    {6, "Merged Howl Inline:", count, old_card_count, 0.02, late},
    {6, "Merged Howl ArrayOfCards:", count, old_card_count, 0.005, late},
    {6, "Merged Howl BitMap:", count, old_card_count, 0.024, late},
    {6, "Merged Howl Full:", count, nothing, 0, late},
    {6, "Merged Cards:", count, old_card_count, 1, late},
    {4, "Hot Card Cache (ms):", shared, phase, 0.01, middle},
    {6, "Dirty Cards:", count, nothing, 0, middle},
    {6, "Skipped Cards:", count, nothing, 0, middle},
    {4, "Distribute Log Buffers", time, phase, 0.01, from_25},
    {4, "Log Buffers (ms):", shared, phase, 0.1},
    {6, "Dirty Cards:", count, new_card_count},
    {6, "Skipped Cards:", count},
});

constexpr auto evacuate_rows = std::to_array<Row>({
    {4, "Ext Root Scanning (ms):", shared, roots, 0.97},
    {4, "Update RS (ms):", shared, new_cards, 1, early},
    {6, "Processed Buffers:", count, new_card_count, 0.02, early},
    {6, "Scanned Cards:", count, new_card_count, 1, early},
    {6, "Skipped Cards:", count, nothing, 0, early},
    {4, "Scan RS (ms):", shared, old_cards, 1, early},
    {6, "Scanned Cards:", count, old_card_count, 1, early},
    {6, "Claimed Cards:", count, old_card_count, 1.2, early},
    {6, "Skipped Cards:", count, nothing, 0, early},
    {4, "Code Root Scanning (ms):", shared, roots, 0.01, early},
    {4, "AOT Root Scanning (ms):", skipped, nothing, 0, early},
    {4, "Scan Heap Roots (ms):", shared, all_cards, 1, later},
    {6, "Scanned Cards:", count, all_card_count, 1, later},
    {6, "Scanned Blocks:", count, all_card_count, 0.9, later},
    {6, "Claimed Chunks:", count, all_card_count, 0.4, later},
    {6, "Found Roots:", count, all_card_count, 4, late},
    {4, "Code Root Scan (ms):", shared, roots, 0.01, later},
    {6, "Scanned Nmethods:", count, nothing, 0, late},
    {4, "Object Copy (ms):", shared, copying},
    {4, "Termination (ms):", shared, ending},
    {6, "Termination Attempts:", count, workers},
    {4, "GC Worker Other (ms):", shared, roots, 0.02},
    {4, "GC Worker Total (ms):", shared, phase},
});

constexpr auto after_rows = std::to_array<Row>({
    {4, "Code Roots Fixup", time, bookkeeping, 0.01, {0, 19}},
    {4, "NMethod List Cleanup", time, bookkeeping, 0.01, late},
    {4, "Clear Card Table", time, bookkeeping, 0.3, early},
    {4, "Reference Processing", references, referring},
    {4, "Weak Processing", weak_roots, bookkeeping, 0.15},
    {4, "Evacuation Failure", time, failure, 1, early, failed},
    {4, "Merge Per-Thread State", time, bookkeeping, 0.05, early},
    {4, "Code Roots Purge", time, bookkeeping, 0.01, early},
    {4, "Redirty Cards", time, bookkeeping, 0.1, early},
    {4, "DerivedPointerTable Update", time, bookkeeping, 0.01, early},
    {4, "Free Collection Set", time, freeing, 1, early},
    {4, "Humongous Reclaim", time, bookkeeping, 0.03, early},
    {4, "Post Evacuate Cleanup 1", time, first_cleanup, 1, later},
    {6, "Merge Per-Thread State (ms):", single, bookkeeping, 0.02, later},
    {8, "Copied Bytes:", count, copied_bytes, 1, later},
    {8, "LAB Waste:", count, copied_bytes, 0.002, later},
    {8, "LAB Undo Waste:", count, nothing, 0, later},
    {8, "Evac Fail Extra Cards:", count, nothing, 0, from_25},
    {6, "Clear Logged Cards (ms):", shared, bookkeeping, 0.02, later},
    {6, "Recalculate Used Memory (ms):", single, bookkeeping, 0.005, later},
    {6, "Remove Self Forwards (ms):", shared, failure, 0.5, middle, failed},
    {6, "Restore Retained Regions (ms):", shared, failure, 0.5, before_25, failed},
    {8, "Evacuation Failure Regions:", count, failed_regions, 1, before_25, failed},
    {6, "Restore Evacuation Failed Regions (ms):", shared, failure, 0.5, from_25, failed},
    {8, "Evacuation Failed Regions:", count, failed_regions, 1, from_25, failed},
    {8, "Remove Self Forwards (ms):", shared, failure, 0.45, late, failed},
    {4, "Post Evacuate Cleanup 2", time, second_cleanup, 1, later},
    {6, "Recalculate Used Memory (ms):", single, bookkeeping, 0.005, later, failed},
    {6, "Restore Preserved Marks (ms):", shared, failure, 0.45, {14, 24}, failed},
    {6, "Process Evacuation Failed Regions (ms):", shared, failure, 0.45, from_25, failed},
    {6, "Reset Hot Card Cache (ms):", single, bookkeeping, 0.01, middle},
    {6, "Purge Code Roots (ms):", single, bookkeeping, 0.005, middle},
    {6, "Update Derived Pointers (ms):", single, bookkeeping, 0.005, later},
    {6, "Eagerly Reclaim Humongous Objects (ms):", single, bookkeeping, 0.02, later, or_skipped},
    {8, "Humongous Total:", single_count, humongous, 1, later, or_skipped},
    {8, "Humongous Candidates:", single_count, humongous, 1, later, or_skipped},
    {8, "Humongous Reclaimed:", single_count, humongous_freed, 1, later, or_skipped},
    {6, "Sample CSet Candidates (ms):", skipped, nothing, 0, from_25},
    {6, "Redirty Logged Cards (ms):", shared, bookkeeping, 0.01, later},
    {8, "Redirtied Cards:", count, new_card_count, 0.8, later},
    {6, "Resize TLABs (ms):", shared, bookkeeping, 0.005, late},
    {6, "Free Collection Set (ms):", shared, freeing, 0.5, later},
    {4, "Rebuild Free List", time, bookkeeping, 0.15, later},
    {4, "Start New Collection Set", time, bookkeeping, 0.01, {0, 19}},
    {4, "Resize TLABs", time, bookkeeping, 0.01, {0, 19}},
    {4, "Prepare For Mutator", time, bookkeeping, 0.08, late},
    {4, "Expand Heap After Collection", time, bookkeeping, 0.005},
});

// Up to JDK 24, the counts that were added last have no colon.
bool lacks_colon(std::string_view label, int jdk) {
  constexpr Releases with_colons{25};
  const bool is_new = std::ranges::any_of(words("Merged", "Scanned Nm", "Copied", "LAB", "Humongous"),
                                          [&](std::string_view start) { return label.starts_with(start); });
  return is_new && !with_colons.has(jdk) && (late.has(jdk) || !label.starts_with("Merged"));
}

double milliseconds(Duration time) { return seconds(time) * 1000; }

class YoungOutline {
 public:
  YoungOutline(DecoratedText& log, int jdk, const Collection& pause, const Internals& internals)
      : outline_(log, jdk, pause),
        jdk_(jdk),
        pause_(pause),
        internals_(internals),
        parts_(internals.evacuation) {}

  void print(const Phase& timed) {
    phase_time_ = *timed.duration;
    if (timed.kind == PhaseKind::pre_evacuate) print(before_rows);
    if (timed.kind == PhaseKind::merge_heap_roots) print(merge_rows);
    if (timed.kind == PhaseKind::evacuate) print(evacuate_rows);
    if (timed.kind == PhaseKind::post_evacuate) print(after_rows);
  }

 private:
  void print(std::span<const Row> rows) {
    for (const Row& row : rows) {
      const bool is_left_out = (row.when == failed && !pause_.evacuation_failed) ||
                               (row.when == starts_cycle && pause_.role != Role::concurrent_start);
      if (row.releases.has(jdk_) && !is_left_out) print(row, value_of(row.source) * row.share);
    }
  }

  void print(const Row& row, double value) {
    const bool is_count = row.form == count || row.form == single_count;
    const std::string_view label =
        row.label.substr(0, row.label.size() - (is_count && lacks_colon(row.label, jdk_) ? 1 : 0));
    const std::int64_t threads = row.form == single || row.form == single_count ? 1 : *pause_.workers;
    if (row.form == skipped || (row.when == or_skipped && parts_.humongous == 0 && late.has(jdk_))) {
      outline_.skipped(row.indent, label);
    } else if (is_count) {
      outline_.count(row.indent, label, static_cast<std::int64_t>(std::ceil(value)), threads);
    } else if (row.form == shared || row.form == single) {
      outline_.workers(row.indent, label, value, threads);
    } else {
      outline_.time(row.indent, label, value);
      if (row.form == references) outline_.references(row.indent, internals_.references, value, 1);
      if (row.form == weak_roots) outline_.weak_roots(row.indent + 2, value);
    }
  }

  [[nodiscard]] double value_of(Of source) const {
    const Duration rest = phase_time_ - parts_.references - parts_.failure - parts_.freeing;
    const auto number = [](std::int64_t whole) { return static_cast<double>(whole); };
    switch (source) {
      case nothing: break;
      case phase: return milliseconds(phase_time_);
      case bookkeeping: return milliseconds(rest);
      case roots: return milliseconds(parts_.roots);
      case new_cards: return milliseconds(parts_.new_cards);
      case old_cards: return milliseconds(parts_.remembered_cards);
      case all_cards: return milliseconds(parts_.new_cards + parts_.remembered_cards);
      case copying: return milliseconds(parts_.copying);
      case ending: return milliseconds(parts_.ending);
      case referring: return milliseconds(parts_.references);
      case failure: return milliseconds(parts_.failure);
      case freeing: return milliseconds(parts_.freeing);
      case first_cleanup: return milliseconds(rest / 4 + parts_.failure / 2);
      case second_cleanup: return milliseconds(rest / 4 + parts_.failure / 2 + parts_.freeing);
      case new_card_count: return number(parts_.new_card_count);
      case old_card_count: return number(parts_.remembered_card_count);
      case all_card_count: return number(parts_.new_card_count + parts_.remembered_card_count);
      case copied_bytes: return as_double(*pause_.copied + *pause_.promoted);
      case failed_regions: return number(parts_.failed_regions);
      case workers: return number(*pause_.workers);
      case humongous: return number(parts_.humongous);
      case humongous_freed: return number(parts_.humongous_freed);
    }
    return 0;
  }

  Outline outline_;
  int jdk_;
  const Collection& pause_;
  const Internals& internals_;
  const Evacuation& parts_;
  Duration phase_time_{};
};

}  // namespace

void print_young_phases(DecoratedText& log, const JvmSetup& setup, const Collection& pause,
                        const Internals& internals) {
  std::optional<YoungOutline> outline;
  if (log.shows(Channel::phases_debug) || log.shows(Channel::phases_ref_debug))
    outline.emplace(log, setup.jdk, pause, internals);
  const bool is_fine = phase_decimals(setup.jdk) > 1;
  for (const Phase& timed : pause.phases) {
    const std::size_t name = index_from(PhaseKind::pre_evacuate, timed.kind);
    is_fine ? log.line(finer_young_phase, name, timed.duration) : log.line(young_phase, name, timed.duration);
    if (outline) outline->print(timed);
  }
}

}  // namespace gcsmith
