#pragma once

// Serial's decisions, each a function of the figures that it needs.

#include "models/shared/generation_sizes.h"
#include "models/shared/tenuring.h"
#include "sim/shrink_damper.h"

namespace gcsmith {

inline constexpr Bytes serial_grain = kibibytes(64);

inline bool promotion_is_guaranteed(Bytes old_available, double padded_promoted, Bytes young_used) {
  return old_available >= std::min(whole_bytes(padded_promoted), young_used);
}

struct OldSizing {
  double min_free = 0, max_free = 0;
  Bytes initial, maximum, least_change;
  bool shrinks_in_steps = true;
};

// `grown_by` is what old took on for promotion in this same pause, which it gives back if it can.
Bytes resized_old(const OldSizing& rules, Bytes used, Bytes capacity, Bytes grown_by, ShrinkDamper& damper);

struct YoungSplit {
  Bytes eden, survivor;
};

YoungSplit split_young(Bytes young, std::int64_t survivor_ratio, Bytes eden_used);

}  // namespace gcsmith
