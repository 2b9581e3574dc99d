#include "models/shared/mark_compact.h"

namespace gcsmith {
namespace {

struct PricedPhase {
  Compactor compactor;
  PhaseKind kind;
  Prices prices;
};

using enum Compactor;

constexpr auto phases = std::to_array<PricedPhase>({
    {serial, PhaseKind::mark_live, {.fixed = 800e3, .live_byte = 0.05, .live_object = 45, .traces = true}},
    {serial,
     PhaseKind::compute_addresses,
     {.fixed = 100e3, .live_byte = 0.04, .live_object = 18, .dead_byte = 0.1}},
    {serial, PhaseKind::adjust_pointers, {.fixed = 300e3, .live_byte = 0.03, .live_object = 22}},
    {serial, PhaseKind::move_objects, {.fixed = 20e3, .moved_byte = 0.15, .copies = true}},

    {parallel,
     PhaseKind::parallel_mark,
     {.fixed = 1e6, .live_byte = 0.1, .live_object = 130, .traces = true, .parallel = true}},
    {parallel, PhaseKind::summary, {.fixed = 6e3, .live_byte = 0.0001}},
    {parallel, PhaseKind::adjust_roots, {.fixed = 350e3}},
    {parallel,
     PhaseKind::parallel_compact,
     {.fixed = 300e3,
      .live_byte = 0.05,
      .live_object = 90,
      .moved_byte = 0.3,
      .copies = true,
      .parallel = true}},
    {parallel, PhaseKind::post_compact, {.fixed = 40e3, .live_byte = 0.004, .dead_byte = 0.004}},

    {parallel_with_forwarding,
     PhaseKind::parallel_mark,
     {.fixed = 1e6, .live_byte = 0.1, .live_object = 130, .traces = true, .parallel = true}},
    {parallel_with_forwarding, PhaseKind::summary, {.fixed = 6e3, .live_byte = 0.0001}},
    {parallel_with_forwarding,
     PhaseKind::forward,
     {.fixed = 100e3, .live_byte = 0.06, .live_object = 30, .parallel = true}},
    {parallel_with_forwarding,
     PhaseKind::parallel_adjust,
     {.fixed = 300e3, .live_byte = 0.04, .live_object = 35, .parallel = true}},
    {parallel_with_forwarding,
     PhaseKind::parallel_compact,
     {.fixed = 200e3, .live_object = 30, .moved_byte = 0.3, .copies = true, .parallel = true}},
    {parallel_with_forwarding,
     PhaseKind::post_compact,
     {.fixed = 40e3, .live_byte = 0.004, .dead_byte = 0.004}},
});

}  // namespace

void run_full_phases(Vm& vm, Collection& collection, Compactor compactor, const Work& work,
                     std::int64_t workers) {
  constexpr std::size_t most_phases = 6;
  collection.phases.reserve(most_phases);
  for (const PricedPhase& phase : phases) {
    if (phase.compactor != compactor) continue;
    vm.timeline.run_phase(collection, phase.kind, vm.costs.of(phase.prices, work, workers));
  }
  collection.live = work.live.bytes;
  collection.copied = work.moved;
}

}  // namespace gcsmith
