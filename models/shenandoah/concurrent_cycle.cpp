// A cycle that runs beside the application.

#include "models/shenandoah/cycle.h"
#include "models/shenandoah/traits.h"

namespace gcsmith::shenandoah {
namespace {

using namespace std::chrono_literals;

constexpr Prices filling{.fixed = 30e3, .dead_byte = 0.06, .parallel = true};
constexpr Prices scanning_cards{.fixed = 35e3, .dead_byte = 0.012, .traces = true, .parallel = true};
// Up to JDK 15 the pauses scan and update all roots.
constexpr Duration roots_in_a_pause = 350us;
constexpr Duration scanning_a_stack = 15us;
constexpr Duration visiting_a_region = 12ns;

}  // namespace

void Cycle::begin_phase(PhaseKind kind) {
  phase_ = {.cycle = id_, .kind = kind, .tag = tag_, .at = vm_.timeline.now()};
  vm_.timeline.sink().on(phase_);
}

void Cycle::end_phase() {
  phase_.ends = true;
  phase_.duration = vm_.timeline.uptime() - *phase_.at.uptime;
  phase_.at = vm_.timeline.now();
  vm_.timeline.sink().on(phase_);
}

Task Cycle::brief_phase(PhaseKind kind, Duration typical) {
  begin_phase(kind);
  if (kind == PhaseKind::reset) pace(PacedPhase::reset);
  if (kind == PhaseKind::preclean) pace(PacedPhase::preclean);
  co_await strand_.sleep(vm_.costs.about(typical));
  if (kind == PhaseKind::process_references) note_references();
  end_phase();
}

// Ends the phase that was begun, early if the cycle is cancelled.
Task Cycle::work(Duration time, Bytes progress, Bytes late) {
  const Duration start = vm_.timeline.uptime();
  pacer.earn(progress, time, late);
  is_interruptible_ = true;
  co_await strand_.sleep(is_cancelled_ ? 0ns : time);
  is_interruptible_ = false;
  share_left_ = std::max(1 - seconds(vm_.timeline.uptime() - start) / seconds(time + 1ns), 0.0);
  if (is_cancelled_) co_await strand_.sleep(vm_.costs.about(60us));
  end_phase();
}

void Cycle::cancel() {
  is_cancelled_ = true;
  if (is_interruptible_) strand_.interrupt();
}

void Cycle::preempt_old() {
  vm_.timeline.note(Note{Preemption{}});
  is_working_on_old_ = false;
  strand_.interrupt();
}

Task Cycle::clean_up() {
  const Bytes before = regions_.used();
  begin_phase(PhaseKind::free_regions);
  co_await strand_.sleep(
      vm_.costs.about(20us + visiting_a_region * 2 * (vm_.setup.max_heap / regions_.size())));
  regions_.clean_up();
  phase_.pools[Pool::heap] = {{before}, {regions_.used(), regions_.heap.committed()}};
  end_phase();
}

void Cycle::brief_pause(CollectionKind kind, Operation operation, Duration typical,
                        const std::function<void()>& action) {
  Collection& pause = begin_pause(kind, operation);
  if (kind != CollectionKind::init_update_refs && kind != CollectionKind::final_roots) {
    const std::int64_t visits = kind == CollectionKind::final_mark ? 4 : 1;
    typical += visiting_a_region * visits * (vm_.setup.max_heap / regions_.size());
    if (!has(has_concurrent_roots))
      typical += roots_in_a_pause + scanning_a_stack * (vm_.application.threads / vm_.setup.gc_threads);
  }
  vm_.timeline.spend_about(typical);
  action();
  if (kind == CollectionKind::final_mark) pause.live = marking_.live.bytes;
  end_pause(pause);
}

Task Cycle::mark(bool starts_old) {
  brief_pause(CollectionKind::init_mark, Operation::init_mark, 20us, [this, starts_old] {
    start_marking();
    if (starts_old) regions_.heap.mark(true, clears_, old_marking_);
    pace(PacedPhase::mark);
  });
  if (is_young()) {
    const Bytes old = regions_.heap.used_in(true);
    const double writes =
        vm_.application.old_writes_per_second * seconds(vm_.timeline.uptime() - reported_at_);
    const Work cards{.dead = old, .dirty_cards = dirty_cards(writes, old)};
    co_await brief_phase(PhaseKind::scan_remembered_set, cost_of(scanning_cards, cards).real);
  }
  if (has(has_concurrent_roots))
    co_await brief_phase(PhaseKind::mark_roots, 200us + scanning_a_stack * vm_.application.threads);
  begin_phase(PhaseKind::mark);
  // A worker counts each region's live words in 16 bits, and reports them only when these overflow.
  constexpr Bytes counter = heap_word * 65'536;
  const Bytes live = marking_.live.bytes;
  const Bytes uncounted = counter * vm_.setup.concurrent_threads * (marking_.size / regions_.size()) / 2;
  co_await work(marking_cost().real, live, regions_.size() <= counter ? live : std::min(live, uncounted));
  pacer.note_marked(scaled(marking_.live.bytes, 1 - share_left_));
  if (is_cancelled_) co_return;
  if (tag_.processes_references) co_await brief_phase(PhaseKind::preclean, 150us);
  brief_pause(CollectionKind::final_mark, Operation::final_mark, generations ? 150us : 75us, [this] {
    choose_collection_set();
    if (has(releases_reserve)) note_free_set();
    if (!set_.members.empty()) pace(PacedPhase::evacuation, set_.size);
  });
}

Task Cycle::process_roots() {
  const bool evacuates = !set_.members.empty();
  const bool unloads = has(has_concurrent_roots) && tag_.unloads_classes;
  if (has(has_concurrent_roots)) {
    if (evacuates)
      co_await brief_phase(PhaseKind::thread_roots, 130us + scanning_a_stack * vm_.application.threads);
    co_await brief_phase(PhaseKind::process_references,
                         60us + from_nanoseconds(25 * marking_.live.references));
    co_await brief_phase(PhaseKind::weak_roots, 110us);
  }
  const Duration unloading = 200us + from_nanoseconds(as_double(vm_.classes->map().all.used) * 0.2);
  if (unloads && has(has_generations)) co_await brief_phase(PhaseKind::unload_classes, unloading);
  co_await clean_up();
  note_free_set();
  if (unloads && !has(has_generations)) co_await brief_phase(PhaseKind::unload_classes, unloading);
  if (evacuates && has(has_concurrent_roots)) co_await brief_phase(PhaseKind::strong_roots, 60us);
}

Task Cycle::move_objects() {
  begin_phase(PhaseKind::evacuation);
  if (generations) generations->report_failed_promotions();
  co_await work(evacuation_cost().real, set_.size);
  if (is_cancelled_) co_return;
  if (!evacuate()) {
    is_cancelled_ = true;
    note(AllocationFailure{.size = vm_.flow.request() + heap_word * 2, .is_for_evacuation = true});
    co_return;
  }
  if (has(has_generations)) co_await brief_phase(PhaseKind::prepare_update_refs, 70us);
  const Bytes used = regions_.used();
  brief_pause(CollectionKind::init_update_refs, Operation::init_update_refs, 17us,
              [this, used] { pace(PacedPhase::update_refs, used); });
  begin_phase(PhaseKind::update_refs);
  if (has(releases_reserve)) {
    const ReserveReleased released{regions_.reserve(), regions_.old_available()};
    if (generations) generations->give_reserve_to_young();
    regions_.spend_reserve(unlimited);
    note(released);
  }
  co_await work(updating_cost().real, used);
  if (is_cancelled_) co_return;
  if (has(has_concurrent_roots))
    co_await brief_phase(PhaseKind::update_thread_roots, 110us + scanning_a_stack * vm_.application.threads);
  brief_pause(CollectionKind::final_update_refs, Operation::final_update_refs, generations ? 70us : 30us,
              [this] { finish_updating(); });
  co_await clean_up();
}

Task Cycle::end_early() {
  if (has(has_generations)) {
    co_await brief_phase(PhaseKind::final_roots, 70us);
  } else if (has(has_concurrent_roots)) {
    brief_pause(CollectionKind::final_roots, Operation::final_roots, 10us, [] {});
  }
}

Task Cycle::wind_up(bool is_abbreviated, Duration resetting) {
  made_progress_ = true;
  if (generations) note_balance(Occasion::concurrent, is_abbreviated ? generations->balance() : 0);
  if (has(has_generations)) co_await brief_phase(PhaseKind::reset_after_collect, resetting);
  summary_.was_mixed = is_young() && generations->was_mixed();
}

Task Cycle::run_concurrently(Plan plan) {
  if (plan.generation == Generation::global) abandon_old_marking();
  begin(plan.generation, plan.cause, false);
  if (generations && !plan.starts_old) note(CycleStart{});
  const Duration resetting = 30us + from_nanoseconds(as_double(regions_.heap.committed()) * 0.0004);
  co_await brief_phase(PhaseKind::reset, resetting);
  if (!is_cancelled_) co_await mark(plan.starts_old);
  if (reached_ == Degeneration::evacuation) co_await process_roots();
  const bool is_abbreviated = reached_ == Degeneration::evacuation && set_.members.empty();
  if (is_abbreviated) {
    reached_ = Degeneration::outside_cycle;
    co_await end_early();
  } else if (!is_cancelled_) {
    co_await move_objects();
  }

  const bool is_complete = is_abbreviated || (reached_ == Degeneration::outside_cycle && !is_cancelled_);
  const Outcome outcome = !is_complete     ? Outcome::cancelled
                          : is_abbreviated ? Outcome::abbreviated
                                           : Outcome::concurrent;
  if (is_complete) co_await wind_up(is_abbreviated, resetting);
  if (has(has_generations)) report_use(outcome, plan.starts_old);
  if (!is_complete || !plan.starts_old) {
    if (plan.starts_old) abandon_old_marking();
    end(outcome);
    co_return;
  }
  triggers.note_end(outcome);
  summary_.goes_on = true;
  summarise(outcome);
  summary_ = {.cause = plan.cause};
  tag_.generation = Generation::old;
  old_work_left_ = marking_cost().real + 1ns;
  co_await mark_old(false);
}

Task Cycle::mark_old(bool is_resumed) {
  pacer.restart(PacedPhase::idle);
  begin_phase(PhaseKind::mark);
  is_working_on_old_ = true;
  const Duration time = old_work_left_;
  co_await work(time, {});
  const bool is_done = std::exchange(is_working_on_old_, false) && !is_cancelled_;
  old_work_left_ = is_done ? 0ns : scaled(time, share_left_) + 1ns;
  if (is_done) {
    brief_pause(CollectionKind::final_mark, Operation::final_mark, 70us, [this] {
      generations->note_old_marking(old_marking_);
      regions_.rebuild();
      note_free_set();
    });
    co_await brief_phase(PhaseKind::process_references, 40us);
    co_await brief_phase(PhaseKind::weak_roots, 50us);
    co_await clean_up();
    note_free_set();
    note_balance(Occasion::old_mark, generations->balance());
  }
  const Outcome outcome = is_done ? Outcome::old_marked : Outcome::old_preempted;
  if (is_resumed) report_use(outcome);
  end(outcome);
}

Task Cycle::resume_old() {
  begin(Generation::old, Cause::heuristics, false);
  if (is_marking_old()) {
    co_await mark_old(true);
    co_return;
  }
  begin_phase(PhaseKind::coalesce_and_fill);
  const Work old{.dead = regions_.heap.used_in(true)};
  co_await work(cost_of(filling, old).real, {});
  generations->note_filled();
  end(Outcome::old_filled);
}

void Cycle::abandon_old_marking() {
  for (Extents* each : {&old_marking_.extents, &old_marking_.empty}) {
    for (Extent& extent : *each) regions_.heap.give_back(std::move(extent));
  }
  old_marking_ = {};
  old_work_left_ = {};
}

}  // namespace gcsmith::shenandoah
