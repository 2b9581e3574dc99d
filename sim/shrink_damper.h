#pragma once

#include <algorithm>
#include <utility>

#include "sim/units.h"

namespace gcsmith {

// HotSpot gives back 0%, 10%, 40% and then all of an excess, as long as each collection finds one.
class ShrinkDamper {
 public:
  // Call after every collection, with no excess if there is none.
  Bytes share_of(Bytes excess) {
    const std::int64_t percent = std::exchange(percent_, 0);
    if (excess <= Bytes{}) return {};
    percent_ = percent == 0 ? 10 : std::min<std::int64_t>(percent * 4, 100);
    return excess / 100 * percent;
  }

 private:
  std::int64_t percent_ = 0;
};

// The capacity at which `used` leaves this share free.
inline Bytes capacity_leaving_free(Bytes used, double free_share) {
  return free_share < 1 ? whole_bytes(as_double(used) / (1 - free_share)) : unlimited;
}

}  // namespace gcsmith
