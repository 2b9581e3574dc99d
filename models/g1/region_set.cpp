#include "models/g1/region_set.h"

#include <algorithm>

namespace gcsmith::g1 {

void RegionSet::add(Run run) {
  if (run.count == 0) return;
  size_ += run.count;
  const auto next = std::ranges::upper_bound(runs_, run.first, {}, &Run::first);
  const bool joins_next = next != runs_.end() && next->first == run.end();
  if (next != runs_.begin() && next[-1].end() == run.first) {
    next[-1].count += run.count + (joins_next ? next->count : 0);
    if (joins_next) runs_.erase(next);
  } else if (joins_next) {
    *next = {run.first, run.count + next->count};
  } else {
    runs_.insert(next, run);
  }
}

std::int64_t RegionSet::remove(Run run) {
  const std::int64_t size_before = size_;
  const auto first = std::ranges::upper_bound(runs_, run.first, {}, &Run::end);
  const auto last = std::ranges::lower_bound(first, runs_.end(), run.end(), {}, &Run::first);
  if (first == last) return 0;
  const Run below{first->first, std::max<std::int64_t>(run.first - first->first, 0)};
  const Run above{run.end(), std::max<std::int64_t>(last[-1].end() - run.end(), 0)};
  for (auto each = first; each != last; ++each) size_ -= each->count;
  runs_.erase(first, last);
  add(below);
  add(above);
  return size_before - size_;
}

Run RegionSet::take_highest(std::int64_t most) {
  Run& last = runs_.back();
  const std::int64_t count = std::min(most, last.count);
  last.count -= count;
  size_ -= count;
  const Run taken{last.end(), count};
  if (last.count == 0) runs_.pop_back();
  return taken;
}

Run RegionSet::take_lowest(std::int64_t most) {
  Run& first = runs_.front();
  const Run taken{first.first, std::min(most, first.count)};
  first = {taken.end(), first.count - taken.count};
  size_ -= taken.count;
  if (first.count == 0) runs_.erase(runs_.begin());
  return taken;
}

std::optional<Run> RegionSet::find(std::int64_t count) const {
  for (const Run& run : runs_) {
    if (run.count >= count) return Run{run.first, count};
  }
  return std::nullopt;
}

}  // namespace gcsmith::g1
