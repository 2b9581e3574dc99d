#pragma once

// G1's four kinds of pause, each run inside a stop. Source: g1CollectedHeap.cpp, g1YoungCollector.cpp,
// g1ConcurrentMark.cpp, g1FullCollector.cpp.

#include "models/g1/heap_sizer.h"
#include "models/g1/marking_cycle.h"
#include "models/g1/pause_timer.h"
#include "models/g1/policy.h"
#include "models/shared/pause_window.h"
#include "models/shared/workers.h"

namespace gcsmith::g1 {

// The parts of the collector that the pauses work on.
struct Parts {
  Parts(Vm& vm, JavaFlags& flags)
      : heap(vm), policy(vm, flags, heap), sizer(vm, flags, heap), cycle(vm, flags) {}

  RegionHeap heap;
  Policy policy;
  HeapSizer sizer;
  MarkingCycle cycle;
};

class Pauses {
 public:
  Pauses(Vm& vm, JavaFlags& flags, Parts& parts);

  void young(Cause cause, bool has_pinned_region);
  // A maximal one leaves no garbage. Returns what is alive.
  Work full(Cause cause, bool clears_soft_references, bool is_maximal);
  void remark();
  void cleanup();

  [[nodiscard]] HeapMap map() const;
  [[nodiscard]] bool unloads_classes_at_remark() const { return unloads_classes_; }
  // An uptime.
  [[nodiscard]] Duration last_collection() const { return last_collection_; }
  // Call once a cycle has ended.
  void count_cycle() { ++old_collections_; }
  // Call after each stop.
  void report_deduplication();

 private:
  Collection& begin(CollectionKind kind, Cause cause, Count id = {});
  void end(Collection& pause);
  void check_goal(const Collection& pause);
  void reclaim_humongous(std::int64_t tenuring_threshold);
  void start_cycle(Cause cause);
  bool free_dead_regions();
  void note_liveness(note::Survey survey) const;

  Vm& vm_;
  int jdk_;
  RegionHeap& heap_;
  Policy& policy_;
  HeapSizer& sizer_;
  MarkingCycle& cycle_;
  Evacuator evacuator_;
  PauseTimer timer_;
  PauseWindow window_;
  Workers workers_;
  bool reclaims_eagerly_, unloads_classes_, has_own_strings_ = true;
  double dead_share_, waste_share_;
  std::int64_t collections_ = 0, old_collections_ = 0;
  Duration last_collection_{};
};

}  // namespace gcsmith::g1
