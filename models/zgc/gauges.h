#pragma once

// The host's load average, and the least share of any short interval that pauses left to the application.

#include "models/shared/pause_window.h"
#include "sim/vm.h"

namespace gcsmith::zgc {

class Gauges {
 public:
  explicit Gauges(const Vm& vm)
      : application_load_(std::min(static_cast<double>(vm.application.threads),
                                   static_cast<double>(vm.setup.available_cpus)) /
                          2) {
    Random random(vm.seed, Purpose::statistics, 1);
    for (double& load : load_) load = application_load_ * (0.4 + random.uniform());
    for (const double span : utilization_spans) windows_.emplace_back(span);
    utilization_.fill(100);
  }

  void note_pause(Duration start, Duration end) {
    for (std::size_t index = 0; index < windows_.size(); ++index) {
      const double paused = windows_[index].add(seconds(start) * 1000, seconds(end) * 1000);
      utilization_[index] = std::min(utilization_[index], 100 * (1 - paused / utilization_spans[index]));
    }
  }
  void note_work(Duration cpu) { busy_ += cpu; }

  void read_into(Report& report, Duration uptime) {
    using namespace std::chrono_literals;
    constexpr std::array<double, 3> memories{60, 300, 900};
    // The kernel updates its averages every five seconds.
    if (const Duration elapsed =
            std::chrono::floor<std::chrono::duration<std::int64_t, std::ratio<5>>>(uptime - updated_);
        elapsed > 0s) {
      const double level = application_load_ + seconds(std::exchange(busy_, {})) / seconds(elapsed);
      for (std::size_t index = 0; index < load_.size(); ++index)
        load_[index] += (load_[index] - level) * std::expm1(-seconds(elapsed) / memories[index]);
      updated_ += elapsed;
    }
    report.load = load_;
    report.utilization = utilization_;
  }

 private:
  double application_load_;
  std::array<double, 3> load_{};
  Duration busy_{}, updated_{};
  std::vector<PauseWindow> windows_;
  std::array<double, utilization_spans.size()> utilization_{};
};

}  // namespace gcsmith::zgc
