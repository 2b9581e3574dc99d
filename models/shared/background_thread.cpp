#include "models/shared/background_thread.h"

#include <algorithm>

namespace gcsmith {

void BackgroundThread::begin_phase(Count cycle, PhaseKind kind, const HeapMap& map) {
  cycle_ = cycle;
  kind_ = kind;
  began_ = timeline_.clocks();
  active_ = {};
  timeline_.sink().on(ConcurrentWork{.cycle = cycle, .kind = kind, .at = timeline_.now(), .map = &map});
}

void BackgroundThread::end_phase(Duration uptime, const HeapMap& map, Cutoff cutoff) {
  const Duration duration = uptime - began_.real;
  timeline_.sink().on(ConcurrentWork{.cycle = cycle_,
                                     .kind = kind_,
                                     .ends = true,
                                     .cutoff = cutoff,
                                     .at = timeline_.moment_at(uptime),
                                     .duration = duration,
                                     .active = std::min(active_, duration),
                                     .cpu = timeline_.cpu_between(began_, uptime),
                                     .in_stop = timeline_.is_stopped(),
                                     .map = &map});
}

void BackgroundThread::work(const Cost& cost, double duty) {
  is_asleep_ = false;
  duty_ = duty;
  active_ += cost.real;
  length_ = left_ = scaled(cost.real, 1 / duty);
  timeline_.count_concurrent(cost.user);
  resume();
}

void BackgroundThread::sleep(Duration time) {
  is_asleep_ = true;
  due_ = timeline_.uptime() + time;
}

void BackgroundThread::hold() {
  if (!is_asleep_) left_ = std::clamp(due_ - timeline_.uptime(), Duration{}, left_);
}

void BackgroundThread::resume() {
  if (!is_asleep_) due_ = timeline_.uptime() + left_;
}

void BackgroundThread::hurry() {
  if (!is_asleep_) timeline_.wait(scaled(std::exchange(left_, {}), duty_));
}

}  // namespace gcsmith
