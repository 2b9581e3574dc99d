#pragma once

// A copying young generation over a compacted old one. With several workers in young it is ParNew, and CMS
// builds on it.

#include "models/collectors.h"
#include "models/serial/serial_policy.h"
#include "models/shared/averages.h"
#include "models/shared/generational_collector.h"
#include "models/shared/workers.h"

namespace gcsmith {

class SerialCollector : public GenerationalCollector {
 public:
  SerialCollector(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes);

  struct Traits;

 protected:
  // Whether old is collected too after a young collection that went well.
  [[nodiscard]] virtual bool old_asks_for_collection(Bytes capacity_before) const;
  virtual void before_compaction(Collection& /*full*/) {}
  virtual void note_promoted(Bytes /*promoted*/) {}
  // `grown_by` is what old took on for promotion in this same pause.
  virtual void resize_old(Bytes grown_by);
  // Called for each pause, once the heap is resized.
  virtual void note_pause(Collection& /*pause*/) {}

  Grant collect_and_allocate(Request request) override;
  // Returns false if it was declined or failed; old is left alone even so.
  bool collect_young_only(Cause cause);

  [[nodiscard]] bool young_gc_is_safe() const;
  // The same, where it decides what happens.
  bool risks_young_gc();
  [[nodiscard]] bool young_gc_has_failed() const { return young_gc_has_failed_; }
  void retry_young_gc() { young_gc_has_failed_ = false; }
  [[nodiscard]] const PaddedAverage& promoted() const { return promoted_; }
  [[nodiscard]] const OldSizing& old_sizing() const { return old_sizing_; }
  [[nodiscard]] std::int64_t workers() const { return buffers_.workers; }

 private:
  // How a full collection relates to the young one that it follows.
  enum class Escalation : std::uint8_t {
    nested,     // inside the young pause; sizes are reported before the heap is resized
    continued,  // a second pause of the same collection
    separate,   // a collection of its own, and only after a young one was unsafe or failed
  };

  bool make_room_for_archive(Bytes size) override { return size <= heap().old.free(); }
  Grant allocate_without_gc(Request request, bool gc_is_locked) override;
  void collect_young(Cause cause) override;
  void collect_full(Cause cause, bool clear_soft_references) override;

  [[nodiscard]] bool escalates(Escalation how) const;
  Grant allocate_anywhere(Request request, bool gc_is_locked = false);
  void collect_young_then_old(Cause cause, Bytes request);
  Collection& copy_young(Cause cause);
  void adjust_threshold(Tenuring& table);
  Collection& compact_heap(Cause cause, bool clear_soft_references, const Collection* young);
  void end_pause(Collection& pause, std::optional<Bytes> old_grown_by);
  void end_as_is(Collection& pause);
  [[nodiscard]] bool survivors_are_empty() const { return !heap().from().used && !heap().to().used; }
  void resize_young();
  void lay_out_young();

  const Traits& traits_;
  OldSizing old_sizing_;
  SizeRange young_sizes_;
  std::int64_t new_ratio_, survivor_ratio_, max_threshold_, threshold_, always_compact_count_ = 1;
  double target_survivor_share_, dead_share_ = 0;
  bool never_tenures_;
  PaddedAverage promoted_;
  Workers workers_;
  CopyBuffers buffers_;
  ShrinkDamper damper_;
  bool heap_is_nearly_full_ = false, young_gc_has_failed_ = false, last_resort_ = false;
};

template <class Model>
CollectorPlan plan_two_generations(JvmSetup setup, JavaFlags& flags) {
  check_free_ratios(flags.number("MinHeapFreeRatio"), flags.number("MaxHeapFreeRatio"));
  setup.space_alignment = serial_grain;
  const GenerationSizes sizes = size_generations(flags, setup);
  return {setup, [sizes](Vm& vm, JavaFlags& given) { return std::make_unique<Model>(vm, given, sizes); }};
}

}  // namespace gcsmith
