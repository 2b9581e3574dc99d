#include "models/shared/mark_compact.h"

namespace gcsmith {
namespace {

struct PricedPhase {
  Compactor compactor;
  PhaseKind kind;
  Prices prices;
};

using enum Compactor;
using enum PhaseKind;

constexpr auto phases = std::to_array<PricedPhase>({
    {serial, mark_live, {.fixed = 450e3, .live_object = 39, .cold_object = 170, .traces = true}},
    {serial, compute_addresses, {.fixed = 40e3, .live_object = 13, .cold_object = 85, .dead_object = 70}},
    {serial, adjust_pointers, {.fixed = 150e3, .live_object = 16, .cold_object = 55}},
    {serial, move_objects, {.fixed = 20e3, .moved_byte = 0.05, .copies = true}},

    {free_list, mark_live, {.fixed = 500e3, .live_object = 45, .cold_object = 70, .traces = true}},
    {free_list, compute_addresses, {.fixed = 60e3, .live_object = 22, .cold_object = 35, .dead_object = 80}},
    {free_list, adjust_pointers, {.fixed = 200e3, .live_object = 27, .cold_object = 25}},
    {free_list, move_objects, {.fixed = 40e3, .live_object = 10, .moved_byte = 0.08, .copies = true}},

    {parallel,
     parallel_mark,
     {.fixed = 1.1e6, .live_object = 85, .cold_object = 240, .traces = true, .parallel = true}},
    {parallel, summary, {.fixed = 5e3, .dead_byte = 0.0001}},
    {parallel, adjust_roots, {.fixed = 200e3}},
    {parallel,
     parallel_compact,
     {.fixed = 900e3,
      .live_object = 25,
      .cold_object = 100,
      .moved_byte = 0.11,
      .dead_object = 45,
      .copies = true,
      .parallel = true}},
    {parallel, post_compact, {.fixed = 25e3, .dead_byte = 0.005}},

    {parallel_with_forwarding,
     parallel_mark,
     {.fixed = 400e3, .live_byte = 0.04, .live_object = 125, .traces = true, .parallel = true}},
    {parallel_with_forwarding, summary, {.fixed = 5e3, .dead_byte = 0.0001}},
    {parallel_with_forwarding,
     forward,
     {.fixed = 50e3, .live_object = 25, .dead_byte = 0.005, .parallel = true}},
    {parallel_with_forwarding, parallel_adjust, {.fixed = 150e3, .live_object = 70, .parallel = true}},
    {parallel_with_forwarding,
     parallel_compact,
     {.fixed = 100e3, .live_object = 70, .moved_byte = 0.14, .copies = true, .parallel = true}},
    {parallel_with_forwarding, post_compact, {.fixed = 10e3, .dead_byte = 0.003}},

    {regions,
     mark_live,
     {.fixed = 1.2e6, .live_object = 25, .cold_object = 520, .traces = true, .parallel = true}},
    {regions, prepare_compaction, {.fixed = 100e3, .live_object = 10, .cold_object = 200, .parallel = true}},
    {regions, adjust_pointers, {.fixed = 400e3, .live_object = 18, .cold_object = 360, .parallel = true}},
    {regions,
     compact_heap,
     {.fixed = 200e3, .live_object = 8, .moved_byte = 0.16, .copies = true, .parallel = true}},

    {regions_with_reset,
     mark_live,
     {.fixed = 1.2e6, .live_object = 25, .cold_object = 480, .traces = true, .parallel = true}},
    {regions_with_reset,
     prepare_compaction,
     {.fixed = 100e3, .live_object = 8, .cold_object = 130, .parallel = true}},
    {regions_with_reset,
     adjust_pointers,
     {.fixed = 400e3, .live_object = 16, .cold_object = 300, .parallel = true}},
    {regions_with_reset,
     compact_heap,
     {.fixed = 150e3, .live_object = 6, .moved_byte = 0.13, .copies = true, .parallel = true}},
    {regions_with_reset,
     reset_metadata,
     {.fixed = 200e3, .live_object = 8, .cold_object = 140, .parallel = true}},
});

}  // namespace

void run_full_phases(Vm& vm, Collection& collection, Compactor compactor, const Work& work,
                     std::int64_t workers) {
  constexpr std::size_t most_phases = 6;
  collection.phases.reserve(most_phases);
  for (const PricedPhase& phase : phases) {
    if (phase.compactor != compactor) continue;
    vm.timeline.run_phase(collection, phase.kind, vm.costs.of(phase.prices, work, workers));
    if (phase.prices.traces)
      vm.timeline.internals().references = {vm.timeline.uptime(), work.live.cleared, work.live.met};
  }
  collection.live = work.live.bytes;
  collection.copied = work.moved;
}

}  // namespace gcsmith
