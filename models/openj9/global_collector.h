#pragma once

// Marks and sweeps the whole heap in one stop, and compacts it if there is a reason.
// Source: ParallelGlobalGC.cpp and Collector.cpp.

#include "models/openj9/concurrent_mark.h"

namespace gcsmith::openj9 {

class GlobalCollector {
 public:
  struct Order {
    Cause cause{};
    Bytes request;  // that must then fit in tenure
    bool is_aggressive = false, follows_aborted_scavenge = false;
    bool is_final = false;  // it is the planned end of a concurrent marking
  };

  GlobalCollector(Vm& vm, Heap& heap, ConcurrentMark& marking) : vm_(vm), heap_(heap), marking_(marking) {}

  void collect(const Order& order);
  // Two collections in a row took nearly all the time and freed nearly nothing.
  [[nodiscard]] bool is_hopeless() const { return excessive_in_a_row_ > 1; }
  [[nodiscard]] bool is_struggling() const { return excessive_in_a_row_ > 0; }
  [[nodiscard]] const Census& live() const { return live_; }

 private:
  Cost cost_of(const Prices& prices, const Work& work) { return vm_.costs.of(prices, work, threads_); }
  void finish_concurrent_work(Collection& collection);
  References mark(Collection& collection, const Order& order);
  void unload_classes(Collection& collection, bool is_aggressive);
  void sweep(Collection& collection);
  [[nodiscard]] std::optional<CompactionReason> reason_to_compact(const Order& order) const;
  void compact(Collection& collection, CompactionReason reason);
  [[nodiscard]] Memory with_fragmentation() const;
  double note_time(Duration began);
  void check_for_excess(const Order& order, Bytes freed);

  Vm& vm_;
  Heap& heap_;
  ConcurrentMark& marking_;
  Census live_;
  Bytes live_in_nursery_;
  std::int64_t threads_ = 1, excessive_in_a_row_ = 0;
  Window times_{3}, periods_{3};
  Duration last_end_{}, application_time_{};
  double last_share_ = 0;
  bool has_compacted_ = false;
};

}  // namespace gcsmith::openj9
