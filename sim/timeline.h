#pragma once

// The JVM's clocks, and the stop of the application that is being put together.

#include <array>

#include "sim/cost_model.h"
#include "sim/events.h"
#include "sim/reason.h"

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
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] Moment now() const { return moment_at(uptime_); }
  [[nodiscard]] Moment moment_at(Duration uptime) const {
    const auto date = start_.instant + std::chrono::duration_cast<std::chrono::milliseconds>(uptime);
    return {uptime, date.time_since_epoch().count(), start_.offset};
  }

  void run_application(Duration time) {
    application_time_ += time;
    uptime_ += time;
  }
  void count_allocated(Bytes bytes) { allocated_ = std::min(allocated_ + bytes, Bytes{Size::limit - 1}); }
  void count_swept(Bytes bytes) { swept_ += bytes; }
  // Time in which the application gets nothing done.
  void wait(Duration time) { uptime_ += time; }
  void spend(const Cost& cost) {
    uptime_ += cost.real;
    user_ += cost.user;
    system_ += cost.system;
  }
  void spend_about(Duration typical) {
    const Duration time = costs_.about(typical);
    spend({time, costs_.cpu_time_in(time), {}});
  }

  // What the process has used, as the kernel counts it.
  [[nodiscard]] Cost clocks() const;
  [[nodiscard]] CpuTimes cpu_between(const Cost& earlier, Duration uptime) const;
  void count_concurrent(Duration user) { user_ += user; }

  void note(note::Any content) const { note_at(uptime_, std::move(content)); }
  void note_at(Duration uptime, note::Any content) const {
    sink_->on(Note{moment_at(uptime), is_stopped_, std::move(content)});
  }
  void note_in(Count cycle, CycleTag tag, note::Any content) const {
    sink_->on(Note{now(), is_stopped_, std::move(content), cycle, tag});
  }
  void record_reasons(Reasons& reasons) { reasons_ = &reasons; }
  void give_reason(Rule rule, std::initializer_list<Quantity> figures) const {
    if (reasons_ != nullptr) reasons_->push_back({rule, figures});
  }
  // For a cycle that has an id of its own.
  std::int64_t take_id() { return next_id_++; }

  void begin_stop(Operation operation);
  void note_stall(Duration time) { stop_.stalled = time; }
  void end_stop();

  // A collection begun inside another is nested in it. References stay good until the stop ends.
  // Without an `id` it takes the next one.
  Collection& begin_collection(CollectionKind kind, Cause cause, const HeapMap& before, Count id = {});
  // Of the innermost collection that is open.
  [[nodiscard]] Duration collection_start() const {
    return *stop_.collections[open_[depth_ - 1].index].start.uptime;
  }
  Internals& internals() { return stop_.internals[open_[depth_ - 1].index]; }
  void run_phase(Collection& collection, PhaseKind kind, const Cost& cost, Count depth = {});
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
  Reasons* reasons_ = nullptr;
  Duration application_time_{}, uptime_{}, user_{}, system_{}, last_stop_end_{}, work_began_{};
  Bytes allocated_, allocated_at_last_collection_, swept_;
  bool is_stopped_ = false;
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
  if (const RegionMap& regions = map.regions; regions.size) {
    store(Pool::eden, Usage{regions.size * regions.eden, regions.size * regions.eden_target});
    store(Pool::survivor, Usage{regions.size * regions.survivor});
    store(Pool::old, Usage{regions.in_old + regions.in_archive + regions.in_humongous});
  }
  const auto& [all, classes] = map.metaspace;
  store(Pool::metaspace, Usage{all.used, all.committed});
  if (classes.reserved) {
    store(Pool::non_class_space, Usage{all.used - classes.used, all.committed - classes.committed});
    store(Pool::class_space, Usage{classes.used, classes.committed});
  }
}

}  // namespace gcsmith
