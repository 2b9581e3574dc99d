#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "sim/events.h"

namespace gcsmith {

// Holds each event back until its time has come, on a clock that runs `speed` times as fast as the real one.
class Pacer final : public EventHandler<Pacer> {
 public:
  // Events up to the uptime `backfill` pass at once. `flush` is called before each wait.
  Pacer(double speed, Duration backfill, std::function<void()> flush)
      : speed_(speed), backfill_(backfill), flush_(std::move(flush)) {}

  void handle(const Stop& stop) { wait_for(*stop.end.uptime); }
  void handle(const LogBreak& /*log_break*/) {}
  template <class Event>
  void handle(const Event& event) {
    wait_for(*event.at.uptime);
  }

 private:
  void wait_for(Duration uptime) {
    if (uptime <= backfill_) return;
    const auto due = began_ + scaled(uptime - backfill_, 1 / speed_);
    if (due <= std::chrono::steady_clock::now()) return;
    flush_();
    std::this_thread::sleep_until(due);
  }

  double speed_;
  Duration backfill_;
  std::function<void()> flush_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace gcsmith
