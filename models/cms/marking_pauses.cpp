#include "models/cms/marking_pauses.h"

#include "sim/jdk.h"

namespace gcsmith {
namespace {

struct RemarkTraits {
  int since;
  bool scrubs_tables_together, always_scrubs_strings, rescans_classes;
};
constexpr std::array<RemarkTraits, 3> remark_traits{
    {{6, true, false, false}, {7, false, true, false}, {8, false, false, true}}};

constexpr Prices root_prices{
    .fixed = 250e3, .dead_byte = 0.02, .dead_object = 24, .traces = true, .parallel = true};

}  // namespace

MarkingPauses::MarkingPauses(Vm& vm, JavaFlags& flags)
    : vm_(vm),
      initial_mark_is_parallel_(flags.enabled("CMSParallelInitialMarkEnabled")),
      remark_is_parallel_(flags.enabled("CMSParallelRemarkEnabled") && vm.setup.par_new) {}

Work MarkingPauses::roots_in(const Generations& heap) const {
  Work roots{.dead = heap.young_used()};
  for (const Space* space : {&heap.eden, &heap.from()}) {
    for (const Cohort& cohort : space->cohorts) {
      roots.live.dead_objects +=
          as_double(cohort.bytes) * vm_.population.source(cohort.source).objects_per_byte;
    }
  }
  return roots;
}

void MarkingPauses::run_initial_mark(const Generations& heap, std::int64_t workers) {
  vm_.timeline.spend(vm_.costs.of(root_prices, roots_in(heap), initial_mark_is_parallel_ ? workers : 1));
}

void MarkingPauses::run_for_classes(Collection& pause, PhaseKind kind, double nanoseconds) {
  const double classes = ratio(vm_.classes->map().all.used, kibibytes(2750));
  vm_.timeline.run_phase(pause, kind, vm_.costs.of({.fixed = nanoseconds * classes}, {}, 1));
}

void MarkingPauses::rescan_serially(Collection& pause, const Work& roots) {
  Timeline& timeline = vm_.timeline;
  const auto run_part = [&](PhaseKind kind, const Prices& prices, const Work& work) {
    timeline.run_phase(pause, kind, vm_.costs.of(prices, work, 1), 1);
  };
  timeline.run_phase(pause, PhaseKind::serial_rescan, {});
  run_part(PhaseKind::grey_object_rescan, {.fixed = 30e3, .traces = true},
           {.old_used = roots.old_used, .dirty_cards = roots.dirty_cards});
  run_part(PhaseKind::root_rescan, root_prices, {.live = roots.live, .dead = roots.dead});
  if (row_for(vm_.setup.jdk, remark_traits).rescans_classes) {
    run_part(PhaseKind::loader_rescan, {.fixed = 2e3}, {});
    run_part(PhaseKind::class_rescan, {.fixed = 50e3}, {});
  }
  timeline.spend_about(std::chrono::microseconds{8});
  Phase& whole = pause.phases.front();
  whole.end = timeline.now();
  whole.duration = timeline.uptime() - *whole.start.uptime;
}

void MarkingPauses::run_remark(Collection& pause, const Generations& heap, const Census& marked,
                               double dirty_cards, bool unloads_classes, std::int64_t workers) {
  Timeline& timeline = vm_.timeline;
  Work roots = roots_in(heap);
  roots.old_used = heap.old.used;
  roots.dirty_cards = dirty_cards;
  if (remark_is_parallel_) {
    timeline.run_phase(pause, PhaseKind::parallel_rescan, vm_.costs.of(root_prices, roots, workers));
  } else {
    rescan_serially(pause, roots);
  }

  const Work references{.live = {.references = marked.references, .finalizers = marked.finalizers}};
  timeline.internals().references = {timeline.uptime(), marked.cleared};
  timeline.run_phase(
      pause, PhaseKind::weak_references,
      vm_.costs.of({.fixed = 20e3, .traces = true, .parallel = marked.references + marked.finalizers > 0},
                   references, workers));

  const RemarkTraits& traits = row_for(vm_.setup.jdk, remark_traits);
  if (unloads_classes) {
    run_for_classes(pause, PhaseKind::class_unloading, 280e3);
    run_for_classes(pause, traits.scrubs_tables_together ? PhaseKind::scrub_tables : PhaseKind::scrub_symbols,
                    330e3);
  }
  if (traits.always_scrubs_strings || (unloads_classes && !traits.scrubs_tables_together))
    run_for_classes(pause, PhaseKind::scrub_strings, 75e3);
}

}  // namespace gcsmith
