#pragma once

// Where a level series turns into a rising one, by least squares.

#include <span>

namespace gcsmith {

struct SeriesPoint {
  double x = 0, y = 0;
};

// y = level + slope * max(x - onset, 0)
struct Hinge {
  double onset = 0, level = 0, slope = 0;
  double squared_error = 0;
};

// The best with that onset. With the first x, it is the straight line.
Hinge fit_hinge(std::span<const SeriesPoint> series, double onset);

struct ChangePoint {
  std::size_t settled = 0;  // the points before this are a warm-up, with a slope of their own
  std::size_t onset = 0;
  Hinge hinge;  // of the points from `settled` on
};

// The series has at least four points, in order of x.
ChangePoint find_change_point(std::span<const SeriesPoint> series);

}  // namespace gcsmith
