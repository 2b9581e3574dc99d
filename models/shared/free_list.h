#pragma once

// The free memory of a space that is swept and not compacted, in aggregate. What small objects have once
// held comes back as holes between the survivors, so only the rest, the pool, can hold large objects. That is
// split in turn by the large objects that live in it.

#include "sim/heap/population.h"

namespace gcsmith {

inline Bytes size_of_object(const Cohort& cohort, const Population& population) {
  return cohort.object_size ? cohort.object_size : whole_bytes(population.source(cohort.source).typical_size);
}

class FreeList {
 public:
  // The large objects among those that a trace found alive.
  struct Large {
    Bytes bytes;
    double count = 0;
  };

  static bool is_large(Bytes object) { return object > kibibytes(16); }
  static Large large_in(const Space& space, const Population& population);

  // How many bytes of large objects of that size find a place.
  [[nodiscard]] Bytes room_for(const Space& space, Bytes object) const;
  [[nodiscard]] Bytes largest_fit(const Space& space, Bytes object) const {
    return is_large(object) ? room_for(space, object) : space.free();
  }
  [[nodiscard]] FreeChunks chunks(const Space& space) const;
  [[nodiscard]] Large large() const { return large_; }

  // Call before so many bytes of objects of that size are placed.
  void take(const Space& space, Bytes object, Bytes bytes);
  // Frees dead bytes, some of them those of large objects.
  void sweep(Space& space, Bytes dead, Large large_dead);
  void note_small_survivors(Bytes bytes, double count);
  void note_compaction(const Space& space, const Population& population);

 private:
  [[nodiscard]] Bytes holes(const Space& space) const;
  [[nodiscard]] double hole_count(Bytes holes) const;
  [[nodiscard]] Bytes largest_hole(const Space& space) const;
  [[nodiscard]] Bytes largest_in_pool(const Space& space) const;

  Large large_;
  Bytes most_small_, most_used_;  // since the last compaction
  double small_survivors_ = 0, small_size_ = 1;
};

}  // namespace gcsmith
