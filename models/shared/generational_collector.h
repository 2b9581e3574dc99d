#pragma once

// What the collectors with eden, survivors and old share: allocation in eden, the GC locker, and the ladder
// of attempts that ends in an OutOfMemoryError. A subclass says where else an object may go, and how to
// collect.

#include "models/shared/gc_locker.h"
#include "models/shared/generations.h"
#include "models/shared/tlab.h"
#include "sim/collector.h"

namespace gcsmith {

class GenerationalCollector : public Collector {
 public:
  void boot(std::uint32_t jvm_source) final;
  [[nodiscard]] Bytes room() const final;
  void fill(Bytes bytes) final;
  bool make_room(Bytes request) final;
  [[nodiscard]] Bytes large_object_size() const final;
  bool allocate(const Cohort& object) final;
  void collect(Operation operation, Cause cause) override;
  bool make_room_for_classes(const Cohort& loader) override;
  void wake() final;
  [[nodiscard]] HeapMap map() const final { return heap_.map(); }

 protected:
  struct Request {
    Bytes size;
    bool skips_young = false;
  };
  // A place for the request, and for small objects how much more may follow it there.
  struct Grant {
    Space* space = nullptr;
    Bytes quota = unlimited;

    explicit operator bool() const { return space != nullptr; }
  };

  GenerationalCollector(Vm& vm, JavaFlags& flags, Generations heap, Bytes pretenure_size);

  // The request does not fit in eden. Is there a place for it without collecting?
  virtual Grant allocate_without_gc(Request request, bool gc_is_locked) = 0;
  // These run with the application stopped.
  virtual Grant collect_and_allocate(Request request) = 0;
  virtual void collect_young(Cause cause) = 0;
  virtual void collect_full(Cause cause, bool clear_soft_references) = 0;
  // Whether objects of the CDS archive get room in old.
  virtual bool make_room_for_archive(Bytes size) = 0;

  // For a collector with a thread of its own, which stands still in stops.
  virtual void hold_background() {}
  virtual void end_stop() { vm_.timeline.end_stop(); }
  virtual void work_in_background() {}
  void set_background_alarm(Duration application_time);

  void begin_stop(Operation operation);
  [[nodiscard]] bool is_in_critical_section() const { return locker_.is_held(); }
  void leave_critical_section();

  Grant grant_in_old(Bytes size) { return {heap_.fits_in_old(size) ? &heap_.old : nullptr}; }
  static Grant grant_if_free(Space& space, Bytes size) { return {size <= space.free() ? &space : nullptr}; }
  Grant grant_in_expanded_old(Bytes size);
  // Runs the scavenge, spends its time and notes its figures.
  Scavenge scavenge(Collection& collection, std::int64_t threshold, const CopyBuffers& buffers,
                    const Prices& prices);

  Vm& vm() { return vm_; }
  [[nodiscard]] const Vm& vm() const { return vm_; }
  Generations& heap() { return heap_; }
  [[nodiscard]] const Generations& heap() const { return heap_; }

 private:
  [[nodiscard]] bool flows_into_eden() const { return &vm_.flow.target() == &heap_.eden; }
  Grant find_space(Request request);
  Grant allocate_around_critical_section(Request request);
  void reset_alarm() { set_alarm(std::min(locker_.released(), background_due_)); }

  Vm& vm_;
  Generations heap_;
  Tlab tlab_;
  GcLocker locker_;
  Bytes pretenure_size_, quota_;
  Duration background_due_ = never;
};

}  // namespace gcsmith
