#include "sim/heap_trend.h"

#include <algorithm>
#include <utility>

namespace gcsmith {
namespace {

using Point = HeapTrend::Point;

std::vector<Point> lowest_of_each(const std::vector<Point>& points, Duration width) {
  std::vector<Point> lows;
  const auto span_of = [&](const Point& point) { return (point.at - points.front().at) / width; };
  for (const Point& point : points) {
    if (lows.empty() || span_of(point) > span_of(lows.back())) {
      lows.push_back(point);
    } else if (point.used < lows.back().used) {
      lows.back() = point;
    }
  }
  return lows;
}

// The last stretch in which each point lies higher than the one before.
std::ptrdiff_t rising_steps(const std::vector<Point>& points, Bytes least_step) {
  const auto end = std::adjacent_find(
      points.rbegin(), points.rend(),
      [&](const Point& later, const Point& earlier) { return later.used < earlier.used + least_step; });
  return std::min(end - points.rbegin(), std::ssize(points) - 1);
}

}  // namespace

void HeapTrend::Lows::add(const Point& point) {
  constexpr std::size_t most = 256;
  if (!points_.empty() && point.at < points_.back().at) return;
  points_.push_back(point);
  if (points_.size() < most) return;
  const Duration width = (points_.back().at - points_.front().at) / (most / 2) + Duration{1};
  points_ = lowest_of_each(points_, width);
}

std::vector<Point> HeapTrend::Lows::in_groups(std::size_t groups) const {
  if (points_.empty()) return {};
  return lowest_of_each(
      points_, (points_.back().at - points_.front().at) / static_cast<std::int64_t>(groups) + Duration{1});
}

void HeapTrend::add(const Point& point, Size capacity) {
  capacity_ = std::max({capacity_, *capacity, point.used});
  all_.add(point);
  last_ = point;
  ++since_old_collection_;
  if (std::exchange(awaits_floor_, false)) {
    if (floor_) floors_.add(*floor_);
    floor_ = point;
  } else if (floor_ && point.used < floor_->used) {
    floor_ = point;
  }
}

void HeapTrend::note_old_collection() {
  awaits_floor_ = true;
  since_old_collection_ = 0;
}

Size HeapTrend::last_floor() const { return floor_ ? Size{floor_->used} : Size{}; }

std::optional<HeapTrend::Growth> HeapTrend::leak() const {
  constexpr std::size_t groups = 8;
  constexpr std::int64_t just_now = 3;
  if (!floor_) return std::nullopt;
  Lows floors = floors_;
  floors.add(*floor_);
  const bool is_full = floor_->used > scaled(capacity_, 0.8) && since_old_collection_ <= just_now;
  // A heap that ends up full may have been collected only then, and its last points cannot rise any more.
  for (std::vector<Point> lows :
       {floors.in_groups(groups), is_full ? all_.in_groups(groups) : std::vector<Point>{}}) {
    while (is_full && lows.size() > 1 && lows.rbegin()[1].used > scaled(capacity_, 0.8)) lows.pop_back();
    const std::ptrdiff_t steps = rising_steps(lows, scaled(capacity_, 0.005));
    if (steps < (is_full ? 2 : 5)) continue;
    const Point from = lows.rbegin()[steps];
    // Caches that warm up grow ever more slowly, and then stop.
    const bool keeps_pace =
        (lows.back().used - lows.rbegin()[steps / 2].used) * 4 > lows.back().used - from.used;
    const bool goes_on = is_full || (keeps_pace && last_.at - floor_->at < (floor_->at - from.at) / 3);
    if (goes_on && floor_->used - from.used > scaled(capacity_, is_full ? 0.3 : 0.1))
      return Growth{from, *floor_};
  }
  return std::nullopt;
}

}  // namespace gcsmith
