#pragma once

// The JVM's clocks, and the stop of the application that is being put together.

#include <array>

#include "sim/cost_model.h"
#include "sim/events.h"

namespace gcsmith {

class Timeline {
 public:
  Timeline(int jdk, const ZonedDate& start, std::int64_t threads, CostModel& costs);

  void report_to(EventSink& sink) { sink_ = &sink; }
  [[nodiscard]] EventSink& sink() const { return *sink_; }

  // Application time stands still in stops and stalls; uptime does not.
  [[nodiscard]] Duration application_time() const { return application_time_; }
  [[nodiscard]] Duration uptime() const { return uptime_; }
  [[nodiscard]] Duration since_last_stop() const { return uptime_ - last_stop_end_; }
  [[nodiscard]] const ZonedDate& start() const { return start_; }
  [[nodiscard]] Bytes allocated() const { return allocated_; }
  [[nodiscard]] Moment now() const {
    const auto date = start_.instant + std::chrono::duration_cast<std::chrono::milliseconds>(uptime_);
    return {uptime_, date.time_since_epoch().count(), start_.offset};
  }

  void run_application(Duration time) {
    application_time_ += time;
    uptime_ += time;
  }
  void count_allocated(Bytes bytes) { allocated_ = std::min(allocated_ + bytes, Bytes{Size::limit - 1}); }
  // Time in which the application gets nothing done.
  void wait(Duration time) { uptime_ += time; }
  void spend(const Cost& cost) {
    uptime_ += cost.real;
    user_ += cost.user;
    system_ += cost.system;
  }
  void spend_about(Duration typical) {
    const Duration time = costs_.about(typical);
    spend({time, time, {}});
  }

  void begin_stop(Operation operation);
  void end_stop();

  // A collection begun inside another is nested in it. References stay good until the stop ends.
  Collection& begin_collection(CollectionKind kind, Cause cause, const HeapMap& before);
  void run_phase(Collection& collection, PhaseKind kind, const Cost& cost);
  // The sizes that the log reports, which some JDKs take before the heap is resized.
  static void record_sizes(Collection& collection, const HeapMap& after);
  void end_collection(const HeapMap& after);

  struct Traits;

 private:
  struct Open {
    std::size_t index = 0;
    Duration user{}, system{};
  };

  const Traits& traits_;
  ZonedDate start_;
  std::int64_t threads_;
  CostModel& costs_;
  EventSink* sink_ = nullptr;
  Duration application_time_{}, uptime_{}, user_{}, system_{}, last_stop_end_{}, work_began_{};
  Bytes allocated_, allocated_at_last_collection_;
  std::int64_t next_id_ = 0;
  Stop stop_;
  std::array<Open, 2> open_{};
  std::size_t depth_ = 0;
};

// The pools that a heap map describes.
template <class Store>
void for_each_pool(const HeapMap& map, Store store) {
  store(Pool::heap,
        Usage{map.young_used() + map.old_space.used, map.young_capacity() + map.old_space.capacity});
  if (map.young.reserved) {
    store(Pool::young, Usage{map.young_used(), map.young_capacity()});
    store(Pool::eden, Usage{map.eden.used, map.eden.capacity});
    store(Pool::survivor, Usage{map.from.used, map.from.capacity});
    store(Pool::old, Usage{map.old_space.used, map.old_space.capacity});
  }
  const auto& [all, classes] = map.metaspace;
  store(Pool::metaspace, Usage{all.used, all.committed});
  if (classes.reserved) {
    store(Pool::non_class_space, Usage{all.used - classes.used, all.committed - classes.committed});
    store(Pool::class_space, Usage{classes.used, classes.committed});
  }
}

}  // namespace gcsmith
