#include "models/serial/serial_policy.h"

namespace gcsmith {

Bytes resized_old(const OldSizing& rules, Bytes used, Bytes capacity, Bytes grown_by, ShrinkDamper& damper) {
  constexpr Bytes page = kibibytes(4);
  const Bytes least = std::max(capacity_leaving_free(used, rules.min_free), rules.initial);
  const Bytes most = std::max(capacity_leaving_free(used, rules.max_free), rules.initial);
  const Bytes damped = damper.share_of(capacity - most);
  if (capacity < least) {
    if (least - capacity < rules.least_change) return capacity;
    return std::min(capacity + align_up(least - capacity, page), rules.maximum);
  }
  const Bytes excess = rules.shrinks_in_steps ? damped : capacity - most;
  const Bytes shrink = std::max(excess, std::min(grown_by, capacity - least));
  return shrink < rules.least_change ? capacity : capacity - align_down(shrink, page);
}

YoungSplit split_young(Bytes young, std::int64_t survivor_ratio, Bytes eden_used) {
  const Bytes by_ratio = young / (survivor_ratio + 2);
  const Bytes beside_eden = (young - align_up(eden_used, serial_grain)) / 2;
  const Bytes survivor = std::max(align_down(std::min(by_ratio, beside_eden), serial_grain), serial_grain);
  return {young - survivor * 2, survivor};
}

}  // namespace gcsmith
