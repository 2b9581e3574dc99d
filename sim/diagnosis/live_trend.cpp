#include "sim/diagnosis/live_trend.h"

#include <algorithm>

namespace gcsmith {

using Reading = LiveTrend::Reading;

std::vector<Reading> lowest_of_each(const std::vector<Reading>& readings, std::int64_t spans) {
  std::vector<Reading> lows;
  if (readings.empty()) return lows;
  const Duration start = readings.front().mark.at;
  const Duration width = (readings.back().mark.at - start) / spans + Duration{1};
  const auto span_of = [&](const Reading& reading) { return (reading.mark.at - start) / width; };
  for (const Reading& reading : readings) {
    if (lows.empty() || span_of(reading) > span_of(lows.back())) {
      lows.push_back(reading);
      continue;
    }
    const std::int64_t floors = lows.back().floors + reading.floors;
    if (reading.used < lows.back().used) lows.back() = reading;
    lows.back().floors = floors;
  }
  return lows;
}

void LiveTrend::add(const Reading& reading) {
  constexpr std::int64_t most = 1024;
  if (!readings_.empty() && reading.mark.at < readings_.back().mark.at) return;
  if (std::ssize(readings_) == most) readings_ = lowest_of_each(readings_, most / 2);
  if (old_collected_at_ && reading.mark.at >= *old_collected_at_) {
    old_collected_at_.reset();
  } else if (floor_ && reading.used < *floor_) {
    --std::find_if(readings_.rbegin(), readings_.rend(), [](const Reading& each) {
        return each.floors > 0;
      })->floors;
  } else {
    readings_.push_back(reading);
    return;
  }
  floor_ = reading.used;
  readings_.emplace_back(reading).floors = 1;
}

// Garbage is taken to pile up evenly from one floor to the peak before the next.
std::vector<Reading> LiveTrend::live_estimate() const {
  std::vector<Reading> live = readings_;
  auto last_floor = live.begin();
  bool has_floor = false;
  for (auto floor = live.begin(); floor != live.end(); ++floor) {
    if (floor->floors == 0) continue;
    has_floor = true;
    const Reading peak = *std::ranges::max_element(last_floor, floor + 1, {}, &Reading::used);
    const double piling = seconds(peak.mark.at - last_floor->mark.at);
    const Bytes lowest = std::min(last_floor->used, floor->used);
    for (auto each = last_floor + (floor == last_floor ? 0 : 1); each != floor; ++each) {
      const Bytes garbage =
          each->mark.at < peak.mark.at
              ? scaled(peak.used - floor->used, seconds(each->mark.at - last_floor->mark.at) / piling)
              : each->used - floor->used;
      each->used = std::max(each->used - garbage, std::min(lowest, each->used));
    }
    last_floor = floor;
  }
  live.erase(has_floor ? last_floor + 1 : live.begin(), live.end());
  return live;
}

}  // namespace gcsmith
