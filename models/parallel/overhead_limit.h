#pragma once

// "GC overhead limit exceeded". Source: gcOverheadChecker.cpp, adaptiveSizePolicy.cpp.

#include "models/shared/averages.h"
#include "sim/flags/java_flags.h"

namespace gcsmith {

class OverheadLimit {
 public:
  struct Figures {
    double gc_cost = 0;
    Bytes eden_live, max_eden, average_old_live, max_old;
  };

  explicit OverheadLimit(JavaFlags& flags)
      : enabled_(flags.enabled("UseGCOverheadLimit")),
        cost_limit_(flags.share("GCTimeLimit")),
        free_limit_(flags.share("GCHeapFreeLimit")),
        eden_live_(flags.number("AdaptiveSizePolicyWeight")) {}

  void note_good_scavenge() {
    strikes_ = 0;
    eden_live_.sample(0);
  }

  void note_full_collection(const Figures& heap) {
    eden_live_.sample(as_double(heap.eden_live));
    const Bytes eden_free = heap.max_eden - std::min(heap.eden_live, whole_bytes(eden_live_.average()));
    const bool hopeless = enabled_ && heap.gc_cost > cost_limit_ &&
                          heap.max_old - heap.average_old_live < scaled(heap.max_old, free_limit_) &&
                          eden_free < scaled(heap.max_eden, free_limit_);
    strikes_ = hopeless ? strikes_ + 1 : 0;
    exceeded_ |= strikes_ >= most_strikes;
  }

  // The last collection before the error clears soft references.
  [[nodiscard]] bool is_near() const { return strikes_ >= most_strikes - 1; }
  [[nodiscard]] bool is_exceeded() const { return exceeded_; }

 private:
  static constexpr int most_strikes = 5;

  bool enabled_;
  double cost_limit_, free_limit_;
  WeightedAverage eden_live_;
  int strikes_ = 0;
  bool exceeded_ = false;
};

}  // namespace gcsmith
