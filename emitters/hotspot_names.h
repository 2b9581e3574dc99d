#pragma once

// What HotSpot calls causes, phases and safepoint operations.

#include <string_view>

#include "sim/vocabulary.h"

namespace gcsmith {

// In the order of PhaseKind, after `other`.
inline constexpr auto phase_names =
    words("Phase 1: Mark live objects", "Phase 2: Compute new object addresses", "Phase 3: Adjust pointers",
          "Phase 4: Move objects", "Marking Phase", "Summary Phase", "Forward", "Adjust Roots",
          "Adjust Pointers", "Compaction Phase", "Post Compact");
static_assert(phase_names.size() + 1 == index_of(PhaseKind::parallel_rescan));

// For a list of names that starts at `first`.
constexpr std::size_t index_from(PhaseKind first, PhaseKind kind) { return index_of(kind) - index_of(first); }
constexpr PhaseKind phase_from(PhaseKind first, std::size_t index) {
  return static_cast<PhaseKind>(index_of(first) + index);
}

// The names of one JDK and collector.
class HotSpotNames {
 public:
  HotSpotNames() = default;
  HotSpotNames(int jdk, CollectorKind collector);

  [[nodiscard]] std::string_view of(Cause cause) const { return causes_[index_of(cause)]; }
  [[nodiscard]] std::string_view of(Operation operation) const { return operations_[index_of(operation)]; }

 private:
  std::array<std::string_view, names_of<Cause>.size()> causes_;
  std::array<std::string_view, names_of<Operation>.size()> operations_;
};

// A name that is not known gives `other`.
Cause cause_named(std::string_view name);
Operation operation_named(std::string_view name);

}  // namespace gcsmith
