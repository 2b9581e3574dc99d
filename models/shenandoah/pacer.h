#pragma once

// Holds the application back when it allocates faster than a phase makes progress. Source:
// shenandoahPacer.cpp.

#include "models/shared/averages.h"
#include "models/shenandoah/regions.h"

namespace gcsmith::shenandoah {

class Pacer {
 public:
  Pacer(Vm& vm, JavaFlags& flags, const Regions& regions);

  // A new budget. For marking, the work is what past markings lead it to expect.
  Pacing restart(PacedPhase phase, Bytes work = {});
  // That much work is done evenly over that time, from now. The `late` part of it is reported only near the
  // end.
  void earn(Bytes work, Duration time, Bytes late);
  void note_marked(Bytes bytes) { marked_ += bytes; }

  [[nodiscard]] bool is_on() const { return is_on_; }
  [[nodiscard]] Bytes allowance() const;
  // How long a thread waits before it may take that much, which it then may in any case.
  Duration delay_for(Bytes bytes);

 private:
  Bytes expected_live();
  [[nodiscard]] double budget() const;

  Vm& vm_;
  const Regions& regions_;
  bool is_on_;
  double cycle_slack_, idle_slack_, surcharge_;
  Duration longest_delay_;
  Window markings_{5};
  Bytes marked_;
  bool has_marked_ = false, is_taxing_ = false;
  double tax_ = 1;
  Bytes allowed_, granted_;  // as totals that the application has allocated
  double work_ = 0, late_work_ = 0;
  Duration work_began_{}, work_time_{1};
};

}  // namespace gcsmith::shenandoah
