#include "models/g1/marking_cycle.h"

#include "models/g1/traits.h"

namespace gcsmith::g1 {

using namespace std::chrono_literals;

struct MarkingCycle::Step {
  enum class Action : std::uint8_t { open, close, work, remark, cleanup };

  Action action;
  PhaseKind kind = PhaseKind::other;
  Releases releases;
};

namespace {

using enum MarkingCycle::Step::Action;
using enum PhaseKind;

constexpr auto marking_steps = std::to_array<MarkingCycle::Step>({
    {open, cycle},
    {work, clear_claimed_marks, {9, 19}},
    {work, scan_root_regions},
    {work, mark, {7, 8}},
    {open, mark, {9}},
    {work, mark_from_roots, {9}},
    {work, preclean, {11}},
    {close, mark, {9, 15}},
    {remark},
    {close, mark, {16}},
    {work, rebuild, {9, 19}},
    {work, rebuild_and_scrub, {20}},
    {cleanup},
    {work, free_regions, {7, 10}},
    {work, clear_claimed_marks, {20}},
    {work, clear_bitmap},
    {close, cycle},
});

constexpr auto undo_steps = std::to_array<MarkingCycle::Step>({
    {open, undo_cycle},
    {work, clear_claimed_marks, {20}},
    {work, clear_bitmap},
    {close, undo_cycle},
});

// Nanoseconds, as measured on real JVMs.
Prices prices_of(PhaseKind kind) {
  switch (kind) {
    case scan_root_regions: return {.fixed = 60e3, .live_object = 130, .cold_object = 150, .parallel = true};
    case mark:
    case mark_from_roots: return {.fixed = 1.5e6, .live_object = 25, .cold_object = 220, .parallel = true};
    case rebuild:
    case rebuild_and_scrub: return {.fixed = 500e3, .live_object = 20, .cold_object = 220, .parallel = true};
    case clear_bitmap: return {.fixed = 20e3, .dead_byte = 0.001, .copies = true, .parallel = true};
    default: return {.fixed = 15e3};
  }
}

}  // namespace

MarkingCycle::MarkingCycle(Vm& vm, JavaFlags& flags)
    : vm_(vm),
      thread_(vm),
      random_(vm.seed, Purpose::pauses, 1),
      precleans_(flags.enabled("G1UseReferencePrecleaning")) {
  if (flags.enabled("UseDynamicNumberOfGCThreads") && !flags.given("ConcGCThreads"))
    heap_per_worker_ = flags.size("HeapSizePerGCThread");
}

void MarkingCycle::request(const MarkingWork& work, bool undoes) {
  state_ = State::requested;
  work_ = work;
  undoes_ = undoes;
}

void MarkingCycle::start() {
  state_ = State::running;
  is_aborted_ = false;
  id_ = vm_.timeline.take_id();
  steps_ = undoes_ ? std::span<const Step>(undo_steps) : marking_steps;
  workers_ = vm_.setup.concurrent_threads;
  if (heap_per_worker_)
    workers_ = std::min(workers_, std::max<std::int64_t>(work_.capacity / heap_per_worker_, 2));
  thread_.work({});
}

void MarkingCycle::report(PhaseKind kind, bool ends, Cutoff cutoff) {
  Timeline& timeline = vm_.timeline;
  Duration& began = began_.at(index_of(kind));
  if (!ends) began = timeline.uptime();
  timeline.sink().on(
      ConcurrentWork{.cycle = id_,
                     .kind = kind,
                     .ends = ends,
                     .cutoff = cutoff,
                     .at = timeline.now(),
                     .duration = ends && cutoff == Cutoff::none ? Time{timeline.uptime() - began} : Time{},
                     .in_stop = timeline.is_stopped(),
                     .workers = workers_});
}

void MarkingCycle::begin_work(PhaseKind kind) {
  constexpr std::int64_t heap_bytes_per_bitmap_byte = 64;
  Work work = kind == scan_root_regions ? work_.roots : work_.old;
  if (kind == clear_bitmap) {
    work.dead = work_.capacity;
    work.fresh = std::max(work_.capacity - bitmap_touched_, Bytes{}) * 2 / heap_bytes_per_bitmap_byte;
    bitmap_touched_ = std::max(bitmap_touched_, work_.capacity);
  }
  report(kind, false);
  working_ = kind;
  thread_.work(vm_.costs.of(prices_of(kind), work, workers_));
}

void MarkingCycle::end_work() {
  // Up to JDK 8, marking that was aborted does not end.
  if (working_ && !(is_aborted_ && *working_ == mark)) report(*working_, true);
  working_.reset();
}

MarkingCycle::Need MarkingCycle::wind_up() {
  report(mark, true, Cutoff::aborted);
  report(undoes_ ? undo_cycle : cycle, true);
  state_ = State::idle;
  return Need::end;
}

MarkingCycle::Need MarkingCycle::advance() {
  end_work();
  if (is_aborted_) return wind_up();
  while (!steps_.empty()) {
    const Step& step = steps_.front();
    steps_ = steps_.subspan(1);
    if (!step.releases.has(vm_.setup.jdk) || (step.kind == preclean && !precleans_) ||
        (step.kind == free_regions && !has_freed_regions_)) {
      continue;
    }
    switch (step.action) {
      case open:
      case close: report(step.kind, step.action == close); break;
      case Step::Action::work: begin_work(step.kind); return Need::nothing;
      case remark:
      case cleanup: thread_.work({}); return step.action == remark ? Need::remark : Need::cleanup;
    }
  }
  state_ = State::idle;
  return Need::end;
}

Duration MarkingCycle::finish_root_scan() {
  const Duration began = vm_.timeline.uptime();
  if (state_ == State::requested) start();
  const auto is_scan = [](const Step& step) { return step.kind == scan_root_regions; };
  while (is_running() && !is_aborted_ &&
         (working_ == scan_root_regions || std::ranges::any_of(steps_, is_scan))) {
    thread_.hurry();
    advance();
  }
  return vm_.timeline.uptime() - began;
}

void MarkingCycle::end_stop() {
  Timeline& timeline = vm_.timeline;
  if (state_ == State::requested) {
    start();
    // The thread is woken while the stop is still ending, and now and then gets to its log first.
    constexpr std::int64_t one_early_in = 4;
    timeline.spend_about(40us);
    if (random_.below(one_early_in) == 0) {
      advance();
      timeline.wait(scaled(30us, random_.uniform()));
    }
  }
  if (is_aborted_ && is_running()) thread_.work({});
  timeline.end_stop();
  thread_.resume();
}

}  // namespace gcsmith::g1
