#pragma once

// What ZGC and Shenandoah share: threads of their own, which the application sometimes has to wait for.

#include "models/shared/heap_walk.h"
#include "sim/collector.h"

namespace gcsmith {

class ConcurrentCollector : public Collector {
 public:
  void wake() final {
    run_threads();
    review();
  }
  void collect(Operation operation, Cause cause) final {
    // The thread that asked waits for the end of the cycle; any others run on.
    const bool is_request = operation == Operation::collect_on_request;
    if (is_request && vm_.application.threads > 1) {
      ask_for(cause);
    } else {
      run_to_end(cause);
    }
    if (!is_request) {
      vm_.begin_stop(operation);
      walk_heap(vm_, operation, {.live = last_marked()});
      vm_.timeline.end_stop();
    }
    review();
  }
  bool make_room_for_classes(const Cohort& loader) final {
    ClassStorage& classes = *vm_.classes;
    note_metaspace_full();
    bool loaded = classes.raise_threshold_and_load(loader);
    if (!loaded) {
      run_to_end(Cause::metadata_clear_soft_references);
      loaded = classes.load(loader) || classes.raise_threshold_and_load(loader);
    }
    if (!loaded) vm_.ending = Ending::metaspace;
    review();
    return loaded;
  }

 protected:
  explicit ConcurrentCollector(Vm& vm) : vm_(vm) {}

  // The uptime at which one of its threads has something to do.
  [[nodiscard]] virtual Duration due() const = 0;
  virtual void run_what_is_due() = 0;
  // Before the application goes on.
  virtual void prepare_to_allocate() = 0;
  // Each is about a cycle over the whole heap.
  virtual void ask_for(Cause cause) = 0;
  virtual void run_to_end(Cause cause) = 0;
  virtual void note_metaspace_full() = 0;
  [[nodiscard]] virtual const Census& last_marked() const = 0;

  void run_threads() {
    while (due() <= vm_.timeline.uptime()) run_what_is_due();
  }
  void review() {
    prepare_to_allocate();
    const Duration next = due();
    set_alarm(next < never ? next - vm_.timeline.uptime() + vm_.timeline.application_time() : never);
  }
  // The application gets nothing done until then, or until that uptime.
  template <class IsOver>
  void wait_until(IsOver is_over, Duration limit = never) {
    Timeline& timeline = vm_.timeline;
    while (!is_over() && timeline.uptime() < limit) {
      timeline.wait(std::max(std::min(due(), limit) - timeline.uptime(), Duration{}));
      run_what_is_due();
    }
  }

  Vm& vm_;
};

}  // namespace gcsmith
