#pragma once

// The tenure area: one part for all objects, and one that only large ones fall back on.
// Source: MemoryPoolLargeObjects.cpp and MemorySubSpaceUniSpace.cpp.

#include <functional>

#include "models/openj9/options.h"
#include "models/shared/free_list.h"
#include "sim/vm.h"

namespace gcsmith::openj9 {

class Tenure {
 public:
  Tenure(Vm& vm, const Options& options);

  [[nodiscard]] Bytes size() const { return small.capacity + large.capacity; }
  [[nodiscard]] Bytes used() const { return small.used + large.used; }
  [[nodiscard]] Bytes free() const { return size() - used(); }
  [[nodiscard]] Bytes growth_left() const { return options_.tenure.most - size(); }
  [[nodiscard]] Bytes dark() const { return dark_; }
  // What is free, and too broken up for a large object.
  [[nodiscard]] Bytes fragmented() const;

  // Where an object of that size would go.
  [[nodiscard]] Source source_for(Bytes object) const;
  Source place(const Cohort& object);
  // Takes what fits of the cohorts, and returns the bytes taken.
  Bytes take(std::vector<Cohort>& cohorts);
  void note_refusal(Bytes object);

  void trace(bool clear_soft_references, Census& census);
  // Frees what the last trace found dead.
  void sweep();
  void compact();

  // Returns by how much it grew.
  Bytes grow(Bytes wanted);
  // After a global collection. Each step that changes a size is told.
  void resize(double time_in_gc, Bytes request, const std::function<void(ResizeReason, Bytes)>& tell);

  Space small, large;

 private:
  void lay_out(Bytes size);
  std::optional<ResizeReason> review_large_area();
  [[nodiscard]] Bytes growth_to_free(double share) const;
  [[nodiscard]] Bytes shrinking(double time_in_gc, double most_free) const;

  Vm& vm_;
  const Options& options_;
  FreeList free_list_;
  double large_share_;
  Bytes dead_small_, dead_large_, dark_, refused_;
  FreeList::Large large_dead_;
  std::array<double, 15> large_free_shares_{};
  std::int64_t globals_ = 0, grown_at_ = 0;
};

}  // namespace gcsmith::openj9
