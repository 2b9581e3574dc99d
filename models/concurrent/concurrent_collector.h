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

 protected:
  explicit ConcurrentCollector(Vm& vm) : vm_(vm) {}

  // The uptime at which one of its threads has something to do.
  [[nodiscard]] virtual Duration due() const = 0;
  virtual void run_what_is_due() = 0;
  // Before the application goes on.
  virtual void prepare_to_allocate() = 0;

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
  void inspect_heap(Operation operation, const Census& live) {
    vm_.begin_stop(operation);
    walk_heap(vm_, operation, {.live = live});
    vm_.timeline.end_stop();
  }

  Vm& vm_;
};

}  // namespace gcsmith
