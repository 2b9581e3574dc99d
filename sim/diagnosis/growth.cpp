#include "sim/diagnosis/growth.h"

#include <algorithm>
#include <cmath>

#include "sim/diagnosis/change_point.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;
using Reading = LiveTrend::Reading;
using Readings = std::span<const Reading>;

constexpr std::size_t fewest_readings = 4;
constexpr double least_growth = 0.1;
// Of the mean slope. A cache that warms up grows ever more slowly, and then stops.
constexpr double least_late_slope = 0.45;

// Seconds, and shares of the capacity.
std::vector<SeriesPoint> series_of(Readings readings, Bytes capacity) {
  std::vector<SeriesPoint> series;
  for (const Reading& each : readings)
    series.push_back({seconds(each.mark.at - readings.front().mark.at), ratio(each.used, capacity)});
  return series;
}

// Close to the limit the application hardly runs, so growth flattens there whatever its cause.
void cut_below_ceiling(std::vector<Reading>& live, Duration full_since) {
  const auto is_later = [&](const Reading& each) { return each.mark.at >= full_since; };
  const auto full = std::min(std::ranges::find_if(live, is_later), live.end() - 1);
  const Bytes near_ceiling = scaled(full->used, 0.93);
  auto last = full;
  while (last != live.begin() && last[-1].used >= near_ceiling) --last;
  live.erase(last + 1, live.end());
}

double allocation_rate(Readings readings) {
  const double time = seconds(readings.back().mark.at - readings.front().mark.at);
  return time > 0 ? (readings.back().allocated - readings.front().allocated) / time : 0;
}

// A fitted rise, and the tests that tell a leak from the other things that rise.
class Rise {
 public:
  Rise(const std::vector<Reading>& live, Bytes capacity)
      : live_(live),
        capacity_(capacity),
        series_(series_of(live, capacity)),
        change_(find_change_point(series_)),
        rise_(std::span(series_).subspan(change_.onset)),
        length_(rise_.back().x - rise_.front().x),
        gain_(change_.hinge.slope * length_) {}

  [[nodiscard]] bool is_steady(Duration run_length) const {
    constexpr double most_scatter = 0.13;
    const bool is_long =
        length_ >= std::min(seconds(run_length) / 7, seconds(10min)) && rise_.size() >= fewest_readings;
    return gain_ >= least_growth && is_long && scatter() <= most_scatter && sets_a_record();
  }

  // Applications load data in seconds all the time. Only a dead straight line sets a leak apart, if it goes
  // on to the limit or for a while after a level stretch.
  [[nodiscard]] bool may_be_loading(bool ends_full) const {
    if (!live_.back().mark.moment || length_ >= seconds(30s)) return false;
    const bool stands_out =
        (ends_full && length_ >= seconds(4s)) || (follows_a_level() && length_ >= seconds(10s));
    return !stands_out || scatter() > 0.04;
  }

  [[nodiscard]] bool follows_a_level() const { return change_.onset > change_.settled; }

  // `later` are the readings since the last floor. `garbage` is the most that a collection of old has freed.
  [[nodiscard]] bool goes_on(Readings later, Bytes garbage) const {
    std::int64_t floors = 0;
    for (const Reading& each : Readings(live_).subspan(change_.onset + 1)) floors += each.floors;
    const auto late = last_part(1.0 / 3);
    const double least_slope = least_late_slope * change_.hinge.slope;
    const auto falls_behind = [&](const Reading& each) {
      const double time = seconds(each.mark.at - live_.back().mark.at);
      return time > length_ / 10 && ratio(each.used - live_.back().used, capacity_) < least_slope * time;
    };
    const bool is_confirmed = floors >= 3 || (floors == 2 && ratio(garbage, capacity_) < gain_ / 5);
    const double late_slope = fit_hinge(late, late.front().x).slope;
    const double early_slope = fit_hinge(rise_.first(late.size()), rise_.front().x).slope;
    return is_confirmed && largest_fall() < gain_ / 2 && late_slope >= least_slope &&
           (follows_a_level() || late_slope >= early_slope * 0.4) &&
           std::ranges::none_of(later, falls_behind);
  }

  [[nodiscard]] Growth growth() const {
    const std::size_t onset = end_of_first_step();
    const Readings rise = Readings(live_).subspan(onset);
    const std::size_t part = std::max<std::size_t>(rise.size() / 4, 2);
    const double busier = allocation_rate(rise.last(part)) / std::max(allocation_rate(rise.first(part)), 1.0);
    const Bytes before = onset == change_.settled || onset != change_.onset
                             ? rise.front().used
                             : scaled(capacity_, std::max(change_.hinge.level, 0.0));
    return {rise.front().mark,
            rise.back().mark,
            before,
            rise.back().used,
            scaled(capacity_, change_.hinge.slope * seconds(1h)),
            busier > 1.5 && as_double(rise.back().used) < busier * as_double(before)};
  }

 private:
  // The straight line through a staircase begins before its first step.
  [[nodiscard]] std::size_t end_of_first_step() const {
    const auto step = std::find_if(rise_.begin() + 1, rise_.end() - 1, [&](const SeriesPoint& each) {
      return std::abs(each.y - rise_[1].y) > gain_ / 100;
    });
    const bool is_level = step[-1].x - rise_[1].x > length_ / 8;
    return change_.onset + (is_level ? static_cast<std::size_t>(step - rise_.begin()) - 1 : 0);
  }

  [[nodiscard]] double scatter() const {
    const Hinge line = fit_hinge(rise_, rise_.front().x);
    return std::sqrt(line.squared_error / static_cast<double>(rise_.size())) / gain_;
  }

  // What the application has let go of before, it may let go of again.
  [[nodiscard]] double largest_fall() const {
    double peak = 0;
    double fall = 0;
    for (const SeriesPoint& each : std::span(series_).subspan(change_.settled)) {
      peak = std::max(peak, each.y);
      fall = std::max(fall, peak - each.y);
    }
    return fall;
  }

  // Otherwise it is one more tooth of a saw.
  [[nodiscard]] bool sets_a_record() const {
    const auto earlier =
        std::span(series_).first(series_.size() - last_part(0.5).size()).subspan(change_.settled);
    return std::ranges::all_of(earlier,
                               [&](const SeriesPoint& each) { return each.y < rise_.back().y - gain_ / 5; });
  }

  [[nodiscard]] std::span<const SeriesPoint> last_part(double share) const {
    const auto count = std::ranges::count_if(
        rise_, [&](const SeriesPoint& each) { return each.x >= rise_.back().x - share * length_; });
    return rise_.last(std::max<std::size_t>(static_cast<std::size_t>(count), 2));
  }

  const std::vector<Reading>& live_;
  Bytes capacity_;
  std::vector<SeriesPoint> series_;
  ChangePoint change_;
  std::span<const SeriesPoint> rise_;
  double length_, gain_;
};

// Up to the first floor the estimate has no anchor, and may slope where live data was level. So a rise with
// no level stretch is looked at again without that part.
Growth best_dated(const Rise& rise, std::vector<Reading> live, Bytes capacity, Duration run_length) {
  const Growth growth = rise.growth();
  live.erase(live.begin(), std::ranges::find_if(live, [](const Reading& each) { return each.floors > 0; }));
  if (rise.follows_a_level() || live.size() < 2 * fewest_readings) return growth;
  const Rise anchored(live, capacity);
  const Growth later = anchored.growth();
  const Duration delay = later.from.at - growth.from.at;
  return anchored.follows_a_level() && delay > 0s && delay < run_length / 3 ? later : growth;
}

}  // namespace

std::optional<Growth> find_growth(const LiveTrend& trend, Bytes capacity,
                                  std::optional<Duration> full_since) {
  std::vector<Reading> live = trend.live_estimate();
  if (live.empty() || !capacity) return std::nullopt;
  const Readings later = Readings(trend.readings()).subspan(live.size());
  const Reading highest = std::ranges::max(live, {}, &Reading::used);
  const Reading last = live.back();
  Bytes garbage;
  for (std::size_t index = 0; index < live.size(); ++index)
    garbage = std::max(garbage, trend.readings()[index].used - live[index].used);
  if (full_since) cut_below_ceiling(live, *full_since);
  const Mark& end = full_since ? live.back().mark : trend.readings().back().mark;
  const Duration run_length = end.at - live.front().mark.at;
  std::vector<Reading> floors = live;
  std::erase_if(floors,
                [&](const Reading& each) { return each.floors == 0 && each.mark.at > live[0].mark.at; });
  // Where some collections of old leave much garbage behind, it takes wider spans to find the true floors.
  // Where garbage piles up unevenly, only the floors themselves will do.
  for (const std::vector<Reading>& lows :
       {lowest_of_each(live, 64), lowest_of_each(live, 16), lowest_of_each(floors, 16)}) {
    const Bytes gain = lows.back().used - std::ranges::min(lows, {}, &Reading::used).used;
    if (lows.size() < fewest_readings || gain < scaled(capacity, least_growth)) continue;
    const Rise rise(lows, capacity);
    if (!rise.is_steady(run_length)) continue;
    if (rise.may_be_loading(full_since.has_value())) break;
    if (!full_since && !rise.goes_on(later, garbage)) continue;
    Growth growth = best_dated(rise, lows, capacity, run_length);
    // Where old has held next to no garbage, what came after the last floor is alive too.
    const bool is_all_alive = !full_since && !later.empty() && garbage < (growth.after - growth.before) / 10;
    growth.until = is_all_alive ? later.back().mark : last.mark;
    if (is_all_alive) growth.after = later.back().used;
    if (full_since) growth.after = highest.used;
    return growth;
  }
  return std::nullopt;
}

std::optional<Growth> find_unexamined_growth(const LiveTrend& trend, Bytes capacity) {
  const std::vector<Reading> lows = lowest_of_each(trend.readings(), 8);
  if (lows.size() < 4) return std::nullopt;
  // The first quarter may be start-up.
  const Readings later = Readings(lows).subspan(lows.size() / 4);
  const bool was_examined = std::ranges::count(later, 0, &Reading::floors) + 2 < std::ssize(later);
  if (was_examined || !std::ranges::is_sorted(later, {}, &Reading::used) ||
      later.back().used - later.front().used < scaled(capacity, least_growth))
    return std::nullopt;
  const Reading& last = trend.readings().back();
  const Bytes level = later.front().used + (later.back().used - later.front().used) / 20;
  const auto began = std::find_if(trend.readings().rbegin(), trend.readings().rend(),
                                  [&](const Reading& each) { return each.used <= level; });
  return Growth{began->mark, last.mark, began->used, last.used};
}

}  // namespace gcsmith
