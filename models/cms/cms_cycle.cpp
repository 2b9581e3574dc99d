// The phases of a cycle, in order. What is alive at the initial mark stays, and so does all that reaches old
// after it.

#include "models/cms/cms_collector.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr Prices mark_prices{.fixed = 200e3, .live_object = 150, .parallel = true};
constexpr Prices preclean_prices{.fixed = 60e3, .dead_byte = 0.5, .traces = true};
constexpr Prices sweep_prices{.fixed = 100e3, .live_object = 55, .dead_object = 70};
constexpr Prices reset_prices{.fixed = 30e3, .dead_byte = 0.002};

}  // namespace

void CmsCollector::work_in_background() {
  switch (state_) {
    case State::idle: wants_cycle() ? start_cycle() : wait_for_young_gc(); break;
    case State::marking:
      end_phase();
      preclean_.enabled ? start_preclean() : remark();
      break;
    case State::precleaning:
      end_phase();
      heap().eden.used > preclean_.least_eden ? start_abortable_preclean() : remark();
      break;
    case State::awaiting_eden: continue_abortable_preclean(); break;
    case State::awaiting_remark: remark(); break;
    case State::sweeping: end_sweep(); break;
    case State::resetting:
      end_phase();
      policy_.note_cycle_end(vm().timeline.uptime());
      end_cycle();
      break;
    case State::abandoned: break;
  }
  set_alarm_for_thread();
}

bool CmsCollector::wants_cycle() const {
  const MetadataMap& classes = vm().classes->map().all;
  const bool perm_gen_is_full =
      unloads_classes_ && policy_.perm_gen_wants_cycle(ratio(classes.used, classes.committed));
  return cycle_is_requested_ || classes_want_cycle_ || perm_gen_is_full || young_gc_will_fail() ||
         policy_.wants_cycle(vm().timeline.uptime(), old_figures(), old_grew_for_allocation_);
}

void CmsCollector::begin_phase(State state, PhaseKind kind, const Prices& prices, const Work& work) {
  state_ = state;
  thread_.begin_phase(cycle_, kind, heap().map());
  thread_.work(vm().costs.of(prices, work, vm().setup.concurrent_threads),
               cycle_was_requested_ ? 1 : policy_.duty());
}

void CmsCollector::end_phase(Cutoff cutoff) {
  thread_.end_phase(vm().timeline.uptime(), heap().map(), cutoff);
}

void CmsCollector::end_marking_pause(Collection& pause) {
  const HeapMap map = heap().map();
  Timeline::record_sizes(pause, map);
  vm().timeline.spend_about(25us);
  vm().timeline.end_collection(map);
  vm().timeline.end_stop();
}

void CmsCollector::start_cycle() {
  Timeline& timeline = vm().timeline;
  policy_.give_reason(timeline, old_figures());
  policy_.note_cycle_start(timeline.uptime());
  cycle_was_requested_ = std::exchange(cycle_is_requested_, false);
  classes_want_cycle_ = old_grew_for_allocation_ = false;
  vm().begin_stop(Operation::initial_mark);
  ++heap().full_collections;
  Collection& pause =
      timeline.begin_collection(CollectionKind::initial_mark, Cause::cms_initial_mark, heap().map());
  cycle_ = pause.id;
  pauses_.run_initial_mark(heap(), workers());
  end_marking_pause(pause);

  Space& old = heap().old;
  FreeList& free_list = *heap().free_list;
  old_used_at_start_ = old.used;
  cards_counted_until_ = timeline.application_time();
  marked_ = {};
  vm().trace(old, false, marked_);
  const FreeList::Large large = FreeList::large_in(old, vm().population);
  garbage_ = {
      old.used - marked_.bytes,
      {std::max(free_list.large().bytes - large.bytes, Bytes{}), free_list.large().count - large.count}};
  free_list.note_small_survivors(marked_.bytes - large.bytes, marked_.objects - large.count);
  begin_phase(State::marking, PhaseKind::mark, mark_prices, {.live = marked_});
}

void CmsCollector::start_preclean() {
  preclean_.rounds = 0;
  preclean_.has_seen_eden_fill = false;
  preclean_.watches_eden = ratio(heap().eden.used, heap().eden.capacity) < preclean_.watch_share;
  begin_phase(State::precleaning, PhaseKind::preclean, preclean_prices, {.dirty_cards = take_dirty_cards()});
}

void CmsCollector::start_abortable_preclean() {
  state_ = State::awaiting_eden;
  thread_.begin_phase(cycle_, PhaseKind::abortable_preclean, heap().map());
  thread_.sleep(3us);
}

// Each round cleans cards and scans the survivors. It looks at eden only while it works.
void CmsCollector::continue_abortable_preclean() {
  if (!thread_.is_asleep()) {
    const bool has_looped_enough = ++preclean_.rounds == preclean_.most_rounds;
    if (has_looped_enough || thread_.time_in_phase() > preclean_.longest) {
      end_phase(has_looped_enough ? Cutoff::loops : Cutoff::time);
      remark();
      return;
    }
    if (!preclean_.found_work) {
      thread_.sleep(preclean_.nap);
      return;
    }
  }
  if (preclean_.has_seen_eden_fill || young_gc_will_fail()) {
    end_phase();
    remark();
    return;
  }
  const double cards = take_dirty_cards();
  preclean_.found_work = cards >= preclean_.least_cards;
  preclean_.has_seen_eden_fill =
      preclean_.watches_eden && ratio(heap().eden.used, heap().eden.capacity) > preclean_.eden_share;
  thread_.work(vm().costs.of(preclean_prices, {.dead = heap().from().used, .dirty_cards = cards}, 1));
}

void CmsCollector::remark() {
  state_ = State::awaiting_remark;
  const bool scavenges = scavenges_before_remark_ && !is_in_critical_section();
  scavenges ? begin_stop(Operation::remark) : vm().begin_stop(Operation::remark);
  Collection& pause =
      vm().timeline.begin_collection(CollectionKind::remark, Cause::cms_final_remark, heap().map(), cycle_);
  if (scavenges) collect_young_only(Cause::cms_final_remark);
  const bool unloads = unloads_classes_ || (cycle_was_requested_ && system_gc_unloads_classes_);
  pauses_.run_remark(pause, heap(), marked_, take_dirty_cards(), unloads, workers());
  end_marking_pause(pause);
  unloads ? vm().unload_classes(false) : vm().classes->move_threshold();

  // The sweep steps over every block, and cannot tell objects that died long ago from recent ones.
  const double density = marked_.bytes ? marked_.objects / as_double(marked_.bytes) : 0;
  const Census blocks{.objects = marked_.objects,
                      .dead_objects = as_double(garbage_.bytes - garbage_.large.bytes) * density};
  begin_phase(State::sweeping, PhaseKind::sweep, sweep_prices, {.live = blocks});
}

void CmsCollector::sweep_up_to(double share) {
  if (share <= garbage_.share_swept) return;
  const double of_the_rest = share < 1 ? (share - garbage_.share_swept) / (1 - garbage_.share_swept) : 1;
  const Bytes dead = align_down(scaled(garbage_.bytes, of_the_rest), heap_word);
  const FreeList::Large large{scaled(garbage_.large.bytes, of_the_rest), garbage_.large.count * of_the_rest};
  vm().flow.settle(vm().timeline.application_time());
  heap().free_list->sweep(heap().old, dead, large);
  vm().timeline.count_swept(dead);
  old_used_after_pause_ -= dead;
  garbage_ = {
      garbage_.bytes - dead, {garbage_.large.bytes - large.bytes, garbage_.large.count - large.count}, share};
}

// After a cycle old may grow, but never shrinks.
void CmsCollector::end_sweep() {
  sweep_up_to(1);
  end_phase();
  retry_young_gc();
  old_collections_done_ = heap().full_collections;
  vm().note_collected(heap().used());
  const Space& old = heap().old;
  const Bytes wanted = capacity_leaving_free(old.used, old_sizing().min_free);
  if (wanted > old.capacity) heap().expand_old(wanted - old.capacity);
  begin_phase(State::resetting, PhaseKind::reset, reset_prices, {.dead = old.capacity});
}

void CmsCollector::end_cycle() {
  ConcurrentWork end{.cycle = cycle_, .kind = PhaseKind::cycle, .ends = true, .at = vm().timeline.now()};
  end.pools[Pool::old] = {{.used = old_used_at_start_}, {heap().old.used, heap().old.capacity}};
  vm().timeline.sink().on(end);
  wait_for_young_gc();
}

}  // namespace gcsmith
