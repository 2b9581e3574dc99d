#include "sim/diagnosis/change_point.h"

#include <algorithm>
#include <limits>

namespace gcsmith {
namespace {

constexpr std::size_t shortest_rise = 3;

ChangePoint best_after(std::span<const SeriesPoint> series, std::size_t settled) {
  ChangePoint best{.hinge = {.squared_error = std::numeric_limits<double>::infinity()}};
  for (std::size_t onset = settled; onset + shortest_rise <= series.size(); ++onset) {
    const Hinge hinge = fit_hinge(series.subspan(settled), series[onset].x);
    if (hinge.squared_error < best.hinge.squared_error) best = {settled, onset, hinge};
  }
  return best;
}

}  // namespace

Hinge fit_hinge(std::span<const SeriesPoint> series, double onset) {
  double x_sum = 0, y_sum = 0, xx = 0, xy = 0, yy = 0;  // NOLINT(readability-isolate-declaration)
  for (const SeriesPoint& point : series) {
    const double x = std::max(point.x - onset, 0.0);
    x_sum += x;
    y_sum += point.y;
    xx += x * x;
    xy += x * point.y;
    yy += point.y * point.y;
  }
  const double count = std::max(static_cast<double>(series.size()), 1.0);
  const double spread = xx - x_sum * x_sum / count;
  const double covariance = xy - x_sum * y_sum / count;
  const double slope = spread > 0 ? covariance / spread : 0;
  return {onset, (y_sum - slope * x_sum) / count, slope,
          std::max(yy - y_sum * y_sum / count - slope * covariance, 0.0)};
}

ChangePoint find_change_point(std::span<const SeriesPoint> series) {
  constexpr double longest_warm_up = 0.3;
  // A warm-up has to earn its two further parameters.
  constexpr double needed_gain = 0.6;
  const double start = series.front().x;
  ChangePoint best = best_after(series, 0);
  double least_error = needed_gain * best.hinge.squared_error;
  for (std::size_t settled = 1; settled + shortest_rise < series.size(); ++settled) {
    if (series[settled - 1].x - start > longest_warm_up * (series.back().x - start)) break;
    const Hinge warm_up = fit_hinge(series.first(settled), start);
    const ChangePoint rest = best_after(series, settled);
    const double early_slope = fit_hinge(series.first(settled + 1), start).slope;
    const bool is_one_rise =
        rest.onset <= settled + 1 && early_slope > rest.hinge.slope / 2 && early_slope < rest.hinge.slope * 2;
    const double error = warm_up.squared_error + rest.hinge.squared_error;
    if (is_one_rise || error >= least_error) continue;
    best = rest;
    least_error = error;
  }
  return best;
}

}  // namespace gcsmith
