#pragma once

// What HotSpot calls causes, phases and safepoint operations.

#include <string_view>

#include "sim/jdk.h"
#include "sim/vocabulary.h"

namespace gcsmith {

// Two older names that G1 had, and then in the order of PhaseKind, after `other`.
inline constexpr auto phase_names =
    words("Phase 2: Prepare for compaction", "Phase 3: Adjust pointers and remembered sets",
          "Phase 1: Mark live objects", "Phase 2: Compute new object addresses", "Phase 3: Adjust pointers",
          "Phase 4: Move objects", "Marking Phase", "Summary Phase", "Forward", "Adjust Roots",
          "Adjust Pointers", "Compaction Phase", "Post Compact", "Phase 2: Prepare compaction",
          "Phase 4: Compact heap", "Phase 5: Reset Metadata", "Phase 5: Full GC epilog");
static_assert(phase_names.size() == index_of(PhaseKind::parallel_rescan) + 1);

constexpr std::size_t phase_name(PhaseKind kind, int jdk, CollectorKind collector) {
  if (kind == PhaseKind::prepare_compaction && Releases{0, 18}.has(jdk)) return 0;
  if (kind == PhaseKind::adjust_pointers && collector == CollectorKind::g1 && Releases{10, 10}.has(jdk))
    return 1;
  return index_of(kind) + 1;
}
constexpr PhaseKind phase_named(std::size_t name) {
  if (name < 2) return name == 0 ? PhaseKind::prepare_compaction : PhaseKind::adjust_pointers;
  return static_cast<PhaseKind>(name - 1);
}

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
// Whether it is one of those that a JVM has and gcsmith does not model.
bool is_other_cause(std::string_view name);
Operation operation_named(std::string_view name);

}  // namespace gcsmith
