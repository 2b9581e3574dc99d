#pragma once

// Shenandoah as the application meets it, and the thread that starts its cycles.
// Source: shenandoahControlThread.cpp, shenandoahRegulatorThread.cpp and shenandoahHeap.cpp.

#include "models/concurrent/concurrent_collector.h"
#include "models/shenandoah/cycle.h"

namespace gcsmith::shenandoah {

class ShenandoahCollector final : public ConcurrentCollector {
 public:
  ShenandoahCollector(Vm& vm, JavaFlags& flags);

  void boot(std::uint32_t jvm_source) override;
  [[nodiscard]] Bytes room() const override;
  void fill(Bytes bytes) override { regions_.heap.fill(bytes); }
  bool make_room(Bytes request) override;
  [[nodiscard]] Bytes large_object_size() const override { return regions_.size(); }
  bool allocate(const gcsmith::Cohort& object) override;
  [[nodiscard]] HeapMap map() const override { return regions_.map(); }

 private:
  [[nodiscard]] Duration due() const override {
    return std::min({strand_.due(), look_, regions_.heap.uncommit_due()});
  }
  void run_what_is_due() override;
  void prepare_to_allocate() override;
  void ask_for(Cause cause) override;
  void run_to_end(Cause cause) override;
  void note_metaspace_full() override;
  [[nodiscard]] const Census& last_marked() const override { return cycle_.live(); }

  [[nodiscard]] Generation usual_generation() const {
    return cycle_.generations ? Generation::young : Generation::unknown;
  }
  void look_soon();
  void announce(const Trigger& trigger, Generation generation) const;
  void control();
  void handle_failure();
  void handle_request(Cause cause);
  bool start_for_old();
  void start_if_triggered();
  void uncommit();
  void wait_for_pacer(Bytes size);
  template <class Fits>
  bool obtain(Bytes size, bool is_small, Fits fits);

  Regions regions_;
  Strand strand_;
  Cycle cycle_;
  bool explicit_is_concurrent_, implicit_is_concurrent_, degenerates_;
  std::int64_t tries_to_fail_;
  Duration least_old_time_;
  std::optional<Cause> asked_for_;
  Duration look_{}, old_began_{};
  bool is_watching_ = false, is_after_full_ = false;
};

}  // namespace gcsmith::shenandoah
