// Degenerated and full collections.

#include "models/shenandoah/cycle.h"
#include "models/shenandoah/traits.h"

namespace gcsmith::shenandoah {
namespace {

using namespace std::chrono_literals;

constexpr Prices addressing{.fixed = 100e3, .live_object = 22, .cold_object = 10, .parallel = true};
constexpr Prices adjusting{
    .fixed = 200e3, .live_object = 30, .cold_object = 15, .strewn_object = 20, .parallel = true};
constexpr Prices moving{.fixed = 200e3, .live_object = 15, .moved_byte = 0.06, .parallel = true};

Cost share_of(const Cost& cost, double share) {
  return {scaled(cost.real, share), scaled(cost.user, share), scaled(cost.system, share)};
}

}  // namespace

// Returns false if the evacuation finds no room.
bool Cycle::finish_in_pause() {
  const auto spend = [this](const Cost& whole) {
    const Cost cost = share_of(whole, share_left_);
    vm_.timeline.spend(cost);
    vm_.timeline.spend_about(200us);
    return cost.real;
  };
  if (reached_ == Degeneration::outside_cycle) start_marking();
  if (reached_ == Degeneration::mark) {
    pacer.note_marked(scaled(marking_.live.bytes, share_left_));
    summary_.marking = spend(marking_cost());
    if (has(has_concurrent_roots)) note_references();
    choose_collection_set();
    if (has(releases_reserve)) note_free_set();
    regions_.clean_up();
  }
  if (reached_ == Degeneration::evacuation) {
    summary_.evacuating = spend(evacuation_cost());
    if (has_failed_to_evacuate_ || !evacuate()) return false;
  }
  summary_.updating = spend(updating_cost());
  finish_updating();
  regions_.clean_up();
  if (generations) note_balance(Occasion::degenerated, 0);
  return true;
}

bool Cycle::judge_progress(Bytes used_before) {
  const Progress progress{regions_.available(), critically_free_,
                          std::max(used_before - regions_.used(), Bytes{})};
  note(progress);
  return made_progress_ = progress.free >= progress.free_needed && progress.freed >= regions_.size();
}

void Cycle::compact(Collection& pause) {
  Timeline& timeline = vm_.timeline;
  ExtentHeap& heap = regions_.heap;
  abandon_old_marking();
  if (generations) generations->forget_candidates();
  for (CollectionSet::Member& member : set_.members) heap.give_back(std::move(member.extent));
  for (Extents* each : {&marking_.extents, &marking_.empty}) {
    for (Extent& extent : *each) heap.give_back(std::move(extent));
  }
  set_ = {};
  marking_ = {};
  for (const bool old : {false, true}) heap.mark(old, true, marking_);
  pacer.note_marked(marking_.live.bytes);
  vm_.unload_classes(true);
  triggers.note_classes_unloaded();

  const Work work{.live = marking_.live, .moved = marking_.live.bytes};
  timeline.spend_about(200us);
  timeline.run_phase(pause, PhaseKind::mark_live, marking_cost());
  if (has(has_concurrent_roots)) {
    note(ClearsSoftReferences{});
    note(ClearsSoftReferences{});
    note_references();
  }
  timeline.run_phase(pause, PhaseKind::compute_addresses, cost_of(addressing, work));
  timeline.run_phase(pause, PhaseKind::adjust_pointers, cost_of(adjusting, work));
  timeline.run_phase(pause, PhaseKind::move_objects, cost_of(moving, work));

  // Humongous objects go to the top, and the rest to the bottom.
  for (Extents* each : {&marking_.extents, &marking_.empty}) {
    for (Extent& extent : *each) heap.release(extent);
  }
  for (Extent& extent : marking_.extents) {
    extent.is_old = generations.has_value();
    if (extent.kind != PageKind::large) continue;
    heap.grow(extent, align_up(extent.live, regions_.size()));
    heap.give_back(std::exchange(extent, {}));
  }
  for (Extent& extent : marking_.extents) {
    if (extent.live) copier_.copy(extent, {.is_old = generations.has_value()}, false);
  }
  copier_.finish();
  marking_.extents.clear();
  marking_.empty.clear();
  regions_.clean_up();
  regions_.set_old_capacity({});
  regions_.rebuild();
  if (has(has_generations)) {
    timeline.run_phase(pause, PhaseKind::epilog, {vm_.costs.about(250us)});
    note_free_set();
  }
  timeline.spend_about(30us);
  if (generations) {
    generations->note_old_collected(heap.used_in(true));
    note_balance(Occasion::full, 0);
  }
  pause.live = marking_.live.bytes;
  reached_ = Degeneration::outside_cycle;
  has_failed_to_evacuate_ = false;
  ++full_collections_;
}

void Cycle::degenerate() {
  const bool is_new = reached_ == Degeneration::outside_cycle;
  const CycleTag before = tag_;
  begin(is_new ? generations ? Generation::young : Generation::unknown : before.generation,
        Cause::allocation_failure, true);
  if (!is_new) tag_ = before;
  Collection& pause = begin_pause(CollectionKind::degenerated, Operation::degenerated);
  pause.degeneration = reached_;
  const Bytes used = regions_.used();
  const bool has_finished = finish_in_pause();
  pause.live = marking_.live.bytes;
  // With generations, a young collection that frees too little leaves the full one to the next failure.
  if (!has_finished || (!judge_progress(used) && !generations)) {
    note(Upgrade{has_finished});
    summary_.was_upgraded = true;
    compact(pause);
    judge_progress(used);
  }
  end_pause(pause);
  is_cancelled_ = false;
  if (generations) report_use(Outcome::degenerated);
  end(Outcome::degenerated);
}

void Cycle::collect_fully(Cause cause) {
  begin(generations ? Generation::global : Generation::unknown, cause, true);
  Collection& pause = begin_pause(CollectionKind::full, Operation::full);
  pause.cause = cause;
  const Bytes used = regions_.used();
  compact(pause);
  judge_progress(used);
  end_pause(pause);
  is_cancelled_ = false;
  if (generations) report_use(Outcome::full);
  end(Outcome::full);
}

}  // namespace gcsmith::shenandoah
