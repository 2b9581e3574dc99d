#include "emitters/unified/steps.h"

#include <span>

#include "emitters/unified/outline.h"
#include "emitters/unified/step_patterns.h"
#include "sim/cost_model.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;
using namespace std::chrono_literals;

enum class Kind : std::uint8_t { plain, references, weak_roots, unloading, bulk };

struct TimedStep {
  consteval TimedStep(std::string_view text, Duration usual, Kind step_kind = Kind::plain, Releases in = {})
      : name(static_cast<std::size_t>(std::ranges::find(step_names, text) - step_names.begin())),
        typical(usual),
        kind(step_kind),
        releases(in) {}

  std::size_t name;
  Duration typical;
  Kind kind;
  Releases releases;
};

using enum Kind;

constexpr auto unloading_steps = std::to_array<TimedStep>({
    {"ClassLoaderData", 12us},
    {"ProtectionDomainCacheTable", 8us, plain, {0, 11}},
    {"Trigger cleanups", 2us, plain, {12}},
});
constexpr auto code_unloading_steps = std::to_array<TimedStep>({
    {"G1 Complete Cleaning", 80us, plain, {21}},
    {"Purge Unlinked NMethods", 2us, plain, {21}},
    {"Unregister NMethods", 40us, plain, {21}},
    {"Free Code Blobs", 2us, plain, {21}},
    {"Purge Class Loader Data", 3us, plain, {21}},
});
constexpr auto marking_steps = std::to_array<TimedStep>({
    {"Reference Processing", 40us, references},
    {"Weak Processing", 15us, weak_roots},
    {"Class Unloading", 100us, unloading},
    {"Report Object Count", 2us, plain, {12}},
});
constexpr auto g1_marking_steps = std::to_array<TimedStep>({
    {"Phase 1: Reference Processing", 100us, references},
    {"Phase 1: Flush Mark Stats Cache", 5us, plain, {22}},
    {"Phase 1: Weak Processing", 15us, weak_roots},
    {"Phase 1: Class Unloading and Cleanup", 200us, unloading},
    {"Report Object Count", 2us, plain, {12}},
});
constexpr auto g1_preparing_steps = std::to_array<TimedStep>({
    {"Phase 2: Determine work lists", 4us, plain, {19}},
    {"Phase 2: Prepare parallel compaction", 0us, bulk, {19}},
});
constexpr auto scavenge_steps = std::to_array<TimedStep>({
    {"Scavenge", 0us, bulk},
    {"Reference Processing", 40us, references},
    {"Weak Processing", 15us, weak_roots},
});
constexpr auto remark_steps = std::to_array<TimedStep>({
    {"Finalize Marking", 0us, bulk},
    {"Reference Processing", 45us, references},
    {"Weak Processing", 15us, weak_roots},
    {"Class Unloading", 100us, unloading},
    {"Flush Task Caches", 6us},
    {"Update Remembered Set Tracking Before Rebuild", 50us, plain, {11, 22}},
    {"Reclaim Empty Regions", 45us, plain, {11, 22}},
    {"Select For Rebuild and Reclaim Empty Regions", 60us, plain, {23}},
    {"Purge Metaspace", 2us, plain, {0, 20}},
    {"Report Object Count", 2us},
});
constexpr auto cleanup_steps = std::to_array<TimedStep>({
    {"Update Remembered Set Tracking After Rebuild", 4us},
    {"Finalize Concurrent Mark Cleanup", 0us, bulk},
});

bool shows_steps(const DecoratedText& log) {
  return log.shows(Channel::phases_debug) || log.shows(Channel::phases_start_debug) ||
         log.shows(Channel::phases_ref_debug) || log.shows(Channel::ref_debug);
}

class StepPrinter {
 public:
  // The steps must fit in `whole`.
  StepPrinter(DecoratedText& log, const JvmSetup& setup, const Collection& pause, const Internals& internals,
              Duration whole)
      : log_(log),
        setup_(setup),
        references_(internals.references),
        outline_(log, setup.jdk, pause),
        spread_(pause),
        whole_(whole) {}

  void print(std::span<const TimedStep> steps) {
    for (const TimedStep& step : steps) {
      if (!step.releases.has(setup_.jdk)) continue;
      log_.line(step_starts, step.name);
      Duration time = time_of(step);
      if (step.kind == references) print_references(time);
      if (step.kind == weak_roots && has_workers()) outline_.weak_roots(2, seconds(time) * 1000);
      if (step.kind == unloading) {
        time += print_plain(unloading_steps);
        const bool is_g1 = setup_.collector == CollectorKind::g1;
        time += print_plain(std::span(code_unloading_steps).subspan(is_g1 ? 0 : 1));
      }
      log_.line(step_ends, step.name, time);
    }
  }

  void print_references(Duration time) {
    outline_.skipped_reference_phases(references_);
    outline_.references(0, references_, seconds(time) * 1000, has_workers() ? 1 : 0);
  }

 private:
  [[nodiscard]] bool has_workers() const {
    return setup_.collector == CollectorKind::g1 || setup_.collector == CollectorKind::parallel;
  }

  Duration time_of(const TimedStep& step) {
    constexpr Duration all_bookkeeping = 700us;
    const double room = std::min(0.4 * seconds(whole_) / seconds(all_bookkeeping), 1.0);
    if (step.kind == bulk) return std::max(scaled(whole_, 0.5), whole_ - all_bookkeeping);
    double work = 0;
    for (std::size_t kind = 0; step.kind == references && kind < references_.met.size(); ++kind)
      work += reference_prices.at(kind) * static_cast<double>(references_.met.at(kind));
    return scaled(step.typical, room * (0.6 + 0.6 * spread_.uniform())) +
           std::min(from_nanoseconds(work / 2), whole_ / 10);
  }

  Duration print_plain(std::span<const TimedStep> steps) {
    Duration sum{};
    for (const TimedStep& step : steps) {
      if (!step.releases.has(setup_.jdk)) continue;
      const Duration time = time_of(step);
      log_.line(step_starts, step.name);
      log_.line(step_ends, step.name, time);
      sum += time;
    }
    return sum;
  }

  DecoratedText& log_;
  const JvmSetup& setup_;
  const ReferenceWork& references_;
  Outline outline_;
  WorkerSpread spread_;
  Duration whole_;
};

}  // namespace

void print_full_steps(DecoratedText& log, const JvmSetup& setup, const Collection& pause, const Phase& phase,
                      const Internals& internals) {
  constexpr std::array parallel_mark{TimedStep{"Par Mark", 0us, bulk}};
  if (!shows_steps(log)) return;
  StepPrinter printer(log, setup, pause, internals, *phase.duration);
  if (phase.kind == PhaseKind::parallel_mark) printer.print(parallel_mark);
  if (phase.kind == PhaseKind::prepare_compaction) printer.print(g1_preparing_steps);
  if (phase.kind == PhaseKind::parallel_mark || phase.kind == PhaseKind::mark_live)
    setup.collector == CollectorKind::g1 ? printer.print(g1_marking_steps) : printer.print(marking_steps);
}

void print_scavenge_steps(DecoratedText& log, const JvmSetup& setup, const Collection& pause,
                          const Internals& internals) {
  if (!shows_steps(log)) return;
  StepPrinter printer(log, setup, pause, internals, internals.references.at - *pause.start.uptime);
  setup.collector == CollectorKind::parallel ? printer.print(scavenge_steps) : printer.print_references(20us);
}

void print_marking_steps(DecoratedText& log, const JvmSetup& setup, const Collection& pause,
                         const Internals& internals) {
  if (!shows_steps(log)) return;
  StepPrinter printer(log, setup, pause, internals, *pause.duration);
  pause.kind == CollectionKind::remark ? printer.print(remark_steps) : printer.print(cleanup_steps);
}

void print_preclean_steps(DecoratedText& log, Duration duration) {
  for (std::size_t kind = 0; kind < reference_kinds.size(); ++kind) {
    log.line(preclean_starts, kind);
    log.line(preclean_ends, kind, duration / (kind == 0 ? 4 : 6));
  }
}

}  // namespace gcsmith
