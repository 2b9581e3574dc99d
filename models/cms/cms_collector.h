#pragma once

// CMS: a thread marks and sweeps old beside the application. When that is too late or too fragmented,
// Serial's compaction takes over. Source: concurrentMarkSweepGeneration.cpp, concurrentMarkSweepThread.cpp.

#include "models/cms/marking_pauses.h"
#include "models/cms/start_policy.h"
#include "models/serial/serial_collector.h"
#include "models/shared/background_thread.h"

namespace gcsmith {

class CmsCollector final : public SerialCollector {
 public:
  CmsCollector(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes);

  void collect(Operation operation, Cause cause) override;
  bool make_room_for_classes(const Cohort& loader) override;

 private:
  enum class State : std::uint8_t {
    idle,
    marking,
    precleaning,
    awaiting_eden,
    awaiting_remark,
    sweeping,
    resetting,
    abandoned
  };

  // Abortable preclean waits for eden to be half full, so that the remark falls between young collections.
  struct Preclean {
    explicit Preclean(JavaFlags& flags);

    bool enabled;
    Bytes least_eden;
    double eden_share, watch_share, least_cards;
    Duration longest, nap;
    std::int64_t most_rounds, rounds = 0;
    bool watches_eden = false, has_seen_eden_fill = false, found_work = false;
  };

  struct Garbage {
    Bytes bytes;
    FreeList::Large large;
    double share_swept = 0;
  };

  [[nodiscard]] bool old_asks_for_collection(Bytes /*capacity_before*/) const override { return false; }
  void before_compaction(Collection& full) override;
  void note_promoted(Bytes promoted) override;
  void resize_old(Bytes grown_by) override;
  void note_pause(Collection& pause) override;
  Grant collect_and_allocate(Request request) override;
  void hold_background() override;
  void end_stop() override;
  void work_in_background() override;

  [[nodiscard]] StartPolicy::Old old_figures() const;
  [[nodiscard]] bool young_gc_will_fail() const { return young_gc_has_failed() || !young_gc_is_safe(); }
  [[nodiscard]] bool wants_cycle() const;
  double take_dirty_cards();
  void begin_phase(State state, PhaseKind kind, const Prices& prices, const Work& work);
  void end_phase(Cutoff cutoff = Cutoff::none);
  void end_marking_pause(Collection& pause);
  void wait_for_young_gc();
  void set_alarm_for_thread();

  void start_cycle();
  void start_preclean();
  void start_abortable_preclean();
  void continue_abortable_preclean();
  [[nodiscard]] bool abortable_preclean_woke_to_end() const;
  void remark();
  void sweep_up_to(double share);
  void end_sweep();
  void end_cycle();

  StartPolicy policy_;
  MarkingPauses pauses_;
  BackgroundThread thread_;
  Preclean preclean_;
  Duration patience_;
  bool scavenges_before_remark_, unloads_classes_, system_gc_unloads_classes_, system_gc_starts_cycle_,
      locker_starts_cycle_;

  State state_ = State::idle;
  Count cycle_;
  Census marked_;
  Garbage garbage_;
  Bytes old_used_at_start_, old_used_after_pause_;
  double dirty_cards_ = 0;
  Duration cards_counted_until_{};
  std::int64_t collections_seen_ = 0, old_collections_done_ = 0;
  bool cycle_is_requested_ = false, cycle_was_requested_ = false, classes_want_cycle_ = false,
       old_grew_for_allocation_ = false, must_grow_fully_ = false;
};

}  // namespace gcsmith
