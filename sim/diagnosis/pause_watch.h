#pragma once

// Watches how long the application is stopped, and where the time of its pauses goes.

#include "sim/diagnosis/pause_signs.h"
#include "sim/diagnosis/point.h"

namespace gcsmith {

class PauseWatch {
 public:
  void on(const Pause& pause);
  // After its pauses.
  void on(const Stop& stop, const Mark& end);

  void conclude(Points& points, const Stretch& run) const;

 private:
  void watch_time(const Pause& pause);
  void watch_cpu(const Pause& pause);
  void conclude_on_time(Points& points, const Stretch& run) const;
  void conclude_on_host(Points& points, const Stretch& run) const;

  Stretch all_;
  std::int64_t forced_fulls_ = 0;
  WorstShare paused_{0.15, 3}, in_fulls_{0.25, 3}, fulls_among_pauses_{0.8, 5};
  WorstShare idle_{1.0 / 3}, in_references_{0.3};
  Clusters long_pauses_, long_for_tools_, long_stops_, slow_safepoints_, starved_, in_kernel_;
};

}  // namespace gcsmith
