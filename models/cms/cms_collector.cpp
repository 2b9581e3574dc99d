// How CMS meets the stops of the application. The cycle itself is in cms_cycle.cpp.

#include "models/cms/cms_collector.h"

#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr Duration waking_up = 120us;

// The JVM takes a wait of zero to be one without end.
Duration wait_in(JavaFlags& flags, std::string_view flag) {
  const double milliseconds = flags.real(flag);
  if (milliseconds < 0) return 1s;
  return milliseconds == 0 ? 24h : std::min<Duration>(from_seconds(milliseconds / 1000), 24h);
}

}  // namespace

CmsCollector::Preclean::Preclean(JavaFlags& flags)
    : enabled(flags.enabled("CMSPrecleaningEnabled")),
      least_eden(flags.size("CMSScheduleRemarkEdenSizeThreshold")),
      eden_share(flags.share("CMSScheduleRemarkEdenPenetration")),
      watch_share(eden_share / std::max(flags.real("CMSScheduleRemarkSamplingRatio"), 1.0)),
      least_cards(std::max(flags.real("CMSAbortablePrecleanMinWorkPerIteration"), 1.0)),
      longest(from_seconds(flags.real("CMSMaxAbortablePrecleanTime") / 1000)),
      nap(wait_in(flags, "CMSAbortablePrecleanWaitMillis")),
      most_rounds(flags.number("CMSMaxAbortablePrecleanLoops")) {}

CmsCollector::CmsCollector(Vm& vm, JavaFlags& flags, const GenerationSizes& sizes)
    : SerialCollector(vm, flags, sizes),
      policy_(flags),
      pauses_(vm, flags),
      thread_(vm),
      preclean_(flags),
      patience_(wait_in(flags, "CMSWaitDuration")),

      scavenges_before_remark_(flags.enabled("CMSScavengeBeforeRemark")),
      unloads_classes_(flags.enabled("CMSClassUnloadingEnabled") && flags.enabled("ClassUnloading")),
      system_gc_unloads_classes_(flags.enabled("ExplicitGCInvokesConcurrentAndUnloadsClasses")),
      system_gc_starts_cycle_(flags.enabled("ExplicitGCInvokesConcurrent") || system_gc_unloads_classes_),
      locker_starts_cycle_(flags.enabled("GCLockerInvokesConcurrent")) {
  heap().free_list.emplace();
  wait_for_young_gc();
  set_alarm_for_thread();
}

void CmsCollector::set_alarm_for_thread() {
  const Timeline& timeline = vm().timeline;
  set_background_alarm(timeline.application_time() + std::max(thread_.due() - timeline.uptime(), Duration{}));
}

void CmsCollector::wait_for_young_gc() {
  state_ = State::idle;
  collections_seen_ = heap().collections;
  thread_.sleep(cycle_is_requested_ ? waking_up : patience_);
}

StartPolicy::Old CmsCollector::old_figures() const {
  return {heap().old.used, heap().old.capacity, promoted().average(),
          std::min(whole_bytes(promoted().padded()), heap().eden.capacity + heap().from().capacity)};
}

double CmsCollector::take_dirty_cards() {
  const Duration now = vm().timeline.application_time();
  const double writes =
      vm().application.old_writes_per_second * seconds(now - std::exchange(cards_counted_until_, now));
  return std::min(std::exchange(dirty_cards_, 0) + writes, ratio(heap().old.used, heap_card));
}

void CmsCollector::hold_background() {
  thread_.hold();
  if (state_ == State::sweeping) sweep_up_to(thread_.share_done());
}

bool CmsCollector::abortable_preclean_woke_to_end() const {
  return state_ == State::awaiting_eden && thread_.is_asleep() && preclean_.has_seen_eden_fill &&
         thread_.due() <= vm().timeline.uptime();
}

void CmsCollector::note_promoted(Bytes promoted) {
  if (state_ != State::idle) dirty_cards_ += ratio(promoted, heap_card);
  if (state_ == State::precleaning || state_ == State::awaiting_eden) preclean_.watches_eden = true;
  // It needs no lock to see that it should end, so its line can land inside that of the young collection.
  if (abortable_preclean_woke_to_end()) {
    thread_.end_phase(std::max(thread_.due(), vm().timeline.collection_start()), heap().map());
    state_ = State::awaiting_remark;
  }
}

// The thread finishes the phase that it is in, and then gives way.
void CmsCollector::before_compaction(Collection& full) {
  must_grow_fully_ = young_gc_has_failed();
  if (state_ != State::idle && state_ != State::abandoned) {
    const bool was_asked_for = full.cause == Cause::system_gc || full.cause == Cause::heap_dump ||
                               full.cause == Cause::heap_inspection;
    if (state_ != State::resetting)
      full.takeover = was_asked_for ? Takeover::interruption : Takeover::failure;
    vm().timeline.spend_about(waking_up / 4);
    thread_.hurry();
    if (state_ != State::awaiting_remark) end_phase();
    state_ = State::abandoned;
  }
  old_grew_for_allocation_ = false;
  old_collections_done_ = heap().full_collections + 1;
}

void CmsCollector::resize_old(Bytes grown_by) {
  if (std::exchange(must_grow_fully_, false)) {
    heap().expand_old(heap().old_reserved());
  } else {
    SerialCollector::resize_old(grown_by);
  }
  // A compaction that leaves objects in young cannot tell which cards point to them.
  dirty_cards_ = heap().young_used() ? ratio(heap().old.used, heap_card) : 0;
}

void CmsCollector::note_pause(Collection& pause) {
  const Bytes allocated = std::max(*pause.pools[Pool::old].before.used - old_used_after_pause_, Bytes{});
  old_used_after_pause_ = heap().old.used;
  if (pause.cause == Cause::gc_locker && locker_starts_cycle_ && state_ == State::idle)
    cycle_is_requested_ = true;
  policy_.note_pause(*pause.start.uptime, allocated, heap().old.used);
  if (const auto duty_cycle = policy_.steer_duty_cycle(vm().timeline.uptime(), old_figures()))
    pause.duty_cycle = *duty_cycle;
}

CmsCollector::Grant CmsCollector::collect_and_allocate(Request request) {
  const Grant grant = SerialCollector::collect_and_allocate(request);
  // An object that has just made old grow leaves it all but full.
  if (grant.space == &heap().old && heap().old.free() - request.size < old_sizing().least_change)
    old_grew_for_allocation_ = true;
  return grant;
}

void CmsCollector::end_stop() {
  vm().timeline.end_stop();
  if (state_ == State::abandoned) {
    end_cycle();
  } else if (!thread_.is_asleep()) {
    thread_.resume();
  } else if (state_ != State::idle || cycle_is_requested_ || heap().collections != collections_seen_) {
    thread_.sleep(vm().costs.about(waking_up));
  }
  set_alarm_for_thread();
}

void CmsCollector::collect(Operation operation, Cause cause) {
  if (cause != Cause::system_gc || !system_gc_starts_cycle_) {
    SerialCollector::collect(operation, cause);
    return;
  }
  leave_critical_section();
  begin_stop(Operation::start_cycle);
  collect_young_only(cause);
  cycle_is_requested_ = true;
  end_stop();
  // The caller waits for a whole cycle; any other threads go on.
  Timeline& timeline = vm().timeline;
  for (const std::int64_t before = heap().full_collections;
       vm().application.threads == 1 && old_collections_done_ <= before;) {
    timeline.wait(std::max(thread_.due() - timeline.uptime(), Duration{}));
    work_in_background();
  }
}

bool CmsCollector::make_room_for_classes(const Cohort& loader) {
  if (unloads_classes_ && !has_perm_gen(vm().setup.jdk) && vm().classes->raise_threshold_and_load(loader)) {
    begin_stop(Operation::collect_for_metadata);
    classes_want_cycle_ = true;
    end_stop();
    return true;
  }
  return SerialCollector::make_room_for_classes(loader);
}

}  // namespace gcsmith
