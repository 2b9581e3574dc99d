#include "models/concurrent/extent.h"

#include <algorithm>
#include <tuple>

namespace gcsmith {

Extent split_off_empty(Extent& whole, Bytes size, Bytes page) {
  Extent part{.space = {.capacity = size, .used = size},
              .kind = whole.kind,
              .is_old = whole.is_old,
              .age = whole.age};
  whole.space.capacity -= size;
  whole.space.used = std::max(whole.space.used - size, whole.live);
  for (std::int64_t wanted = size / page; wanted > 0 && !whole.runs.empty();) {
    Run& last = whole.runs.back();
    const std::int64_t count = std::min(wanted, last.count);
    last.count -= count;
    part.runs.push_back({last.end(), count});
    wanted -= count;
    if (last.count == 0) whole.runs.pop_back();
  }
  return part;
}

Extent split_off(Extent& whole, Bytes size, Bytes page) {
  const double share = ratio(size, whole.size());
  std::vector<Cohort> moved;
  Bytes seen;
  Bytes live;
  for (Cohort& cohort : whole.space.cohorts) {
    seen += cohort.bytes;
    const Bytes due = align_down(std::clamp(scaled(seen, share) - live, Bytes{}, cohort.bytes), heap_word);
    const Bytes bytes = !cohort.tracked ? due : due * 2 > cohort.bytes ? cohort.bytes : Bytes{};
    if (!bytes || live + bytes > size) continue;
    moved.emplace_back(cohort).bytes = bytes;
    cohort.bytes -= bytes;
    live += bytes;
  }
  std::erase_if(whole.space.cohorts, [](const Cohort& cohort) { return !cohort.bytes; });
  whole.live = seen - live;
  Extent part = split_off_empty(whole, size, page);
  part.space.cohorts = std::move(moved);
  part.live = live;
  part.objects = whole.objects * share;
  part.scattered = whole.scattered * share;
  whole.objects -= part.objects;
  whole.scattered -= part.scattered;
  return part;
}

void absorb(Extent& into, Extent&& other) {
  into.space.cohorts.insert(into.space.cohorts.end(), other.space.cohorts.begin(), other.space.cohorts.end());
  into.runs.insert(into.runs.end(), other.runs.begin(), other.runs.end());
  into.space.capacity += other.space.capacity;
  into.space.used += other.space.used;
  into.live += other.live;
  into.objects += other.objects;
  into.scattered += other.scattered;
}

void join_alike(Extents& extents, Bytes largest) {
  const auto class_of = [](const Extent& extent) { return std::tuple(extent.kind, extent.age); };
  std::ranges::stable_sort(
      extents, {}, [&](const Extent& extent) { return std::pair(class_of(extent), extent.density()); });
  Extents joined;
  for (Extent& extent : extents) {
    if (!joined.empty() && extent.kind != PageKind::large && class_of(joined.back()) == class_of(extent) &&
        joined.back().size() + extent.size() <= largest) {
      absorb(joined.back(), std::move(extent));
    } else {
      joined.push_back(std::move(extent));
    }
  }
  extents = std::move(joined);
}

}  // namespace gcsmith
