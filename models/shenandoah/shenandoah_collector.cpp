#include "models/shenandoah/shenandoah_collector.h"

#include "models/shenandoah/traits.h"

namespace gcsmith::shenandoah {

using namespace std::chrono_literals;

ShenandoahCollector::ShenandoahCollector(Vm& vm, JavaFlags& flags)
    : ConcurrentCollector(vm),
      regions_(vm, flags),
      strand_(vm.timeline),
      cycle_(vm, flags, regions_, strand_),
      explicit_is_concurrent_(flags.enabled("ExplicitGCInvokesConcurrent")),
      implicit_is_concurrent_(flags.enabled("ShenandoahImplicitGCInvokesConcurrent")),
      degenerates_(flags.enabled("ShenandoahDegeneratedGC")),
      tries_to_fail_(std::min<std::int64_t>(flags.number("ShenandoahFullGCThreshold"), 1000) + 1),
      least_old_time_(from_seconds(flags.real("ShenandoahMinimumOldTimeMs") / 1000)) {}

void ShenandoahCollector::boot(std::uint32_t jvm_source) {
  regions_.rebuild();
  vm_.setup.shenandoah.first_free_set = regions_.free_set();
  if (cycle_.pacer.is_on()) vm_.setup.shenandoah.first_pacing = cycle_.pacer.restart(PacedPhase::idle);
  regions_.heap.boot(jvm_source);
  set_alarm({});
}

Bytes ShenandoahCollector::room() const {
  const Bytes watched = is_watching_ ? align_up(cycle_.triggers.allowance(), regions_.size()) : unlimited;
  return regions_.heap.room(std::min({regions_.available(), cycle_.pacer.allowance(), watched}));
}

void ShenandoahCollector::look_soon() {
  constexpr Duration poll = 1ms;
  look_ = std::min(look_, vm_.timeline.uptime() + poll);
  is_watching_ = false;
}

void ShenandoahCollector::prepare_to_allocate() {
  if (is_watching_ && cycle_.triggers.allowance() <= Bytes{}) look_soon();
}

void ShenandoahCollector::run_what_is_due() {
  const Duration now = vm_.timeline.uptime();
  regions_.heap.catch_up();
  if (strand_.due() <= now) {
    strand_.run_if_due();
    if (!strand_.is_busy() || cycle_.can_be_preempted()) look_soon();
  } else if (look_ <= now) {
    control();
  } else {
    uncommit();
  }
}

void ShenandoahCollector::announce(const Trigger& trigger, Generation generation) const {
  vm_.timeline.note_in({}, {generation}, Note{trigger});
}

void ShenandoahCollector::control() {
  look_ = never;
  is_watching_ = false;
  if (strand_.is_busy()) {
    if (cycle_.can_be_preempted() && !cycle_.is_cancelled()) start_if_triggered();
  } else if (cycle_.is_cancelled()) {
    handle_failure();
  } else if (asked_for_) {
    handle_request(*std::exchange(asked_for_, {}));
  } else {
    start_if_triggered();
  }
}

void ShenandoahCollector::handle_failure() {
  announce({Reason::allocation_failure}, usual_generation());
  const bool is_hopeless = cycle_.generations && !cycle_.made_progress() && !is_after_full_;
  is_after_full_ = !degenerates_ || !cycle_.triggers.may_degenerate() || is_hopeless;
  is_after_full_ ? cycle_.collect_fully(Cause::allocation_failure) : cycle_.degenerate();
  look_soon();
}

void ShenandoahCollector::handle_request(Cause cause) {
  const Generation whole = cycle_.generations ? Generation::global : Generation::unknown;
  announce({.reason = Reason::request, .cause = cause}, whole);
  if (!cycle_.generations) cycle_.triggers.note_request();
  const bool is_explicit = cause == Cause::system_gc || cause == Cause::diagnostic_command;
  if (is_explicit ? explicit_is_concurrent_ : implicit_is_concurrent_) {
    strand_.start(cycle_.run_concurrently({whole, cause}));
  } else {
    cycle_.collect_fully(cause);
    look_soon();
  }
}

bool ShenandoahCollector::start_for_old() {
  const bool resumes = cycle_.is_marking_old() || cycle_.generations->needs_filling();
  const std::optional<Trigger> trigger =
      resumes ? Trigger{cycle_.is_marking_old() ? Reason::resume_marking : Reason::resume_filling}
              : cycle_.generations->old_trigger();
  if (!trigger) return false;
  announce(*trigger, Generation::old);
  old_began_ = vm_.timeline.uptime();
  strand_.start(resumes ? cycle_.resume_old()
                        : cycle_.run_concurrently({Generation::young, Cause::heuristics, true}));
  return true;
}

void ShenandoahCollector::start_if_triggered() {
  const bool preempts = strand_.is_busy();
  if (preempts && vm_.timeline.uptime() < old_began_ + least_old_time_) {
    look_ = old_began_ + least_old_time_;
    return;
  }
  // A marking of old begins ahead of a young cycle, but goes on only when none is wanted.
  const bool has_old_work =
      cycle_.generations && (cycle_.is_marking_old() || cycle_.generations->needs_filling());
  if (cycle_.generations && !has_old_work && !preempts && start_for_old()) return;
  std::optional<Trigger> trigger = cycle_.triggers.look();
  if (!trigger && cycle_.generations) trigger = cycle_.generations->young_trigger();
  if (trigger && preempts) {
    cycle_.preempt_old();
  } else if (trigger) {
    const bool is_global = cycle_.generations && trigger->reason == Reason::metadata;
    const Generation generation = is_global ? Generation::global : usual_generation();
    announce(*trigger, generation);
    strand_.start(cycle_.run_concurrently({generation, Cause::heuristics}));
  } else if (preempts || !has_old_work || !start_for_old()) {
    is_watching_ = true;
    look_ = std::min(cycle_.triggers.next_look(), never - 1s) + vm_.costs.about(4ms);
  }
}

void ShenandoahCollector::uncommit() {
  const Bytes before = regions_.heap.committed();
  const Bytes bytes = regions_.heap.uncommit();
  if (!bytes) return;
  ConcurrentWork work{.kind = PhaseKind::uncommit, .at = vm_.timeline.now()};
  vm_.timeline.sink().on(work);
  work.ends = true;
  work.duration = vm_.costs.about(from_nanoseconds(as_double(bytes) * 0.06));
  const Bytes used = regions_.heap.used();
  work.pools[Pool::heap] = {{used, before}, {used, before - bytes}};
  // Its lines come together, so the little time that it takes is the application's.
  vm_.timeline.wait(*work.duration);
  work.at = vm_.timeline.now();
  vm_.timeline.sink().on(work);
}

void ShenandoahCollector::wait_for_pacer(Bytes size) {
  if (cycle_.pacer.allowance() >= size) return;
  const Duration start = vm_.timeline.uptime();
  const Duration delay = cycle_.pacer.delay_for(size);
  wait_until([this] { return cycle_.pacer.allowance() == unlimited; }, start + delay);
  cycle_.paced += vm_.timeline.uptime() - start;
  cycle_.pacer.delay_for(size);
}

template <class Fits>
bool ShenandoahCollector::obtain(Bytes size, bool is_small, Fits fits) {
  // A thread asks for a new buffer first, and then for just its object.
  for (const bool is_buffer : {true, false}) {
    if (is_buffer && !is_small) continue;
    const std::int64_t full_collections = cycle_.full_collections();
    for (std::int64_t tries = 0; !fits(); ++tries) {
      const bool gives_up = counts_full_collections_to_fail.has(vm_.setup.jdk)
                                ? cycle_.full_collections() > full_collections
                                : tries >= tries_to_fail_ && cycle_.full_collections() > full_collections;
      if (gives_up) break;
      if (!cycle_.is_cancelled())
        vm_.timeline.note(Note{AllocationFailure{is_buffer ? regions_.size() : size, is_buffer}});
      cycle_.cancel();
      look_soon();
      wait_until([this] { return !cycle_.is_cancelled(); });
    }
  }
  if (!fits()) vm_.ending = Ending::heap_space;
  return fits();
}

bool ShenandoahCollector::make_room(Bytes request) {
  ExtentHeap& heap = regions_.heap;
  do {
    heap.catch_up(request);
    if (!strand_.is_busy() || cycle_.can_be_preempted()) look_soon();
    if (heap.room({}) < request) wait_for_pacer(regions_.size());
    if (!obtain(request, true, [&] { return heap.room(regions_.available()) >= request; })) return false;
    review();
  } while (room() < request);
  return true;
}

bool ShenandoahCollector::allocate(const gcsmith::Cohort& object) {
  ExtentHeap& heap = regions_.heap;
  if (object.bytes <= regions_.size()) {
    if (room() < object.bytes && !make_room(object.bytes)) return false;
    heap.place_small(object);
    return true;
  }
  heap.catch_up();
  const Bytes size = align_up(object.bytes, regions_.size());
  wait_for_pacer(size);
  if (!obtain(object.bytes, false, [&] { return regions_.available() >= size && heap.has_run_for(size); }))
    return false;
  heap.place(object, PageKind::large);
  if (!strand_.is_busy()) look_soon();
  review();
  return true;
}

void ShenandoahCollector::ask_for(Cause cause) {
  asked_for_ = cause;
  look_soon();
}

void ShenandoahCollector::run_to_end(Cause cause) {
  ask_for(cause);
  wait_until([this] { return !asked_for_ && !strand_.is_busy() && !cycle_.is_cancelled(); });
}

void ShenandoahCollector::note_metaspace_full() {
  cycle_.triggers.note_metaspace_full();
  look_soon();
}

}  // namespace gcsmith::shenandoah
