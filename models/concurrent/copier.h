#pragma once

// Packs the live objects of extents into new ones, apart by kind and age.

#include "models/concurrent/extent_heap.h"

namespace gcsmith {

class Copier {
 public:
  struct Destination {
    bool is_old = false;
    std::uint8_t age = 0;
  };

  Copier(Vm& vm, ExtentHeap& heap) : vm_(vm), heap_(heap) {}

  // The further pages that copying would take.
  [[nodiscard]] Bytes needed_for(const Extent& source, Destination where) const;
  // The source keeps its pages, if it has not given them up already.
  void copy(Extent& source, Destination where, bool from_top = true);
  // The copies join the heap.
  void finish();

 private:
  [[nodiscard]] std::size_t index_of_target(const Extent& source, Destination where) const;
  void hand_over(Extent& target);

  Vm& vm_;
  ExtentHeap& heap_;
  Extents targets_;
};

}  // namespace gcsmith
