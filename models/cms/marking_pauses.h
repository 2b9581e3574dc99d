#pragma once

// The work of the two pauses of a cycle. Both scan all of young, whose dead objects count as roots.

#include "models/shared/generations.h"

namespace gcsmith {

class MarkingPauses {
 public:
  MarkingPauses(Vm& vm, JavaFlags& flags);

  void run_initial_mark(const Generations& heap, std::int64_t workers);
  // `marked` is what the cycle found in old.
  void run_remark(Collection& pause, const Generations& heap, const Census& marked, double dirty_cards,
                  bool unloads_classes, std::int64_t workers);

 private:
  [[nodiscard]] Work roots_in(const Generations& heap) const;
  void rescan_serially(Collection& pause, const Work& roots);
  // Work that follows the amount of class metadata, priced for that of a JVM that has just started.
  void run_for_classes(Collection& pause, PhaseKind kind, double nanoseconds);

  Vm& vm_;
  bool initial_mark_is_parallel_, remark_is_parallel_;
};

}  // namespace gcsmith
