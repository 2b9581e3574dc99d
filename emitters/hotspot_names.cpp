#include "emitters/hotspot_names.h"

#include <algorithm>

namespace gcsmith {
namespace {

// A later row replaces an earlier one from its JDK on.
template <class Enum>
struct Name {
  Enum value;
  std::string_view text;
  int since = 0;
  CollectorKind only = CollectorKind::unknown;
};

constexpr auto causes = std::to_array<Name<Cause>>({
    {Cause::allocation_failure, "Allocation Failure"},
    {Cause::ergonomics, "Ergonomics"},
    {Cause::system_gc, "System"},
    {Cause::system_gc, "System.gc()", 7},
    {Cause::metadata_threshold, "Permanent Generation Full"},
    {Cause::metadata_threshold, "Metadata GC Threshold", 8},
    {Cause::metadata_clear_soft_references, "Last ditch collection"},
    {Cause::metadata_clear_soft_references, "Metadata GC Clear Soft References", 9},
    {Cause::gc_locker, "GCLocker Initiated GC"},
    {Cause::heap_dump, "Heap Dump Initiated GC"},
    {Cause::heap_inspection, "Heap Inspection Initiated GC"},
    {Cause::diagnostic_command, "Diagnostic Command"},
    {Cause::cms_initial_mark, "CMS Initial Mark"},
    {Cause::cms_final_remark, "CMS Final Remark"},
    {Cause::g1_evacuation, "G1 Evacuation Pause"},
    {Cause::g1_humongous_allocation, "G1 Humongous Allocation"},
    {Cause::g1_preventive, "G1 Preventive Collection"},
    {Cause::g1_periodic, "G1 Periodic Collection"},
    {Cause::g1_compaction, "G1 Compaction Pause"},
    {Cause::timer, "Timer"},
    {Cause::warmup, "Warmup"},
    {Cause::allocation_rate, "Allocation Rate"},
    {Cause::allocation_stall, "Allocation Stall"},
    {Cause::proactive, "Proactive"},
    {Cause::high_usage, "High Usage"},
    {Cause::heuristics, "Concurrent GC"},
});

constexpr auto operations = std::to_array<Name<Operation>>({
    {Operation::collect_for_allocation, "GenCollectForAllocation"},
    {Operation::collect_for_allocation, "SerialCollectForAllocation", 23},
    {Operation::collect_for_allocation, "ParallelGCFailedAllocation", 0, CollectorKind::parallel},
    {Operation::collect_for_allocation, "ParallelCollectForAllocation", 24, CollectorKind::parallel},
    {Operation::collect_on_request, "GenCollectFull"},
    {Operation::collect_on_request, "SerialGCCollect", 23},
    {Operation::collect_on_request, "ParallelGCSystemGC", 0, CollectorKind::parallel},
    {Operation::collect_on_request, "ParallelGCCollect", 24, CollectorKind::parallel},
    {Operation::collect_for_metadata, "CollectForMetadataAllocation"},
    {Operation::heap_dump, "HeapDumper"},
    {Operation::heap_inspection, "GC_HeapInspection"},
    {Operation::enable_biased_locking, "EnableBiasedLocking"},
    {Operation::revoke_bias, "RevokeBias"},
    {Operation::revoke_bias, "BulkRevokeBias", 14},
    {Operation::cleanup, "Cleanup"},
    {Operation::thread_dump, "PrintThreads"},
    {Operation::find_deadlocks, "FindDeadlocks"},
    {Operation::start_cycle, "GenCollectFullConcurrent"},
    {Operation::initial_mark, "CMS_Initial_Mark"},
    {Operation::remark, "CMS_Final_Remark"},
    {Operation::collect_for_allocation, "G1CollectForAllocation", 0, CollectorKind::g1},
    {Operation::collect_on_request, "G1CollectFull", 0, CollectorKind::g1},
    {Operation::start_cycle, "G1TryInitiateConcMark", 0, CollectorKind::g1},
    {Operation::marking_pause, "CGC_Operation"},
    {Operation::marking_pause, "G1Concurrent", 12},
    {Operation::remark, "G1PauseRemark", 0, CollectorKind::g1},
    {Operation::end_marking, "G1PauseCleanup"},
    {Operation::zgc_pause, "ZOperation"},
    {Operation::mark_start, "ZMarkStart"},
    {Operation::mark_start, "XMarkStart", 21},
    {Operation::mark_end, "ZMarkEnd"},
    {Operation::mark_end, "XMarkEnd", 21},
    {Operation::relocate_start, "ZRelocateStart"},
    {Operation::relocate_start, "XRelocateStart", 21},
    {Operation::mark_start_young, "ZMarkStartYoung"},
    {Operation::mark_start_young_and_old, "ZMarkStartYoungAndOld"},
    {Operation::mark_end_young, "ZMarkEndYoung"},
    {Operation::mark_end_old, "ZMarkEndOld"},
    {Operation::relocate_start_young, "ZRelocateStartYoung"},
    {Operation::relocate_start_old, "ZRelocateStartOld"},
    {Operation::init_mark, "ShenandoahInitMark"},
    {Operation::final_mark, "ShenandoahFinalMarkStartEvac"},
    {Operation::init_update_refs, "ShenandoahInitUpdateRefs"},
    {Operation::final_update_refs, "ShenandoahFinalUpdateRefs"},
    {Operation::final_roots, "ShenandoahFinalRoots"},
    {Operation::degenerated, "ShenandoahDegeneratedGC"},
    {Operation::full, "ShenandoahFullGC"},
});

template <class Table>
auto value_named(const Table& table, std::string_view name) {
  for (const auto& row : table) {
    if (row.text == name) return row.value;
  }
  return decltype(table[0].value)::other;
}

}  // namespace

HotSpotNames::HotSpotNames(int jdk, CollectorKind collector) {
  const auto choose = [&](const auto& table, auto& chosen) {
    for (const auto& row : table) {
      const bool applies = row.since <= jdk && (row.only == CollectorKind::unknown || row.only == collector);
      if (applies) chosen[index_of(row.value)] = row.text;
    }
  };
  choose(causes, causes_);
  choose(operations, operations_);
}

Cause cause_named(std::string_view name) { return value_named(causes, name); }

bool is_other_cause(std::string_view name) {
  constexpr auto others =
      words("Allocation Failure During Evacuation", "Allocation Profiler", "CMS Concurrent Mark",
            "CMS Generation Full", "CodeCache GC Aggressive", "CodeCache GC Threshold",
            "Full GC for -Xshare:dump", "FullGCAlot", "Humongous Allocation Failure",
            "JvmtiEnv ForceGarbageCollection", "No GC", "Old Generation Expanded On Last Scavenge",
            "Old Generation Too Full To Scavenge", "ScavengeAlot", "Stopping VM", "Tenured Generation Full",
            "Update Allocation Context Stats", "Upgrade To Full GC", "unknown GCCause");
  return name.starts_with("WhiteBox Initiated ") || std::ranges::find(others, name) != others.end();
}

Operation operation_named(std::string_view name) { return value_named(operations, name); }

}  // namespace gcsmith
