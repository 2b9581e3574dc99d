#include "models/zgc/z_collector.h"

#include "models/zgc/traits.h"

namespace gcsmith::zgc {
namespace {

using namespace std::chrono_literals;

constexpr Duration statistics_interval = 1s;

bool promotes_all_first(Cause cause) {
  return cause != Cause::metadata_threshold && (cause < Cause::timer || cause == Cause::allocation_stall);
}

}  // namespace

ZCollector::ZCollector(Vm& vm, JavaFlags& flags)
    : ConcurrentCollector(vm),
      heap_(vm, small_page, vm.setup.z.medium_page, false),
      shared_{vm, heap_, Gauges(vm)},
      director_(vm.setup.z.is_generational ? make_generational_director(vm, flags, heap_)
                                           : make_single_director(vm, flags, heap_)),
      young_(shared_, flags, director_->young, false),
      old_(shared_, flags, director_->old, true),
      minor_(vm.timeline),
      major_(vm.timeline) {
  if (vm.setup.max_heap - vm.setup.z.reserve < small_page)
    throw Refusal("java.lang.OutOfMemoryError: Java heap too small");
}

void ZCollector::boot(std::uint32_t jvm_source) {
  heap_.boot(jvm_source);
  set_alarm({});
}

void ZCollector::report_start() {
  beat_ = vm_.timeline.uptime() % director_->tick();
  statistics_due_ = vm_.timeline.uptime() + statistics_interval;
}

void ZCollector::finish() { report_statistics(true); }

void ZCollector::report_statistics(bool is_last) const {
  vm_.timeline.note(Note{StatisticsDue{heap_.allocated(), vm_.application.threads, is_last}});
}

Duration ZCollector::due() const {
  return std::min({minor_.due(), major_.due(), look_, statistics_due_, heap_.uncommit_due()});
}

void ZCollector::run_what_is_due() {
  const Duration now = vm_.timeline.uptime();
  heap_.catch_up();
  minor_.run_if_due();
  major_.run_if_due();
  if (std::exchange(has_cycle_ended_, false)) {
    if (asked_for_ && !major_.is_busy())
      start(director_->with_all_workers(*std::exchange(asked_for_, {}), true));
    ask_for_stalled();
  }
  if (look_ <= now) direct();
  if (statistics_due_ <= now) {
    report_statistics(false);
    statistics_due_ += statistics_interval;
  }
  if (heap_.uncommit_due() > now) return;
  if (const Bytes bytes = heap_.uncommit())
    vm_.timeline.note(Note{
        Uncommitted{bytes, heap_.committed(), vm_.costs.about(from_nanoseconds(as_double(bytes) * 0.15))}});
}

void ZCollector::prepare_to_allocate() {
  if (const Duration start = vm_.timeline.uptime(); start < shared_.compacting_until && spare() > Bytes{}) {
    wait_until([] { return false; }, std::exchange(shared_.compacting_until, {}));
    report_stall(StallKind::relocation, start);
  }
  if (heap_.used() >= watched_use_) look_at_next_tick();
}

// The director's clock starts with its thread, so its ticks fall on no round uptimes.
Duration ZCollector::tick_after(Duration uptime) const {
  const Duration tick = director_->tick();
  return beat_ + tick * ((uptime + tick - beat_) / tick);
}

void ZCollector::look_at_next_tick() {
  look_ = std::min(look_, tick_after(vm_.timeline.uptime()));
  watched_use_ = unlimited;
}

bool ZCollector::is_stalled_for_old() const {
  return is_stalled() && young_.markings() > waiting_->young_markings &&
         old_.markings() == waiting_->old_markings;
}

void ZCollector::direct() {
  const std::optional<Request> request =
      director_->decide({.minor = minor_.is_busy(),
                         .major = major_.is_busy(),
                         .old = collects_old_,
                         .is_stalled = is_stalled(),
                         .is_stalled_for_old = is_stalled_for_old(),
                         .has_stalled = has_stalled_,
                         .collections = young_.markings() + old_.markings()});
  const Lookout& lookout = director_->lookout();
  watched_use_ = lookout.watched_use();
  look_ = lookout.watched_time() < never ? tick_after(lookout.watched_time()) : never;
  if (request) start(*request);
}

// A driver that is busy does not hear the request.
void ZCollector::start(const Request& request) {
  Strand& driver = request.is_major ? major_ : minor_;
  if (driver.is_busy()) return;
  director_->give_reason(request);
  driver.start(cycle(request));
}

// Only the concurrent phases of old can run beside another cycle.
Task ZCollector::take_turn(Strand& strand) {
  while (is_turn_taken_) co_await strand.wait_for_signal();
  is_turn_taken_ = true;
}

void ZCollector::end_turn() {
  is_turn_taken_ = false;
  minor_.signal();
  major_.signal();
  look_at_next_tick();
}

Task ZCollector::collect_young(Assignment assignment, bool marks_old) {
  young_.assign(assignment);
  young_.start_marking(marks_old ? &old_ : nullptr);
  co_await young_.mark_and_select();
  co_await young_.relocate();
}

Task ZCollector::collect_both(Request request, Assignment assignment) {
  Assignment of_old = assignment;
  of_old.tag.generation = Generation::old;
  of_old.workers = request.old_workers;
  old_.assign(of_old);
  if (promotes_all_first(request.cause) || is_stalled_for_old()) {
    assignment.kind = PhaseKind::promote_all;
    co_await collect_young(assignment, false);
    assignment.kind = PhaseKind::collect_roots;
  }
  director_->old.collections_at_start = young_.markings() + old_.markings() + 2;
  co_await collect_young(assignment, true);
  collects_old_ = has_cycle_ended_ = true;
  end_turn();
  co_await old_.mark_and_select();
  co_await take_turn(major_);
  co_await old_.remap_roots();
  end_turn();
  co_await old_.relocate();
  collects_old_ = false;
  co_await take_turn(major_);
}

Task ZCollector::cycle(Request request) {
  Timeline& timeline = vm_.timeline;
  const ZSetup& z = vm_.setup.z;
  Strand& strand = request.is_major ? major_ : minor_;
  co_await take_turn(strand);
  has_stalled_ = false;
  const bool clears = request.is_major && (request.cause == Cause::allocation_stall || is_stalled_for_old() ||
                                           request.cause == Cause::metadata_clear_soft_references);
  const bool is_major = z.is_generational && request.is_major;
  const Generation generation = z.is_generational ? Generation::young : Generation::unknown;
  const Assignment assignment{&strand,
                              timeline.take_id(),
                              request.young_workers,
                              {generation, is_major},
                              PhaseKind::collect_generation,
                              clears};
  ConcurrentWork whole{.cycle = assignment.id,
                       .kind = PhaseKind::cycle,
                       .tag = {is_major ? Generation::global : generation, is_major},
                       .cause = request.cause,
                       .at = timeline.now()};
  const Bytes used_before = heap_.used();
  timeline.sink().on(whole);
  if (clears && !is_major) timeline.note_in(assignment.id, {}, Note{ClearsSoftReferences{}});
  timeline.note_in(assignment.id, {}, Note{Workers{generation, request.young_workers}});
  if (is_major) {
    timeline.note_in(assignment.id, {}, Note{Workers{Generation::old, request.old_workers}});
    co_await collect_both(request, assignment);
  } else {
    co_await collect_young(assignment, false);
  }
  whole.ends = true;
  whole.duration = timeline.uptime() - *whole.at.uptime;
  whole.at = timeline.now();
  whole.pools[Pool::heap] = {{used_before}, {heap_.used()}};
  if (!z.is_generational) whole.reclaimed = young_.reclaimed();
  const HeapMap map = heap_.map();
  whole.map = &map;
  timeline.sink().on(whole);
  end_cycle(request, clears);
}

void ZCollector::end_cycle(const Request& request, bool cleared_soft_references) {
  const bool has_old = vm_.setup.z.is_generational;
  if (request.cause == Cause::warmup) ++(has_old ? director_->old : director_->young).warmups;
  majors_ended_ += request.is_major ? 1 : 0;
  // An allocation fails when a whole cycle that began after it has not made room.
  if (is_stalled() && request.is_major) {
    waiting_->has_failed = has_old ? cleared_soft_references && old_.markings() > waiting_->old_markings
                                   : young_.markings() > waiting_->young_markings;
  }
  has_cycle_ended_ = true;
  end_turn();
}

void ZCollector::ask_for_stalled() {
  if (!is_stalled() || waiting_->has_failed) return;
  const bool needs_major = !vm_.setup.z.is_generational || young_.markings() > waiting_->young_markings;
  start(director_->with_all_workers(Cause::allocation_stall, needs_major));
}

void ZCollector::report_stall(StallKind kind, Duration since) const {
  constexpr std::int64_t most_reported = 200;
  const std::int64_t threads = vm_.application.threads;
  const std::int64_t stalled = kind == StallKind::allocation ? std::min(threads, most_reported) : 1;
  const Duration time = vm_.timeline.uptime() - since;
  // The others run until their own buffers are used up.
  Duration waited = time;
  for (std::int64_t index = 0; index < stalled; ++index) {
    if (index > 0) waited -= std::min(vm_.costs.about(time / (4 * stalled)), waited / 4);
    vm_.timeline.sink().on(Stall{kind, thread_name(index, threads), vm_.timeline.now(), waited});
  }
}

bool ZCollector::obtain(Bytes size) {
  // A thread asks for a new buffer first, and then for just its object.
  for (int attempt = 0; attempt < 2 && spare() < size; ++attempt) {
    const Duration since = vm_.timeline.uptime();
    waiting_ = Waiting{young_.markings(), old_.markings(), size};
    shared_.stalled = vm_.application.threads;
    ask_for_stalled();
    has_stalled_ = true;
    wait_until([this] { return !is_stalled() || waiting_->has_failed; });
    waiting_.reset();
    shared_.stalled = 0;
    report_stall(StallKind::allocation, since);
  }
  if (spare() >= size) return true;
  vm_.timeline.note(Note{OutOfMemory{thread_name(0, vm_.application.threads)}});
  vm_.ending = Ending::heap_space;
  return false;
}

bool ZCollector::make_room(Bytes request) {
  do {
    heap_.catch_up(request);
    director_->note_allocation();
    look_at_next_tick();
    if (heap_.room(spare()) < request && !obtain(small_page)) return false;
    review();
  } while (room() < request);
  return true;
}

bool ZCollector::allocate(const Cohort& object) {
  if (object.bytes <= large_object_size()) {
    if (room() < object.bytes && !make_room(object.bytes)) return false;
    heap_.place_small(object);
    return true;
  }
  heap_.catch_up();
  const PageKind kind = object.bytes <= vm_.setup.z.medium_page / 8 ? PageKind::medium : PageKind::large;
  // A cycle that starts meanwhile retires the medium page.
  while (heap_.needed_for(object.bytes, kind) > std::max(spare(), Bytes{})) {
    if (!obtain(heap_.needed_for(object.bytes, kind))) return false;
  }
  heap_.place(object, kind);
  director_->note_allocation();
  look_at_next_tick();
  review();
  return true;
}

void ZCollector::ask_for(Cause cause) {
  if (major_.is_busy()) asked_for_ = cause;
  start(director_->with_all_workers(cause, true));
}

void ZCollector::run_to_end(Cause cause) {
  ask_for(cause);
  wait_until([this] { return !asked_for_; });
  const std::int64_t ended = majors_ended_;
  wait_until([&] { return majors_ended_ > ended; });
}

void ZCollector::note_metaspace_full() {
  start(director_->with_all_workers(Cause::metadata_threshold, true));
}

const Census& ZCollector::last_marked() const { return (vm_.setup.z.is_generational ? old_ : young_).live(); }

}  // namespace gcsmith::zgc
