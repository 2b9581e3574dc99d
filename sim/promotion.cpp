#include "sim/promotion.h"

#include <algorithm>

namespace gcsmith {
namespace {

Size drop_in(const PoolChange& pool) {
  return pool.before.used && pool.after.used ? *pool.before.used - *pool.after.used : Size{};
}

// G1 up to JDK 8 has no line for the whole of young.
Size young_of(const PerPool<PoolChange>& pools, Usage PoolChange::*side) {
  const auto used = [&](Pool pool) { return (pools[pool].*side).used; };
  return used(Pool::young) || !used(Pool::eden) ? used(Pool::young)
                                                : Size{*used(Pool::eden) + *used(Pool::survivor)};
}

}  // namespace

Size promoted_by(const Collection& young, Size region) {
  const RegionCount& old_regions = young.regions.old;
  if (young.promoted || young.tilt) return *young.promoted;
  if (old_regions.after && region)
    return scaled(*region, std::min(static_cast<double>(*old_regions.after - *old_regions.before), 1e7));
  if (const Size drop = drop_in(young.pools[Pool::old])) return Bytes{} - *drop;
  const Size before = young_of(young.pools, &PoolChange::before);
  const Size after = young_of(young.pools, &PoolChange::after);
  const Size freed = drop_in(young.pools[Pool::heap]);
  return before && after && freed ? std::max(*before - *after - *freed, Bytes{}) : Size{};
}

}  // namespace gcsmith
