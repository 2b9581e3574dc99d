#include "models/g1/pause_timer.h"

#include "models/g1/traits.h"
#include "sim/jdk.h"

namespace gcsmith::g1 {
namespace {

using namespace std::chrono_literals;

// Nanoseconds, as measured on real JVMs; docs/fidelity.md has the method.
struct PriceRow {
  int since;
  double roots, copied_object, failed_object, remark, unloading;
};
constexpr std::array<PriceRow, 3> price_rows{{
    {7, 800e3, 120, 220, 600e3, 900e3},
    {9, 550e3, 95, 200, 400e3, 800e3},
    {16, 500e3, 70, 120, 350e3, 300e3},
}};
constexpr double copied_byte = 0.25;
// A region that is used for the first time also needs pages of several tables.
constexpr double fresh_byte = 0.9;
constexpr double cold_object = 320;
constexpr double fresh_card = 300;
constexpr double refined_card = 220;
constexpr double young_region = 600;
constexpr double old_region = 9000;
constexpr double committed_region = 150;
// Of an old region's live bytes, so many have one card in its remembered set.
constexpr double bytes_per_remembered_card = 7000;
// The JVM's own objects are written to as well.
constexpr double idle_cards = 12;

Cost shared(CostModel& costs, double nanoseconds, std::int64_t workers) {
  const double threads = static_cast<double>(workers);
  const Duration time = costs.about(from_nanoseconds(nanoseconds));
  return {scaled(time, 1 / std::min(threads, costs.cpus())), costs.cpu_time_in(time), {}};
}

Cost alone(CostModel& costs, double nanoseconds) { return shared(costs, nanoseconds, 1); }

}  // namespace

PauseTimer::PauseTimer(Vm& vm, JavaFlags& flags, double pause_goal)
    : vm_(vm),
      jdk_(vm.setup.jdk),
      card_budget_(pause_goal * 1e6 * flags.share("G1RSetUpdatingPauseTimePercent")) {
  if (vm.setup.g1.refinement_threads == 0) card_budget_ = as_double(unlimited);
}

Cards PauseTimer::collect_cards(Bytes old_used, std::int64_t workers) {
  const Duration now = vm_.timeline.application_time();
  const double writes =
      vm_.application.old_writes_per_second * seconds(now - std::exchange(last_pause_, now));
  const double dirty = dirty_cards(writes, old_used);
  const double fresh = std::min(dirty, card_budget_ * static_cast<double>(workers) / fresh_card);
  return {fresh + idle_cards, dirty - fresh};
}

void PauseTimer::run(Collection& pause, PhaseKind kind, const Cost& cost) {
  if (times_pause_in_phases.has(jdk_) || kind == PhaseKind::evacuate) {
    vm_.timeline.run_phase(pause, kind, cost);
  } else {
    vm_.timeline.spend(cost);
  }
}

void PauseTimer::prepare(Collection& pause) {
  constexpr std::size_t phases = 5;
  pause.phases.reserve(phases);
  run(pause, PhaseKind::pre_evacuate, alone(vm_.costs, merges_heap_roots.has(jdk_) ? 110e3 : 25e3));
}

PauseTimes PauseTimer::evacuate(Collection& pause, const Evacuated& done, const Cards& cards,
                                const RegionMap& before, const OldRegions& old) {
  CostModel& costs = vm_.costs;
  const PriceRow& prices = row_for(jdk_, price_rows);
  const std::int64_t workers = *pause.workers;
  const double remembered = cards.refined + as_double(old.marked) / bytes_per_remembered_card;

  Work objects = done.work;
  objects.live.references = objects.live.finalizers = 0;
  const Cost roots =
      shared(costs, prices.roots + 2000 * static_cast<double>(vm_.application.threads), workers);
  const Cost new_cards = shared(costs, fresh_card * cards.fresh, workers);
  const Cost remembered_cards = shared(costs, refined_card * remembered, workers);
  const Cost copying = costs.of({.live_object = prices.copied_object,
                                 .cold_object = cold_object,
                                 .moved_byte = copied_byte,
                                 .fresh_byte = fresh_byte,
                                 .traces = true,
                                 .copies = true,
                                 .parallel = true},
                                objects, workers);
  const Cost ending = shared(costs, workers > 1 ? 25e3 * static_cast<double>(workers) : 0, workers);
  if (merges_heap_roots.has(jdk_))
    run(pause, PhaseKind::merge_heap_roots, alone(costs, 50e3 + (cards.fresh + remembered) * 5));
  const Duration optional = scaled(copying.real, old.optional_share);
  run(pause, PhaseKind::evacuate, roots + new_cards + remembered_cards + copying + ending + Cost{-optional});
  if (optional > 0ns) {
    if (merges_heap_roots.has(jdk_)) run(pause, PhaseKind::merge_optional_roots, alone(costs, 40e3));
    run(pause, PhaseKind::evacuate_optional, {optional});
  }

  Work references;
  references.live.references = done.work.live.references;
  references.live.finalizers = done.work.live.finalizers;
  const Cost referring = costs.of(
      {.fixed = 20e3, .traces = true, .parallel = done.work.live.references + done.work.live.finalizers > 0},
      references, workers);
  const Cost failure =
      done.failed ? shared(costs, 300e3 + prices.failed_object * done.failed_objects * 2, workers) : Cost{};
  const Cost freeing_young = alone(costs, young_region * static_cast<double>(before.eden + before.survivor));
  const Cost freeing_old =
      old.count == 0 ? Cost{} : alone(costs, old_region * static_cast<double>(old.count));
  Internals& internals = vm_.timeline.internals();
  internals.references = {vm_.timeline.uptime(), done.work.live.cleared, done.work.live.met};
  run(pause, PhaseKind::post_evacuate,
      referring + failure + freeing_young + freeing_old + alone(costs, 280e3));

  Evacuation& parts = internals.evacuation;
  parts = {.waiting = parts.waiting,
           .roots = roots.real,
           .new_cards = new_cards.real,
           .remembered_cards = remembered_cards.real,
           .copying = copying.real - optional,
           .ending = ending.real,
           .references = referring.real,
           .failure = failure.real,
           .freeing = freeing_young.real + freeing_old.real,
           .new_card_count = std::llround(cards.fresh),
           .remembered_card_count = std::llround(remembered)};
  return {.total = milliseconds(vm_.timeline.uptime() - *pause.start.uptime - parts.waiting),
          .cards = milliseconds(new_cards.real + remembered_cards.real),
          .copying = milliseconds(copying.real),
          .freeing_young = milliseconds(freeing_young.real),
          .freeing_old = milliseconds(freeing_old.real)};
}

void PauseTimer::close(Collection& pause) {
  vm_.timeline.spend_about(90us);
  if (!times_pause_in_phases.has(jdk_)) return;
  Duration rest = vm_.timeline.uptime() - *pause.start.uptime - vm_.timeline.internals().evacuation.waiting;
  for (const Phase& phase : pause.phases) rest -= *phase.duration;
  pause.phases.push_back({.kind = PhaseKind::rest_of_pause, .duration = rest});
}

void PauseTimer::remark(Collection& pause, const Work& marked, bool unloads_classes, std::int64_t workers) {
  constexpr double class_byte = 0.06;
  const PriceRow& prices = row_for(jdk_, price_rows);
  Timeline& timeline = vm_.timeline;
  pause.phases.reserve(3);
  timeline.spend_about(15us);
  const Cost finalizing = alone(vm_.costs, prices.remark);
  times_remark_in_phases.has(jdk_) ? timeline.run_phase(pause, PhaseKind::finalize_marking, finalizing)
                                   : timeline.spend(finalizing);
  Work references;
  references.live.references = marked.live.references;
  references.live.finalizers = marked.live.finalizers;
  timeline.internals().references = {timeline.uptime(), marked.live.cleared, marked.live.met};
  timeline.run_phase(pause, PhaseKind::weak_references,
                     vm_.costs.of({.fixed = 50e3, .traces = true, .parallel = true}, references, workers));
  if (!times_remark_in_phases.has(jdk_)) return;
  const Bytes classes = unloads_classes ? vm_.classes->map().all.used : Bytes{};
  timeline.run_phase(pause, PhaseKind::class_unloading,
                     alone(vm_.costs, prices.unloading + class_byte * as_double(classes)));
}

void PauseTimer::clean_up(std::int64_t regions, std::int64_t workers) {
  const double fixed = frees_regions_at_remark.has(jdk_) ? 80e3 : 450e3;
  vm_.timeline.spend(shared(vm_.costs, committed_region * static_cast<double>(regions), workers));
  vm_.timeline.spend(alone(vm_.costs, fixed));
}

}  // namespace gcsmith::g1
