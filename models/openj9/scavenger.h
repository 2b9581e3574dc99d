#pragma once

// Copies what is alive in the nursery to its survivor space or to tenure. Source: Scavenger.cpp.

#include "models/openj9/heap.h"
#include "models/shared/averages.h"

namespace gcsmith::openj9 {

class Scavenger {
 public:
  Scavenger(Vm& vm, Heap& heap) : vm_(vm), heap_(heap) {}

  // Why a global collection must run in its place.
  [[nodiscard]] std::optional<PercolateReason> obstacle() const;
  // In a stop. It ends one that began concurrently. Returns false if it had to be backed out.
  bool scavenge();
  // In a stop: only the roots are copied, and the application goes on in the survivor space.
  void begin_concurrently();
  // Before the stop that ends it.
  void report_concurrent_part();
  void note_global() { has_failed_to_tenure_ = false; }

  [[nodiscard]] bool is_running() const { return due_ < never; }
  [[nodiscard]] Duration due() const { return due_; }  // an uptime
  // What a scavenge usually tenures, with a margin; and what it leaves free.
  [[nodiscard]] Bytes cautious_tenured() const { return whole_bytes(tenured_.above(2)); }
  [[nodiscard]] Bytes usually_free() const {
    return free_after_.count() > 0 ? whole_bytes(free_after_.average()) : heap_.allocate.capacity;
  }
  [[nodiscard]] bool has_run() const { return tenured_.count() > 0; }

  std::uint32_t jvm_source = 0;

 private:
  [[nodiscard]] std::int64_t threads_for(const Census& live) const;
  [[nodiscard]] Amount amount_of(const std::vector<Cohort>& cohorts) const;
  Cost copying_cost(const Census& live, std::int64_t threads);
  bool copy(Scavenge& report, Copies& copies, std::int64_t threads);
  void tenure(Scavenge& report);
  void adapt(const Scavenge& report, const Copies& copies, Duration time);

  Vm& vm_;
  Heap& heap_;
  std::vector<Cohort> to_flip_, to_tenure_;
  Space survivor_;
  DecayingAverage tenured_{0.1}, free_after_{0.3};
  Duration last_end_ = never, due_ = never, concurrent_began_{};
  Scavenge concurrent_part_;
  Bytes allocated_before_;
  bool has_failed_to_tenure_ = false;
};

}  // namespace gcsmith::openj9
