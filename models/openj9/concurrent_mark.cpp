#include "models/openj9/concurrent_mark.h"

namespace gcsmith::openj9 {
namespace {

constexpr Prices tracing{.fixed = 200e3, .live_byte = 0.1, .live_object = 110, .strewn_object = 80};
// Card cleaning comes on top of the tracing.
constexpr double with_cleaning = 1.06;

}  // namespace

ConcurrentMark::ConcurrentMark(Vm& vm, Heap& heap, const Scavenger& scavenger)
    : vm_(vm),
      heap_(heap),
      scavenger_(scavenger),
      target_(scaled(heap.tenure.size(), 0.28 * with_cleaning)),
      free_after_global_(heap.tenure.small.free()) {}

Bytes ConcurrentMark::threshold() const {
  constexpr double margin = 1.1;
  const double setting_up = as_double(heap_.tenure.size()) / 64 / 64;
  return whole_bytes(margin * (as_double(target_) / heap_.options.allocation_tax + setting_up));
}

// With a nursery, that is what can be allocated in the scavenges that tenure still has room for.
Bytes ConcurrentMark::remaining() const {
  const Bytes free = heap_.tenure.small.free();
  if (!heap_.has_nursery()) return free;
  const Bytes tenured = scavenger_.cautious_tenured();
  if (!tenured) return unlimited;
  const std::int64_t scavenges =
      free / tenured - std::max<std::int64_t>(free_after_global_ / 50 / tenured, 1);
  return heap_.allocate.free() +
         scaled(scavenger_.usually_free(), static_cast<double>(std::max<std::int64_t>(scavenges, 0)));
}

Bytes ConcurrentMark::until_kickoff() const {
  if (is_running_ || !heap_.options.marks_concurrently || scavenger_.is_running()) return unlimited;
  return align_down(std::max(remaining() - threshold() + heap_word, Bytes{}), heap_word);
}

Bytes ConcurrentMark::by_application() const {
  return scaled(vm_.timeline.allocated() - allocated_at_start_, heap_.options.allocation_tax);
}

Bytes ConcurrentMark::traced() const {
  return by_application() +
         whole_bytes(helper_rate_ * seconds(vm_.timeline.application_time() - application_began_));
}

Duration ConcurrentMark::due() const {
  const double rate = helper_rate_ + vm_.flow.bytes_per_second() * heap_.options.allocation_tax;
  if (!is_running_ || rate == 0) return never;
  return std::min(vm_.timeline.application_time() + from_seconds(as_double(untraced()) / rate) +
                      std::chrono::microseconds{20},
                  never);
}

Trace ConcurrentMark::report(TraceMoment moment) const {
  const Duration time = vm_.timeline.uptime() - began_;
  const Bytes done = std::min(traced(), live_.bytes);
  const Bytes by_threads = align_down(scaled(done, ratio(by_application(), traced() + Bytes{1})), heap_word);
  constexpr double of_the_jvm = 50;
  const double cards =
      dirty_cards(of_the_jvm + vm_.application.old_writes_per_second * seconds(time), heap_.tenure.used());
  return {moment,
          time,
          target_,
          by_threads,
          align_down(done - by_threads, heap_word),
          threshold() / 2,
          std::llround(cards),
          is_exhausted()};
}

void ConcurrentMark::kick_off() {
  Timeline& timeline = vm_.timeline;
  vm_.flow.settle(timeline.application_time());
  timeline.sink().on(ConcurrentWork{.kind = PhaseKind::mark, .at = timeline.now()});
  heap_.note(Kickoff{target_, threshold(), std::min(remaining(), threshold()), heap_.tenure.free(),
                     heap_.allocate.free()});
  // What dies from here on has been marked, or may have been.
  live_ = {};
  heap_.tenure.trace(false, live_);
  const Cost cost = vm_.costs.beside(tracing, {.live = live_}, 1);
  timeline.count_concurrent(cost.user);
  helper_rate_ =
      static_cast<double>(heap_.options.mark_helpers) * as_double(live_.bytes) / seconds(cost.real);
  heap_.begin_stop(gcsmith::Operation::start_cycle);
  heap_.note(CycleEdge{true, false});
  heap_.note(ConcurrentStart{true});
  heap_.end_stop();
  is_running_ = true;
  has_reported_end_ = false;
  began_ = timeline.uptime();
  application_began_ = timeline.application_time();
  allocated_at_start_ = timeline.allocated();
}

void ConcurrentMark::report_end() {
  if (std::exchange(has_reported_end_, true)) return;
  const Timeline& timeline = vm_.timeline;
  const Trace trace = report(TraceMoment::ended);
  timeline.sink().on(ConcurrentWork{.kind = PhaseKind::mark,
                                    .ends = true,
                                    .at = timeline.now(),
                                    .duration = trace.time,
                                    .in_stop = timeline.is_stopped()});
  heap_.note(trace);
}

void ConcurrentMark::note_global() {
  const Bytes live = heap_.tenure.used();
  target_ = std::exchange(is_running_, false)
                ? scaled(target_, 0.8) + scaled(live_.bytes, 0.2 * with_cleaning)
                : std::max(target_, scaled(live, 0.4));
  free_after_global_ = heap_.tenure.small.free();
}

}  // namespace gcsmith::openj9
