#include "models/shenandoah/collection_set.h"

namespace gcsmith::shenandoah {

Bytes CollectionSet::take(Extent& extent, Bytes most_live, Bytes region, Copier::Destination where) {
  const bool fits = extent.live <= most_live;
  const Bytes part =
      fits ? extent.size()
           : align_down(scaled(extent.size(), ratio(std::max(most_live, Bytes{}), extent.live)), region);
  if (!part) return {};
  members.push_back({fits ? std::exchange(extent, {}) : split_off(extent, part, region), where});
  size += part;
  live += members.back().extent.live;
  return members.back().extent.live;
}

Chooser::Chooser(const Vm& vm, JavaFlags& flags, const Regions& regions)
    : setup_(vm.setup),
      regions_(regions),
      immediate_percent_(flags.number("ShenandoahImmediateThreshold")),
      garbage_share_(flags.share("ShenandoahGarbageThreshold")),
      ignored_share_(setup_.shenandoah.is_generational ? flags.share("ShenandoahIgnoreGarbageThreshold")
                                                       : -1),
      least_free_(flags.share("ShenandoahMinFreeThreshold")),
      reserve_share_(flags.share("ShenandoahEvacReserve")),
      waste_(std::max(flags.real("ShenandoahEvacWaste"), 1.0)) {}

Limits Chooser::choose(Extents& candidates, CollectionSet& set) const {
  const Heuristics kind = setup_.shenandoah.heuristics;
  const bool has_generations = setup_.shenandoah.is_generational;
  Limits limits{.free = regions_.heap.free(), .most_live = unlimited};
  if (kind == Heuristics::compact) limits.most_live = limits.free * 3 / 4;
  if (kind == Heuristics::adaptive) {
    limits.most_live =
        scaled(has_generations ? regions_.young_capacity() : setup_.soft_max_heap, reserve_share_ / waste_);
    limits.target_free = scaled(setup_.soft_max_heap / 100, least_free_ * 100) + limits.most_live;
    // With generations, the JVM passes on no figure for what is free.
    if (has_generations) limits.free = {};
    limits.least_garbage = std::max(limits.target_free - limits.free, Bytes{});
    std::ranges::stable_sort(candidates, {}, &Extent::density);
  }
  Bytes room = limits.most_live;
  for (Extent& extent : candidates) {
    if (extent.kind == PageKind::large) continue;
    const double garbage = 1 - extent.density();
    const bool is_needed =
        set.size - set.live + regions_.size() < limits.least_garbage && garbage > ignored_share_;
    if (!is_needed && garbage <= (kind == Heuristics::aggressive ? 0 : garbage_share_)) continue;
    const auto age =
        static_cast<std::uint8_t>(has_generations ? std::min<std::size_t>(extent.age + 1U, oldest_age) : 0);
    room -= set.take(extent, room, regions_.size(), {.age = age});
  }
  return limits;
}

}  // namespace gcsmith::shenandoah
