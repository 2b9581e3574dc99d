#pragma once

// How allocation leads to G1's pauses, up to an OutOfMemoryError. Source: g1CollectedHeap.cpp,
// g1VMOperations.cpp.

#include "models/g1/pauses.h"
#include "models/shared/gc_locker.h"
#include "sim/collector.h"

namespace gcsmith::g1 {

class G1Collector final : public Collector {
 public:
  G1Collector(Vm& vm, JavaFlags& flags);

  void boot(std::uint32_t jvm_source) override;
  void report_start() override;
  void finish() override { cover_eden(); }
  [[nodiscard]] Bytes room() const override { return eden_limit_ - heap_.eden.space.used; }
  void fill(Bytes bytes) override { heap_.eden.space.used += bytes; }
  bool make_room(Bytes request) override;
  [[nodiscard]] Bytes large_object_size() const override { return heap_.region_size() / 8; }
  bool allocate(const Cohort& object) override;
  void collect(Operation operation, Cause cause) override;
  bool make_room_for_classes(const Cohort& loader) override;
  void wake() override;
  [[nodiscard]] HeapMap map() const override { return pauses_.map(); }

 private:
  void cover_eden();
  void begin_stop(Operation operation);
  void end_stop();
  void review();
  void collect_young(Cause cause);
  void collect_young_alone(Operation operation, Cause cause);
  void start_cycle(Cause cause);
  void advance_cycle();
  void await_cycle();
  void collect_if_idle();
  void leave_critical_section();
  bool extend_eden_around_critical_section();
  bool allocate_humongous(const Cohort& object);

  template <class Attempt>
  bool collect_until(Attempt succeeds, Bytes request, Cause cause, bool may_compact);
  template <class Attempt>
  bool compact_until(Attempt succeeds, Bytes request, Cause cause);

  Vm& vm_;
  int jdk_;
  Parts parts_;
  RegionHeap& heap_;
  Policy& policy_;
  Pauses pauses_;
  GcLocker locker_;
  bool explicit_gc_is_concurrent_, periodic_gc_is_concurrent_;
  double locker_expansion_;
  Bytes eden_limit_;
  Duration covered_at_{}, next_periodic_check_ = never;
};

}  // namespace gcsmith::g1
