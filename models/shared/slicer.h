#pragma once

// A collector copies objects in the order in which they point to each other, and those die together. So what
// it lays into regions is cut into slices that each die at one moment, and regions differ in what is alive.

#include "sim/vm.h"

namespace gcsmith {

// What was alive in a region of slices at the last look, which holds until the next of them dies.
struct SliceCensus {
  Bytes bytes;
  double objects = 0, scattered = 0;
  double holds_until = -1;
  std::int64_t releases = 0;
};

// Traces many regions at one moment, passing over those in which nothing has died.
class SliceTracer {
 public:
  SliceTracer(Vm& vm, bool clear_soft_references, Census& total)
      : vm_(vm), total_(total), now_(vm.death_clock()), clears_(clear_soft_references) {}

  // Returns the live bytes, which are also added to the total.
  Bytes trace(Space& region, SliceCensus& last) {
    if (last.holds_until <= now_ || last.releases != vm_.population.releases()) look_again(region, last);
    total_.bytes += last.bytes;
    total_.objects += last.objects;
    total_.scattered += last.scattered;
    return last.bytes;
  }

 private:
  void look_again(Space& region, SliceCensus& last);

  Vm& vm_;
  Census& total_;
  double now_;
  bool clears_;
};

class Slicer {
 public:
  explicit Slicer(Vm& vm) : vm_(vm), random_(vm.seed, Purpose::packing) {}

  // Appends slices of about that size. The cohorts were last traced at `horizon`.
  void cut(const std::vector<Cohort>& cohorts, Bytes size, const Horizon& horizon,
           std::vector<Cohort>& slices);
  // Keeps the number of slices in a region bounded, without changing how many bytes are expected to live.
  void merge(Space& region);

 private:
  double draw_death(const Cohort& cohort, const Distribution& lifetime, double now, double rank);

  Vm& vm_;
  Random random_;
};

}  // namespace gcsmith
