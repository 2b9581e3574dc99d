#pragma once

// What every collector works with: clocks, costs, objects and class metadata.

#include <memory>

#include "sim/class_storage.h"
#include "sim/flags/java_flags.h"
#include "sim/heap/flow.h"
#include "sim/start_up.h"
#include "sim/timeline.h"

namespace gcsmith {

class Vm {
 public:
  Vm(JvmSetup jvm, JavaFlags& flags, const Application& app, std::uint64_t run_seed, const ZonedDate& start);
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;

  // Stops the application, with its allocations so far in the heap.
  void begin_stop(Operation operation) {
    flow.settle(timeline.application_time());
    timeline.begin_stop(operation);
  }

  [[nodiscard]] double death_clock() const;
  [[nodiscard]] Horizon horizon(const Space& space, bool clear_soft_references) const;
  // Finds what is alive in a space that is being collected.
  void trace(Space& space, bool clear_soft_references, Census& census);
  // Every collection ends with this; a soft reference lasts longer the more heap is free.
  void note_collected(Bytes heap_used);
  // What a full collection does for class metadata.
  void unload_classes(bool clear_soft_references);
  // Keeps the number of cohorts bounded.
  void tidy(Space& space) {
    if (space.crowded()) merge_cohorts(space);
  }

  JvmSetup setup;
  Application application;
  std::uint64_t seed;
  StartUp start_up;
  CostModel costs;
  Timeline timeline;
  Population population;
  Flow flow;
  std::unique_ptr<ClassStorage> classes;
  Ending ending = Ending::normal;

 private:
  void merge_cohorts(Space& space);

  double soft_seconds_per_byte_;
  bool phantoms_hold_their_referent_, unloads_classes_;
  double soft_horizon_ = 0;
};

}  // namespace gcsmith
