// The steps that concurrent and stopped cycles share.

#include "models/shenandoah/cycle.h"

#include "models/shenandoah/traits.h"

namespace gcsmith::shenandoah {
namespace {

// docs/fidelity.md has the method behind these prices.
constexpr Prices marking{.fixed = 300e3,
                         .live_object = 50,
                         .cold_object = 30,
                         .strewn_object = 230,
                         .traces = true,
                         .parallel = true};
constexpr Prices evacuating{
    .fixed = 60e3, .live_object = 110, .moved_byte = 0.15, .dead_byte = 0.004, .parallel = true};
constexpr Prices updating{.fixed = 100e3,
                          .live_object = 35,
                          .cold_object = 25,
                          .strewn_object = 20,
                          .dead_byte = 0.003,
                          .parallel = true};
constexpr double updating_an_old_byte = 0.18;

}  // namespace

Cycle::Cycle(Vm& vm, JavaFlags& flags, Regions& regions, Strand& strand)
    : triggers(vm, flags, regions),
      pacer(vm, flags, regions),
      vm_(vm),
      regions_(regions),
      strand_(strand),
      chooser_(vm, flags, regions),
      copier_(vm, regions.heap),
      always_clears_(flags.enabled("ShenandoahAlwaysClearSoftRefs")),
      unloads_classes_(flags.enabled("ClassUnloading") &&
                       flags.enabled_or("ClassUnloadingWithConcurrentMark", has(has_concurrent_roots))),
      critically_free_(scaled(vm.setup.max_heap / 100, flags.real("ShenandoahCriticalFreeThreshold"))),
      random_(vm.seed, Purpose::statistics, 2) {
  if (vm.setup.shenandoah.is_generational)
    generations.emplace(vm, flags, regions, [this](const Note& said) { note(said); });
}

void Cycle::pace(PacedPhase phase, Bytes work) {
  const Pacing pacing = pacer.restart(phase, work);
  if (pacer.is_on()) note(pacing);
}

void Cycle::begin(Generation generation, Cause cause, bool is_urgent) {
  const bool is_asked_for = cause != Cause::heuristics && cause != Cause::allocation_failure;
  const bool is_whole = generation == Generation::unknown || generation == Generation::global;
  const bool by_chance = vm_.setup.shenandoah.heuristics != Heuristics::aggressive || random_.below(2) == 0;
  id_ = vm_.timeline.take_id();
  tag_ = {.generation = generation,
          .unloads_classes =
              is_whole && ((unloads_classes_ && by_chance) || is_asked_for || triggers.is_metaspace_full())};
  constexpr std::int64_t reference_period = 5;
  tag_.processes_references = !has(has_concurrent_roots) && (is_asked_for || *id_ % reference_period == 0);
  clears_ = always_clears_ || is_urgent || is_asked_for;
  summary_ = {.cause = cause};
  metaspace_before_ = vm_.classes->map();
  if (generation != Generation::old) triggers.note_start();
  note_free_set();
}

void Cycle::report_use(Outcome outcome, bool starts_old) {
  const ExtentHeap& heap = regions_.heap;
  const Duration now = vm_.timeline.uptime();
  const Duration period = std::max(now - std::exchange(reported_at_, now), Duration{1});
  const auto cpus = static_cast<double>(vm_.setup.available_cpus);
  const double busy = std::min(seconds(std::exchange(collector_time_, {})) / (seconds(period) * cpus), 1.0);
  const double wanted = static_cast<double>(vm_.application.threads) / 4 / cpus;
  note(UseAtEnd{.outcome = outcome,
                .starts_old = starts_old,
                .young = {.used = heap.used_in(false),
                          .capacity = regions_.young_capacity(),
                          .available = regions_.available()},
                .old = {.used = heap.used_in(true),
                        .capacity = regions_.old_capacity(),
                        .available = regions_.old_available()},
                .collector_share = busy,
                .application_share = std::min(wanted, 1.0) * (1 - busy),
                .period = period});
}

void Cycle::summarise(Outcome outcome) {
  if (generations) summary_.census = generations->census();
  summary_.outcome = outcome;
  summary_.paced = std::exchange(paced, {});
  summary_.threads = vm_.application.threads;
  summary_.metaspace_before = &metaspace_before_;
  summary_.metaspace_after = &vm_.classes->map();
  note(summary_);
}

void Cycle::end(Outcome outcome) {
  if (outcome < Outcome::old_marked) triggers.note_end(outcome);
  vm_.note_collected(regions_.used());
  note_free_set();
  summarise(outcome);
  pace(PacedPhase::idle);
  id_ = {};
}

Collection& Cycle::begin_pause(CollectionKind kind, Operation operation) {
  vm_.begin_stop(operation);
  Collection& pause = vm_.timeline.begin_collection(kind, Cause::unknown, regions_.map(), id_);
  pause.tag = tag_;
  return pause;
}

void Cycle::end_pause(Collection& pause) {
  const HeapMap map = regions_.map();
  Timeline::record_sizes(pause, map);
  vm_.timeline.end_collection(map);
  collector_time_ += *pause.duration;
  vm_.timeline.end_stop();
}

Cost Cycle::cost_of(const Prices& prices, const Work& work) {
  if (vm_.timeline.is_stopped()) return vm_.costs.of(prices, work, vm_.setup.gc_threads);
  const Cost cost = vm_.costs.beside(prices, work, vm_.setup.concurrent_threads);
  vm_.timeline.count_concurrent(cost.user);
  collector_time_ += cost.user;
  return cost;
}

void Cycle::start_marking() {
  marking_ = {};
  if (clears_) note(ClearsSoftReferences{});
  regions_.heap.mark(false, clears_, marking_);
  if (tag_.generation == Generation::global) {
    generations->forget_candidates();
    regions_.heap.mark(true, clears_, marking_);
  }
  allocated_at_marking_ = regions_.heap.allocated();
  reached_ = Degeneration::mark;
  share_left_ = 1;
}

Cost Cycle::marking_cost() {
  return cost_of(marking, {.live = tag_.generation == Generation::old ? old_marking_.live : marking_.live});
}

void Cycle::note_references() const {
  note(ReferenceWork{.cleared = marking_.live.cleared, .met = marking_.live.met});
}

void Cycle::choose_collection_set() {
  const Bytes region = regions_.size();
  Garbage garbage{.total = marking_.size - marking_.live.bytes};
  for (Extent& extent : marking_.empty) {
    garbage.immediate += extent.size();
    garbage.immediate_regions += extent.size() / region;
    regions_.trash(extent);
  }
  Extents& candidates = marking_.extents;
  Extents kept;
  if (generations) {
    generations->take_census(candidates);
    generations->choose_promotions(candidates, set_, kept);
    if (is_young()) generations->choose_mixed(set_);
  }
  if (!set_.members.empty() || !chooser_.is_mostly_immediate(garbage))
    note(chooser_.choose(candidates, set_));
  for (CollectionSet::Member& member : set_.members) {
    if (member.extent.is_old) member.where = {.is_old = true};
    if (member.extent.is_old && is_young()) garbage.total += member.extent.garbage();
  }
  garbage.chosen = std::max(set_.size - set_.live, Bytes{});
  garbage.chosen_regions = set_.size / region;
  garbage.total = std::max(garbage.total, garbage.immediate + garbage.chosen);
  if (generations) garbage.plan = generations->plan_evacuation(set_);
  note(garbage);
  for (Extents* each : {&candidates, &kept}) {
    for (Extent& extent : *each) {
      if (!extent.size()) continue;
      if (generations) generations->age(extent);
      regions_.heap.give_back(std::move(extent));
    }
  }
  marking_.extents.clear();
  marking_.empty.clear();
  if (tag_.generation == Generation::global) generations->note_old_collected(regions_.heap.used_in(true));
  if (generations) generations->give_reserve_to_young();
  if (tag_.unloads_classes) {
    vm_.unload_classes(clears_);
    triggers.note_classes_unloaded();
  }
  regions_.rebuild();
  reached_ = Degeneration::evacuation;
  share_left_ = 1;
}

Cost Cycle::evacuation_cost() {
  Work work{.moved = set_.live, .dead = set_.size};
  for (const CollectionSet::Member& member : set_.members) work.live.objects += member.extent.objects;
  return cost_of(evacuating, work);
}

bool Cycle::evacuate() {
  for (auto& [extent, where] : set_.members) {
    const Bytes needed = copier_.needed_for(extent, where);
    has_failed_to_evacuate_ = needed > regions_.heap.free();
    if (has_failed_to_evacuate_) break;
    if (!where.is_old) regions_.spend_reserve(needed);
    copier_.copy(extent, where);
  }
  copier_.finish();
  if (has_failed_to_evacuate_) return false;
  reached_ = Degeneration::update_refs;
  share_left_ = 1;
  return true;
}

// What was allocated since marking began has no marks, so all of it is walked.
Cost Cycle::updating_cost() {
  Work work{.live = marking_.live, .dead = regions_.used()};
  const Bytes fresh = regions_.heap.allocated() - allocated_at_marking_;
  work.live.objects += as_double(fresh) / std::max(as_double(vm_.flow.request()), 256.0) / 2;
  if (is_young() && generations->was_mixed())
    work.live.objects += as_double(regions_.heap.used_in(true)) * updating_an_old_byte / updating.live_object;
  return cost_of(updating, work);
}

void Cycle::finish_updating() {
  for (CollectionSet::Member& member : set_.members) regions_.trash(member.extent);
  set_ = {};
  if (generations) generations->balance();
  regions_.rebuild();
  reached_ = Degeneration::outside_cycle;
  if (has(releases_reserve)) note_free_set();
}

void Cycle::note_balance(Occasion occasion, std::int64_t regions) const {
  note(Balance{occasion, regions, regions_.old_available(), regions_.available()});
}

}  // namespace gcsmith::shenandoah
