#pragma once

// The steps of a collection. They run beside the application, or in one pause after an allocation has failed.
// Source: shenandoahConcurrentGC.cpp, shenandoahDegeneratedGC.cpp, shenandoahFullGC.cpp, shenandoahOldGC.cpp.

#include "models/concurrent/strand.h"
#include "models/shenandoah/generations.h"
#include "models/shenandoah/pacer.h"
#include "models/shenandoah/triggers.h"
#include "sim/jdk.h"

namespace gcsmith::shenandoah {

class Cycle {
 public:
  struct Plan {
    Generation generation{};
    Cause cause{};
    bool starts_old = false;
  };

  Cycle(Vm& vm, JavaFlags& flags, Regions& regions, Strand& strand);

  Task run_concurrently(Plan plan);
  Task resume_old();
  // Each is a whole cycle, in one pause.
  void degenerate();
  void collect_fully(Cause cause);

  // An allocation has failed: the concurrent cycle ends at its next check.
  void cancel();
  // A young cycle is wanted while old is being marked.
  void preempt_old();

  [[nodiscard]] bool is_cancelled() const { return is_cancelled_; }
  [[nodiscard]] bool is_marking_old() const { return old_work_left_ > Duration{}; }
  [[nodiscard]] bool can_be_preempted() const { return is_working_on_old_; }
  [[nodiscard]] bool made_progress() const { return made_progress_; }
  [[nodiscard]] std::int64_t full_collections() const { return full_collections_; }
  [[nodiscard]] const Census& live() const { return marking_.live; }
  void note(const Note& note) const { vm_.timeline.note_in(id_, tag_, note); }
  void note_free_set() const { note(regions_.free_set()); }
  void pace(PacedPhase phase, Bytes work = {});

  Triggers triggers;
  Pacer pacer;
  std::optional<Generations> generations;
  Duration paced{};  // since the last cycle ended

 private:
  [[nodiscard]] bool has(Releases releases) const { return releases.has(vm_.setup.jdk); }
  [[nodiscard]] bool is_young() const { return tag_.generation == Generation::young; }

  // cycle.cpp
  void begin(Generation generation, Cause cause, bool is_urgent);
  void report_use(Outcome outcome, bool starts_old = false);
  void summarise(Outcome outcome);
  void end(Outcome outcome);
  Collection& begin_pause(CollectionKind kind, Operation operation);
  void end_pause(Collection& pause);
  Cost cost_of(const Prices& prices, const Work& work);
  void start_marking();
  [[nodiscard]] Cost marking_cost();
  void choose_collection_set();
  [[nodiscard]] Cost evacuation_cost();
  bool evacuate();
  [[nodiscard]] Cost updating_cost();
  void finish_updating();
  void note_references() const;
  void note_balance(Occasion occasion, std::int64_t regions) const;

  // concurrent_cycle.cpp
  void begin_phase(PhaseKind kind);
  void end_phase();
  Task brief_phase(PhaseKind kind, Duration typical);
  Task work(Duration time, Bytes progress, Bytes late = {});
  Task clean_up();
  void brief_pause(CollectionKind kind, Operation operation, Duration typical,
                   const std::function<void()>& action);
  Task mark(bool starts_old);
  Task process_roots();
  Task move_objects();
  Task end_early();
  Task wind_up(bool is_abbreviated, Duration resetting);
  Task mark_old(bool is_resumed);
  void abandon_old_marking();

  // stopped_cycle.cpp
  bool finish_in_pause();
  bool judge_progress(Bytes used_before);
  void compact(Collection& pause);

  Vm& vm_;
  Regions& regions_;
  Strand& strand_;
  Chooser chooser_;
  Copier copier_;
  bool always_clears_, unloads_classes_;
  Bytes critically_free_;
  Random random_;

  Count id_;
  CycleTag tag_;
  CycleEnd summary_;
  MetaspaceMap metaspace_before_;
  Marking marking_, old_marking_;
  CollectionSet set_;
  Bytes allocated_at_marking_;
  Degeneration reached_ = Degeneration::outside_cycle;
  double share_left_ = 1;  // of the work at that point
  ConcurrentWork phase_;
  Duration old_work_left_{}, collector_time_{}, reported_at_{};
  std::int64_t full_collections_ = 0;
  bool clears_ = false, is_cancelled_ = false, is_interruptible_ = false, is_working_on_old_ = false;
  bool has_failed_to_evacuate_ = false, made_progress_ = true;
};

}  // namespace gcsmith::shenandoah
