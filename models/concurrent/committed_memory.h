#pragma once

// What is committed follows use up at once, and down when pages have lain unused for a while.

#include <algorithm>
#include <deque>

#include "sim/jvm_setup.h"

namespace gcsmith {

class CommittedMemory {
 public:
  explicit CommittedMemory(const JvmSetup& setup)
      : least_(setup.uncommit.is_asked_for ? setup.min_heap : setup.max_heap),
        delay_(setup.uncommit.delay),
        bytes_(setup.initial_heap) {
    note_peak(bytes_, {});
  }

  [[nodiscard]] Bytes bytes() const { return bytes_; }
  void cover(Bytes used) { bytes_ = std::max(bytes_, used); }
  // Use falls from that level now.
  void note_peak(Bytes used, Duration uptime) {
    if (used <= least_) return;
    // The JVM looks once a second at most.
    const Duration expires = std::chrono::ceil<std::chrono::seconds>(uptime + delay_);
    while (!peaks_.empty() && peaks_.back().used <= used) peaks_.pop_back();
    if (peaks_.empty() || peaks_.back().expires < expires) peaks_.push_back({used, expires});
  }

  [[nodiscard]] Duration due() const { return peaks_.empty() ? never : peaks_.front().expires; }
  // Returns what was given back.
  Bytes uncommit(Bytes used, Duration uptime) {
    while (due() <= uptime) peaks_.pop_front();
    const Bytes kept = std::max({used, least_, peaks_.empty() ? Bytes{} : peaks_.front().used});
    const Bytes spare = std::max(bytes_ - kept, Bytes{});
    bytes_ -= spare;
    return spare;
  }

 private:
  struct Peak {
    Bytes used;
    Duration expires;
  };

  Bytes least_;
  Duration delay_;
  Bytes bytes_;
  std::deque<Peak> peaks_;  // each lower and later than the one before
};

}  // namespace gcsmith
