#pragma once

// When a cycle starts. Source: shenandoahHeuristics.cpp and the four heuristics.

#include <optional>

#include "models/concurrent/lookout.h"
#include "models/shared/averages.h"
#include "models/shenandoah/regions.h"

namespace gcsmith::shenandoah {

class Triggers {
 public:
  Triggers(Vm& vm, JavaFlags& flags, const Regions& regions);

  std::optional<Trigger> look();
  // What the application may take before the next look; and the uptime of that look at the latest.
  [[nodiscard]] Bytes allowance() const { return lookout_.watched_use() - unavailable(); }
  [[nodiscard]] Duration next_look() const { return lookout_.watched_time(); }

  // The application may have changed its ways.
  void note_request() { learned_ = 0; }
  void note_start();
  void note_end(Outcome outcome);
  void note_metaspace_full() { is_metaspace_full_ = true; }
  [[nodiscard]] bool is_metaspace_full() const { return is_metaspace_full_; }
  void note_classes_unloaded() { is_metaspace_full_ = false; }
  [[nodiscard]] bool may_degenerate() const { return degenerated_in_a_row_ <= most_degenerated_; }

 private:
  [[nodiscard]] Bytes unavailable() const { return vm_.setup.max_heap - regions_.available(); }
  [[nodiscard]] Bytes available() const { return std::max(capacity_ - unavailable(), Bytes{}); }
  [[nodiscard]] Bytes percent(double share) const { return scaled(capacity_ / 100, share * 100); }
  bool is_available_below(Bytes limit) { return limit && lookout_.use_reaches(capacity_ - limit + Bytes{1}); }
  double sample_rate();
  std::optional<Trigger> look_ahead();
  std::optional<Trigger> apply_own_rules();
  [[nodiscard]] bool is_to_blame() const;
  void widen_margin(double deviations);

  Vm& vm_;
  const Regions& regions_;
  Heuristics kind_;
  Bytes capacity_;
  double least_free_, initial_free_, spike_share_, allocation_share_;
  std::int64_t learning_steps_, most_degenerated_;
  Duration interval_, sample_interval_;
  double margin_, spike_margin_;

  Lookout lookout_;
  DecayingAverage cycle_times_, rate_, mean_rate_;
  Window rates_, recent_times_{5};
  double free_count_ = 0, free_sum_ = 0, free_squares_ = 0;
  Reason last_reason_ = Reason::little_free;
  std::int64_t learned_ = 0, penalty_ = 0, degenerated_in_a_row_ = 0;
  Duration began_{}, ended_{}, sampled_at_{};
  Duration idle_before_trigger_{};
  Bytes allocated_at_start_, sampled_;
  bool is_metaspace_full_ = false;
};

}  // namespace gcsmith::shenandoah
