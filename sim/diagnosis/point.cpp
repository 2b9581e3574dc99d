#include "sim/diagnosis/point.h"

#include <algorithm>

namespace gcsmith {

std::string_view JvmFacts::flag(std::string_view name) const {
  std::string_view value;
  for (std::string_view option : flags) {
    if (!option.starts_with("-XX:")) continue;
    option.remove_prefix(4);
    if (option.starts_with(name) && option.substr(name.size()).starts_with('='))
      value = option.substr(name.size() + 1);
    if (!option.empty() && option.substr(1) == name) value = option.front() == '+' ? "true" : "false";
  }
  return value;
}

const Point* find_point(const Points& points, Problem problem) {
  const auto found = std::ranges::find_if(
      points, [problem](const Point& point) { return point.problem == problem && !point.is_slight; });
  return found == points.end() ? nullptr : &*found;
}

void add_timed_point(Points& points, Problem problem, std::string_view variant, const Stretch& stretch,
                     bool is_slight, const Quantities& more) {
  if (!stretch) return;
  Quantities evidence{stretch.count, from_seconds(stretch.part), from_seconds(stretch.largest)};
  evidence.insert(evidence.end(), more.begin(), more.end());
  points.push_back({problem, variant, stretch, std::move(evidence), is_slight});
}

}  // namespace gcsmith
