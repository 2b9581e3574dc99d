#pragma once

// What kind of pause comes next, and when. Source: g1Policy.cpp; in JDK 8, g1CollectorPolicy.cpp.

#include "models/g1/candidates.h"
#include "models/g1/marking_threshold.h"
#include "models/g1/young_sizer.h"

namespace gcsmith::g1 {

struct PausePlan {
  Role role = Role::normal;
  CollectionSet set;
  Tenuring tenuring;
  double optional_share = 0;  // of the copying
};

class Policy {
 public:
  Policy(Vm& vm, JavaFlags& flags, const RegionHeap& heap);

  [[nodiscard]] double pause_goal() const { return sizer_.pause_goal(); }
  [[nodiscard]] double pause_interval() const { return sizer_.pause_interval(); }
  void resize_young();
  [[nodiscard]] std::int64_t eden_target() const { return young_.target - heap_.survivors.count; }
  [[nodiscard]] std::int64_t survivor_limit() const { return survivor_limit_; }
  [[nodiscard]] const Tenuring& tenuring() const { return tenuring_; }
  // The most regions that eden may have before the next pause.
  [[nodiscard]] std::int64_t eden_limit() const;
  // Whether copies would no longer fit once so many more regions are taken.
  [[nodiscard]] bool needs_preventive_pause(std::int64_t regions) const;

  [[nodiscard]] bool is_in_cycle() const { return is_in_cycle_; }
  [[nodiscard]] bool is_above_threshold(note::Occasion occasion, Bytes request = {}) const;
  void request_cycle(Cause cause);

  // Call before the pause begins.
  Role choose_role(Cause cause);
  PausePlan plan_pause(Role role, std::int64_t cards);
  // Whether the cycle that this pause started is needed.
  [[nodiscard]] bool confirms_cycle(Cause cause) const;
  void after_young_pause(const PausePlan& plan, const Evacuated& done, const RegionMap& before,
                         const PauseTimes& times, Cause cause);
  void retain(const std::vector<Region*>& failed);
  void start_cycle(bool times_it);
  void after_freeing_regions() { candidates_.drop_retained(); }
  void choose_candidates() { candidates_.build(); }
  void drop_candidates() { candidates_.clear(); }
  void after_cleanup();
  void end_cycle() { is_in_cycle_ = false; }
  void after_full_collection();
  void count_humongous(Bytes bytes) { threshold_.count_humongous(bytes); }

 private:
  enum class Stage : std::uint8_t { young_only, before_mixed, mixed };

  [[nodiscard]] note::PreventivePause room_for_copies(std::int64_t eden, std::int64_t request) const;
  void advance_stage(Role role);
  void check_threshold();

  Vm& vm_;
  const RegionHeap& heap_;
  int jdk_;
  Predictions predictions_;
  YoungSizer sizer_;
  Candidates candidates_;
  MarkingThreshold threshold_;
  std::int64_t survivor_ratio_;
  double survivor_target_, copy_margin_;
  bool prevents_failure_;

  Stage stage_ = Stage::young_only;
  bool wants_cycle_ = false, is_in_cycle_ = false;
  YoungSize young_;
  std::int64_t survivor_limit_ = 0;
  Tenuring tenuring_;  // with the ages that the last young pause left
  Duration last_pause_{};
};

}  // namespace gcsmith::g1
