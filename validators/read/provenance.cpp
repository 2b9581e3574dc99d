#include "validators/read/provenance.h"

namespace gcsmith {
namespace {

using enum CollectorKind;

constexpr int any = 1000;

struct Clue {
  std::string_view sign;
  CollectorKind collector = unknown;
  int since = 0, until = any;
  bool is_sure = true;  // otherwise CMS has it too
};

constexpr auto legacy_clues = std::to_array<Clue>({
    {"Metaspace", unknown, 8},
    {"Metadata GC", unknown, 8},
    {"Perm", unknown, 0, 7},
    {"perm gen", unknown, 0, 7},
    {"(Allocation Failure)", unknown, 7},
    {"(System.gc())", unknown, 7},
    {"(System)", unknown, 0, 7},
    {"Stopping threads took", unknown, 7},
    {"CommandLine flags", unknown, 6},
    {"[Times:", unknown, 5},
    {"[DefNew", serial, 0, any, false},
    {"[Tenured", serial, 0, any, false},
    {"def new generation", serial, 0, any, false},
    {"ParNew", parnew, 0, any, false},
    {"par new generation", parnew, 0, any, false},
    {"CMS-", cms},
    {"[CMS", cms},
    {"(CMS ", cms},
    {"mark-sweep generation", cms},
    {"[Rescan", cms},
    {"(concurrent mode ", cms},
    {"PSYoungGen", parallel},
    {"ParOldGen", parallel},
    {"PSOldGen", parallel},
    {"[GC remark", g1, 6},
    {"[GC cleanup", g1, 6},
    {"[G1Ergonomics", g1, 7},
    {"[Eden: ", g1, 7},
    {"GC Workers: ", g1, 7},
    {"(Ergonomics)", parallel, 7},
    {"[GC pause", g1, 6},
    {"[GC concurrent-", g1, 6},
    {"garbage-first", g1, 6},
    {"(partial)", g1, 6, 7},
    {"to-space overflow", g1, 6, 7},
    {"[GC Worker Start Time", g1, 6, 7},
    {"[Code Root Fixup", g1, 7},
    {"[Code Root Purge", g1, 8},
    {"[Finalize Marking", g1, 8},
    {"[Pause ", shenandoah, 8},
    {"[Concurrent ", shenandoah, 8},
});

constexpr auto unified_clues = std::to_array<Clue>({
    {"DefNew:", serial},
    {"Tenured:", serial},
    {"PSYoungGen:", parallel},
    {"ParOldGen:", parallel},
    {"Safepoint \"Parallel", parallel},
    {"Safepoint \"Serial", serial, 23},
    {"(Ergonomics)", parallel, 0, 22},
    {") CMS: ", cms, 0, 13},
    {"Pause Initial Mark", cms, 0, 13},
    {"Pause Initial Mark (", g1, 0, 10},
    {"Young (Prepare Mixed)", g1, 11},
    {"Evacuate Collection Set", g1},
    {"Survivor regions", g1},
    {"Humongous regions", g1},
    {"Concurrent Mark From Roots", g1},
    {"Concurrent Scan Root Regions", g1},
    {"Concurrent Rebuild Remembered", g1, 11},
    {"Concurrent Cleanup for Next Mark", g1},
    {"Safepoint \"G1", g1},
    {"region: G1", g1},
    {"ParNew:", cms, 0, 13},
    {"Concurrent Sweep", cms, 0, 13},
    {"Abortable Preclean", cms, 0, 13},
    {"(G1 ", g1},
    {"Eden regions", g1},
    {"Pause Young (G1 ", g1, 0, 10},
    {"Pause Mixed", g1, 0, 10},
    {"Young (Normal)", g1, 11},
    {"Young (Concurrent Start)", g1, 11},
    {"Young (Mixed)", g1, 11},
    {"Pause Cleanup", g1},
    {"Concurrent Cycle", g1, 0, 15},
    {"Concurrent Mark Cycle", g1, 16},
    {"Concurrent Undo Cycle", g1, 16},
    {"Merge Heap Roots", g1, 14},
    {"Archive regions", g1, 12, 20},
    {"(G1 Preventive", g1, 17, 20},
    {"To-space exhausted", g1, 0, 20},
    {"(Evacuation Failure)", g1, 18, 21},
    {"(Evacuation Failure: ", g1, 22},
    {"and Scrub Regions", g1, 20},
    {"Pause Mark Start", zgc, 11},
    {"Pause Mark End", zgc, 11},
    {"Pause Relocate Start", zgc, 11},
    {"Concurrent Relocate", zgc, 11},
    {" Relocation Set", zgc, 11},
    {"Concurrent Process Non-Strong", zgc, 11},
    {"Allocation Stall (", zgc, 11},
    {"Relocation Stall (", zgc, 11},
    {"MMU: 2ms", zgc, 11},
    {"Safepoint \"ZMark", zgc},
    {"Safepoint \"ZRelocate", zgc},
    {"Safepoint \"XMark", zgc, 21, 23},
    {"Safepoint \"XRelocate", zgc, 21, 23},
    {") O: ", zgc, 21},
    {"Garbage Collection (", zgc, 11, 23},
    {"Minor Collection (", zgc, 21},
    {"Major Collection (", zgc, 21},
    {") y: ", zgc, 21},
    {") Y: ", zgc, 21},
    {"Concurrent Mark Free", zgc, 17},
    {"Pause Init Mark", shenandoah},
    {"Pause Final Mark", shenandoah},
    {" Update Refs", shenandoah},
    {"Pause Final Roots", shenandoah},
    {"Pause Degenerated", shenandoah},
    {"Concurrent evacuation", shenandoah},
    {"Concurrent marking", shenandoah},
    {"Concurrent cleanup", shenandoah},
    {"Concurrent update ", shenandoah},
    {"Concurrent reset", shenandoah},
    {"Pacer for ", shenandoah},
    {"Safepoint \"Shenandoah", shenandoah},
    {"Trigger (", shenandoah, 24},
    {"Trigger: ", shenandoah},
    {"Mark (Young)", shenandoah, 24},
    {"Concurrent weak references", shenandoah, 16},
    {"%) committed, ", epsilon, 11},
    {"NonClass:", unknown, 11},
    {"Entering safepoint region", unknown, 0, 12},
    {"Safepoint \"", unknown, 13},
    {"Leaving safepoint: ", unknown, 17},
    {" runnable, ", unknown, 25},
});

}  // namespace

void Provenance::examine(Dialect its_dialect, std::string_view line) {
  if (dialect == Dialect::native_image) return;
  // A log that changes its dialect is of several JDKs.
  const bool has_changed = dialect != Dialect::unknown && dialect != its_dialect;
  if (has_changed && line.find("GC") == std::string_view::npos) return;
  if (has_changed) *this = {};
  dialect = its_dialect;
  const bool is_legacy = dialect == Dialect::legacy;
  (is_legacy ? until_ : since_) =
      is_legacy ? std::min<std::int64_t>(until_, 8) : std::max<std::int64_t>(since_, 9);
  bool names_collector = false;
  for (const Clue& clue : is_legacy ? std::span<const Clue>(legacy_clues) : unified_clues) {
    if (line.find(clue.sign) == std::string_view::npos ||
        line.starts_with("CommandLine") != clue.sign.starts_with("CommandLine"))
      continue;
    since_ = std::max<std::int64_t>(since_, clue.since);
    until_ = std::min<std::int64_t>(until_, clue.until);
    const bool says_more = clue.is_sure || (!is_sure_of_collector_ && implied_ != parnew);
    if (clue.collector == unknown || !says_more) continue;
    implied_ = clue.collector;
    is_sure_of_collector_ = clue.is_sure;
    names_collector = true;
  }
  const bool is_of_a_pause = line.find(is_legacy ? "[GC" : "Pause ") != std::string_view::npos;
  const bool may_agree = !is_sure_of_collector_ && (stated_ == cms || stated_ == parnew);
  if (names_collector && is_of_a_pause) is_contradicted_ = implied_ != stated_ && !may_agree;
}

void Provenance::take_native_image() {
  if (dialect == Dialect::native_image) return;
  *this = {};
  dialect = Dialect::native_image;
  stated_ = serial;
}

void Provenance::take(const JvmStart& start) {
  if (start.collector != unknown) {
    stated_ = start.collector;
    implied_ = unknown;
    is_sure_of_collector_ = is_contradicted_ = false;
  }
  if (!start.jdk) return;
  stated_oldest_ = stated_oldest_ ? std::min(*stated_oldest_, *start.jdk) : *start.jdk;
  stated_newest_ = std::max(*stated_newest_, *start.jdk);
}

// Clues that contradict each other come from several runs, and then they bound the range from outside.
Count Provenance::oldest_jdk() const {
  if (stated_oldest_) return stated_oldest_;
  return since_ > 0 ? Count{std::min(since_, until_)} : Count{};
}

Count Provenance::newest_jdk() const {
  if (stated_newest_) return stated_newest_;
  return until_ < unbounded ? Count{std::max(since_, until_)} : Count{};
}

}  // namespace gcsmith
