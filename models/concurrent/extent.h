#pragma once

// Pages or regions that were filled one after another, and so are about equally alive. A heap has a few dozen
// extents whatever its size, and one more for each large object.

#include "models/shared/region_set.h"
#include "sim/heap/space.h"

namespace gcsmith {

enum class PageKind : std::uint8_t { small, medium, large };

struct Extent {
  [[nodiscard]] Bytes size() const { return space.capacity; }
  [[nodiscard]] Bytes garbage() const { return std::max(size() - live, Bytes{}); }
  [[nodiscard]] double density() const { return ratio(live, size()); }

  Space space;  // its capacity is whole pages
  PageKind kind = PageKind::small;
  bool is_old = false;
  std::uint8_t age = 0;
  Bytes live;  // as of the last marking
  double objects = 0, scattered = 0;
  std::vector<Run> runs;  // where its pages lie, in a heap that has addresses
};

using Extents = std::vector<Extent>;

// Takes that many bytes of its pages, with their share of its objects, into an extent of their own.
Extent split_off(Extent& whole, Bytes size, Bytes page);
// The same, for pages in which nothing lives.
Extent split_off_empty(Extent& whole, Bytes size, Bytes page);
void absorb(Extent& into, Extent&& other);
// Joins small extents that are alike, up to that size.
void join_alike(Extents& extents, Bytes largest);

}  // namespace gcsmith
