#pragma once

// A collector copies objects in the order in which they point to each other, and those die together. So what
// it lays into regions is cut into slices that each die at one moment, and regions differ in what is alive.

#include "sim/vm.h"

namespace gcsmith {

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
