#include "models/shenandoah/generations.h"

#include <span>

namespace gcsmith::shenandoah {

Generations::Generations(Vm& vm, JavaFlags& flags, Regions& regions, Say say)
    : vm_(vm),
      regions_(regions),
      say_(std::move(say)),
      lowest_age_(flags.number("ShenandoahGenerationalMinTenuringAge")),
      highest_age_(std::max(flags.number("ShenandoahGenerationalMaxTenuringAge"), lowest_age_)),
      expedite_mixed_(flags.number("ShenandoahExpediteMixedThreshold")),
      mortality_(flags.real("ShenandoahGenerationalTenuringMortalityRateThreshold")),
      old_garbage_share_(flags.share("ShenandoahOldGarbageThreshold")),
      old_waste_(std::max(flags.real("ShenandoahOldEvacWaste"), 1.0)),
      promotion_waste_(std::max(flags.real("ShenandoahPromoEvacWaste"), 1.0)),
      old_evacuation_ratio_(std::min(flags.share("ShenandoahOldEvacRatioPercent"), 0.99)),
      least_growth_(flags.share("ShenandoahMinOldGenGrowthPercent")),
      least_young_(flags.share("ShenandoahMinYoungPercentage")),
      least_population_(
          scaled(heap_word, flags.real("ShenandoahGenerationalTenuringCohortPopulationThreshold"))),
      threshold_(highest_age_),
      live_in_old_(vm.setup.initial_heap / 16) {}

// Objects stay young for one collection more than the oldest age at which many still die.
void Generations::choose_threshold(const std::array<Bytes, oldest_age + 1>& now) {
  const std::int64_t highest = std::min({threshold_, highest_age_, static_cast<std::int64_t>(oldest_age)});
  threshold_ = lowest_age_;
  for (std::int64_t age = highest; age >= std::max<std::int64_t>(lowest_age_, 1); --age) {
    const Bytes before = census_[static_cast<std::size_t>(age - 1)];
    if (before <= least_population_ || 1 - ratio(now[static_cast<std::size_t>(age)], before) <= mortality_)
      continue;
    threshold_ = std::min(age + 1, highest_age_);
    return;
  }
}

void Generations::take_census(const Extents& young) {
  std::array<Bytes, oldest_age + 1> now{};
  for (const Extent& extent : young) now[extent.age] += extent.is_old ? Bytes{} : extent.live;
  choose_threshold(now);
  for (std::size_t age = 1; age < now.size(); ++age) {
    const auto years = static_cast<std::int64_t>(age);
    if (census_[age - 1] || now[age] || years == threshold_)
      say_(Cohort{years, census_[age - 1], now[age], years == threshold_});
  }
  census_ = now;
  say_(Threshold{threshold_, lowest_age_, highest_age_});
}

void Generations::choose_promotions(Extents& candidates, CollectionSet& set, Extents& kept) {
  const auto first_aged =
      std::stable_partition(candidates.begin(), candidates.end(),
                            [this](const Extent& extent) { return extent.is_old || !is_tenurable(extent); });
  const std::span aged(first_aged, candidates.end());
  std::ranges::stable_sort(aged, {}, &Extent::density);
  Bytes mixed;
  for (const Extent& extent : candidates_) mixed += extent.live;
  Bytes room = scaled(regions_.old_available() - scaled(mixed, old_waste_), 1 / promotion_waste_);
  PromotionInPlace in_place;
  to_promote_ = {};
  for (Extent& extent : aged) {
    const bool stays = extent.kind == PageKind::large || 1 - extent.density() < old_garbage_share_;
    if (stays) {
      (extent.kind == PageKind::large ? in_place.humongous : in_place.regular) +=
          extent.size() / regions_.size();
      in_place.used += extent.size();
      regions_.set_old_capacity(regions_.old_capacity() + extent.size());
      regions_.heap.promote(extent);
    } else {
      room -= set.take(extent, room, regions_.size(), {.is_old = true});
    }
    if (stays) kept.push_back(std::exchange(extent, {}));
  }
  std::erase_if(candidates, [](const Extent& extent) { return !extent.size(); });
  say_(in_place);
}

void Generations::choose_mixed(CollectionSet& set) {
  const Bytes size = set.size;
  const Bytes live = set.live;
  Bytes room = scaled(regions_.old_available() - scaled(live, promotion_waste_), 1 / old_waste_);
  while (!candidates_.empty()) {
    room -= set.take(candidates_.back(), room, regions_.size(), {.is_old = true});
    if (candidates_.back().size()) break;
    candidates_.pop_back();
  }
  was_mixed_ = set.size > size;
  if (was_mixed_)
    say_(Mixed{(set.size - size) / regions_.size(), set.live - live, (set.size - size) - (set.live - live)});
}

EvacuationPlan Generations::plan_evacuation(const CollectionSet& set) {
  EvacuationPlan plan;
  unpromoted_ = {};
  for (const auto& [extent, where] : set.members) {
    if (!where.is_old && is_tenurable(extent))
      unpromoted_ = whole_bytes(as_double(extent.live) / std::max(extent.objects, 1.0));
    (extent.is_old ? plan.old : where.is_old ? plan.promoted : plan.young) += extent.live;
    if (!where.is_old && where.age >= threshold_) to_promote_ += extent.live;
  }
  planned_for_old_ = scaled(plan.old, old_waste_) + scaled(plan.promoted, promotion_waste_);
  return plan;
}

void Generations::report_failed_promotions() const {
  constexpr int most_reported = 4;
  for (int report = 0; unpromoted_ && report < most_reported; ++report)
    say_(FailedPromotion{align_up(unpromoted_, heap_word), regions_.old_capacity(),
                         regions_.heap.used_in(true), regions_.old_available() / regions_.size()});
}

void Generations::age(Extent& extent) {
  extent.age =
      extent.is_old ? 0 : static_cast<std::uint8_t>(std::min<std::size_t>(extent.age + 1U, oldest_age));
  if (!extent.is_old && is_tenurable(extent) && extent.kind != PageKind::large) to_promote_ += extent.live;
}

std::int64_t Generations::resize_old(Bytes spare) {
  const Bytes before = regions_.old_capacity();
  regions_.set_old_capacity(regions_.heap.used_in(true) + align_up(spare, regions_.size()));
  const std::int64_t moved = (regions_.old_capacity() - before) / regions_.size();
  if (moved != 0) say_(Transfer{moved, moved > 0 ? regions_.old_capacity() : regions_.young_capacity()});
  return moved;
}

void Generations::give_reserve_to_young() {
  resize_old(std::min(std::exchange(planned_for_old_, {}), regions_.old_available()));
}

std::int64_t Generations::balance() {
  const Bytes used = regions_.heap.used_in(true);
  has_overgrown_ = candidates_.empty() && !needs_filling_ && used > scaled(live_in_old_, 1 + growth_) &&
                   used >= vm_.setup.max_heap / 10;
  Bytes mixed;
  for (const Extent& extent : candidates_) mixed += extent.live;
  const Bytes young_reserve = regions_.wanted_reserve();
  const Bytes wanted = scaled(mixed, old_waste_) + scaled(to_promote_, promotion_waste_);
  const Bytes most = std::min({scaled(young_reserve, old_evacuation_ratio_ / (1 - old_evacuation_ratio_)),
                               regions_.heap.free() - young_reserve,
                               scaled(vm_.setup.max_heap, 1 - least_young_) - regions_.heap.used_in(true)});
  return resize_old(std::min(wanted, align_down(std::max(most, Bytes{}), regions_.size())));
}

void Generations::note_old_collected(Bytes live) {
  live_in_old_ = live;
  has_overgrown_ = false;
  growth_ = std::max(growth_ / 2, least_growth_);
}

void Generations::note_old_marking(Marking& marking) {
  const Bytes region = regions_.size();
  // What was promoted during the marking counts as alive.
  const Bytes live = marking.live.bytes + std::max(regions_.heap.used_in(true) - marking.size, Bytes{});
  OldGarbage garbage;
  for (Extent& extent : marking.empty) {
    garbage.immediate += extent.size();
    garbage.immediate_regions += extent.size() / region;
    regions_.trash(extent);
  }
  garbage.collectable = garbage.immediate;
  for (Extent& extent : marking.extents) {
    if (extent.kind == PageKind::large || 1 - extent.density() < old_garbage_share_) {
      garbage.others += extent.size() / region;
      regions_.heap.give_back(std::move(extent));
      continue;
    }
    garbage.collectable += extent.garbage();
    candidates_.push_back(std::move(extent));
  }
  std::ranges::stable_sort(candidates_, std::greater{}, &Extent::density);
  garbage.candidates = candidate_regions();
  needs_filling_ = garbage.others > 0;
  note_old_collected(live);
  marking = {};
  say_(garbage);
}

void Generations::forget_candidates() {
  for (Extent& extent : candidates_) regions_.heap.give_back(std::move(extent));
  candidates_.clear();
  needs_filling_ = false;
  to_promote_ = {};
}

std::int64_t Generations::candidate_regions() const {
  Bytes size;
  for (const Extent& extent : candidates_) size += extent.size();
  return size / regions_.size();
}

std::optional<Trigger> Generations::old_trigger() const {
  if (!has_overgrown_) return std::nullopt;
  return Trigger{Reason::old_growth, regions_.heap.used_in(true), live_in_old_};
}

std::optional<Trigger> Generations::young_trigger() const {
  const std::int64_t waiting = candidate_regions();
  if (waiting <= expedite_mixed_ || !regions_.old_available()) return std::nullopt;
  return Trigger{.reason = Reason::expedite_mixed, .count = waiting};
}

}  // namespace gcsmith::shenandoah
