#pragma once

// The heap grows when pauses take too much of the time, and is fitted to its contents after a collection of
// old. Source: g1HeapSizingPolicy.cpp; in JDK 8, g1CollectorPolicy.cpp (expansion_amount).

#include <array>

#include "models/g1/region_heap.h"

namespace gcsmith::g1 {

class HeapSizer {
 public:
  HeapSizer(Vm& vm, JavaFlags& flags, RegionHeap& heap);

  // Call as a pause ends, after the heap's growth was decided.
  void count_pause(Duration length);
  void after_young_pause();
  void fit_to_contents();
  bool expand_for(Bytes request);
  // Grows the heap if that makes room.
  bool place_humongous(const Cohort& object);
  // For the regions that a pause committed to copy to.
  void note_expansions(std::int64_t regions) const;

 private:
  static constexpr std::size_t history = 10;
  struct Pause {
    Duration end{}, length{};
  };

  [[nodiscard]] Bytes usual_growth() const;
  [[nodiscard]] double threshold() const;
  double scale_by_history();
  void expand(note::Resize decision, Bytes amount);

  Vm& vm_;
  RegionHeap& heap_;
  bool uses_history_;
  double goal_, growth_share_, min_free_, max_free_;
  std::array<Pause, history> pauses_{};
  std::size_t count_ = 0;
  Duration paused_{};
  double last_share_ = 0, recent_share_ = 0, sum_above_ = 0;
  std::size_t times_above_ = 0, pauses_since_above_ = 0;
};

}  // namespace gcsmith::g1
