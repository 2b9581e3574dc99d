#pragma once

#include <array>
#include <vector>

#include "sim/heap/space.h"
#include "sim/internals.h"
#include "sim/random.h"
#include "sim/workload/scenario.h"

namespace gcsmith {

// The moment up to which deaths count, for each way of holding an object. Soft references outlive their
// last use, and an object with a finalizer outlives one collection.
struct Horizon {
  std::array<double, names_of<Reference>.size()> by_reference{};
};

// What a collector found alive.
struct Census {
  Bytes bytes;
  double objects = 0;
  double scattered = 0;  // objects, of which small ones count less: they share cache lines and pages
  double strewn = 0;  // objects whose neighbours in memory die at other times, and so are not linked to them
  double dead_objects = 0;                // since the last look
  double references = 0, finalizers = 0;  // met, whether alive or not
  ReferenceCounts cleared{}, met{};
};

// Knows how the objects of each source live and die.
class Population {
 public:
  struct Source {
    Objects objects;
    double mean_size = 0, objects_per_byte = 0;
    double typical_size = 0;  // of the object that a random byte belongs to
    double scatter_per_byte = 0, strewn_per_byte = 0;
    double median_life = 0;
    double grain = 0;  // every object's size is a multiple of this
    std::uint32_t epoch = 0;
    Random random;
  };

  explicit Population(std::uint64_t seed) : seed_(seed) {}

  std::uint32_t add(const Objects& objects);
  [[nodiscard]] const Source& source(std::uint32_t index) const { return sources_[index]; }
  // Everything that the source has allocated so far dies.
  void release(std::uint32_t index) {
    ++sources_[index].epoch;
    ++releases_;
  }
  [[nodiscard]] bool has_references() const { return has_references_; }
  [[nodiscard]] std::int64_t releases() const { return releases_; }

  [[nodiscard]] Cohort cohort(std::uint32_t index, double from, double until, Bytes bytes) const {
    return {.born_from = from,
            .born_until = until,
            .bytes = bytes,
            .source = index,
            .epoch = sources_[index].epoch};
  }

  // Removes what has died and adds the rest to the census. The space stays as full as it was.
  void trace(Space& space, const Horizon& horizon, Census& census);

 private:
  void thin(Cohort& cohort, Source& source, double now) const;
  Bytes survivors(Bytes bytes, double chance, Source& source) const;

  std::uint64_t seed_;
  std::int64_t releases_ = 0;
  bool has_references_ = false;
  std::vector<Source> sources_;
  const Quantiles& normal_ = Quantiles::normal();
};

}  // namespace gcsmith
