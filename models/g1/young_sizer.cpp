#include "models/g1/young_sizer.h"

#include "models/g1/traits.h"

namespace gcsmith::g1 {

YoungSizer::YoungSizer(const JvmSetup& setup, JavaFlags& flags, const RegionHeap& heap,
                       const Predictions& predictions)
    : heap_(heap),
      predictions_(predictions),
      eats_reserve_(sizes_young_into_reserve.has(setup.jdk)),
      goal_(flags.given("MaxGCPauseMillis") ? flags.real("MaxGCPauseMillis") : 200),
      gap_(flags.given("GCPauseIntervalMillis") ? flags.real("GCPauseIntervalMillis") - goal_ : 1),
      room_for_copies_(demands_room_for_copies.has(setup.jdk)
                           ? (1 + flags.share("TargetPLABWastePct")) /
                                 std::clamp(flags.share("G1ConfidencePercent"), 0.01, 1.0)
                           : 2 * predictions.confidence()),
      fewest_percent_(std::min<std::int64_t>(flags.number("G1NewSizePercent"), 100)),
      most_percent_(std::min<std::int64_t>(flags.number("G1MaxNewSizePercent"), 100)),
      reserve_percent_(std::min<std::int64_t>(flags.number("G1ReservePercent"), 50)) {
  const auto regions_in = [&](std::string_view flag) {
    return flags.given(flag) ? std::max<std::int64_t>(flags.size(flag) / heap.region_size(), 1) : 0;
  };
  fewest_ = regions_in("NewSize");
  most_ = regions_in("MaxNewSize");
  if (most_ > 0) most_ = std::max(most_, fewest_);
  if (!flags.given("NewRatio")) return;
  if (fewest_ == 0 && most_ == 0) {
    ratio_ = flags.number("NewRatio") + 1;
  } else {
    flags.notices.push_back(
        {Notice::Route::log_gc_ergo, "-XX:NewSize and -XX:MaxNewSize override -XX:NewRatio"});
  }
}

YoungSizer::Bounds YoungSizer::bounds() const {
  const std::int64_t regions = heap_.committed();
  const auto at_least_one = [](std::int64_t count) { return std::max<std::int64_t>(count, 1); };
  if (ratio_ > 0) return {at_least_one(regions / ratio_), at_least_one(regions / ratio_)};
  const std::int64_t most =
      most_ > 0 ? most_ : std::max(at_least_one(regions * most_percent_ / 100), fewest_);
  return {fewest_ > 0 ? fewest_ : std::min(at_least_one(regions * fewest_percent_ / 100), most), most};
}

std::int64_t YoungSizer::reserve() const { return (heap_.committed() * reserve_percent_ + 99) / 100; }

// Enough for the application to run for as long as it is promised between two pauses.
std::int64_t YoungSizer::eden_between_pauses() const {
  return static_cast<std::int64_t>(std::ceil(std::min(predictions_.allocation_rate() * gap_, 1e9)));
}

// The largest eden whose pause fits the goal and whose copies fit what is free beside it.
std::int64_t YoungSizer::largest_eden(Bounds eden, std::int64_t free, double old_time) const {
  const YoungRegions& survivors = heap_.survivors;
  const double time_left =
      goal_ - predictions_.base_time() - old_time -
      predictions_.young_time(survivors.count, predictions_.survivor_copies(survivors.space.used));
  const auto fits = [&](std::int64_t regions) {
    const double copies = predictions_.eden_copies(regions);
    return regions < free && predictions_.young_time(regions, copies) <= time_left &&
           copies * room_for_copies_ <= static_cast<double>(free - regions);
  };
  if (eden.most <= eden.fewest || !fits(eden.fewest)) return eden.fewest;
  if (fits(eden.most)) return eden.most;
  while (eden.most - eden.fewest > 1) {
    const std::int64_t middle = (eden.fewest + eden.most) / 2;
    (fits(middle) ? eden.fewest : eden.most) = middle;
  }
  return eden.fewest;
}

// Young is at its smallest during mixed pauses, and otherwise stays out of the reserve.
YoungSize YoungSizer::within_reserve(bool is_mixed) const {
  const Bounds young = bounds();
  const std::int64_t survivors = heap_.survivors.count;
  const std::int64_t least_eden =
      std::max({is_adaptive() ? eden_between_pauses() : 0, heap_.eden.count, std::int64_t{1}});
  const std::int64_t fewest = std::max(young.fewest, survivors + least_eden);
  const std::int64_t free = std::max<std::int64_t>(heap_.free() - reserve(), 0);
  std::int64_t desired = young.fewest;
  if (is_adaptive())
    desired = is_mixed ? 0 : survivors + largest_eden({fewest - survivors, young.most - survivors}, free, 0);
  return {std::max(std::min({desired, young.most, free}), fewest), desired};
}

YoungSize YoungSizer::into_reserve(double old_time) const {
  const Bounds young = bounds();
  const std::int64_t survivors = heap_.survivors.count;
  const std::int64_t free = heap_.free() + heap_.eden.count;
  const std::int64_t fewest = std::max(young.fewest - survivors, std::max<std::int64_t>(heap_.eden.count, 1));
  const std::int64_t most = std::max(young.most - survivors, fewest);
  const std::int64_t desired =
      is_adaptive() ? std::clamp(eden_between_pauses(), largest_eden({fewest, most}, free, old_time), most)
                    : fewest;
  const std::int64_t from_reserve = std::min(young.fewest, (reserve() + 1) / 2);
  const std::int64_t allowed =
      free > reserve() ? free - reserve() + from_reserve : std::min(free, from_reserve);
  return {survivors + std::max({std::min(desired, allowed), heap_.eden.count, std::int64_t{1}}),
          survivors + desired};
}

YoungSize YoungSizer::choose(bool is_mixed, double old_time) const {
  return eats_reserve_ ? into_reserve(old_time) : within_reserve(is_mixed);
}

}  // namespace gcsmith::g1
