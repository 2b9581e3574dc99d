#include "sim/timeline.h"

#include <utility>

#include "sim/jdk.h"

namespace gcsmith {

using namespace std::chrono_literals;

// The typical parts of a safepoint. A part that a JDK does not time apart is zero.
struct Timeline::Traits {
  int since;
  Duration reaching, cleanup, around_the_work, leaving;
};

namespace {

constexpr std::array<Timeline::Traits, 7> traits_table{{
    {8, 26us, 0us, 90us, 0us},
    {9, 14us, 0us, 80us, 0us},
    {13, 5us, 14us, 50us, 0us},
    {21, 5us, 12us, 50us, 3500ns},
    {22, 5us, 12us, 50us, 0us},
    {23, 4us, 0us, 50us, 0us},
    {24, 4us, 0us, 50us, 3us},
}};

// More collections than any one stop holds, so that the list never moves.
constexpr std::size_t most_collections = 8;
constexpr std::int64_t jvm_threads = 9;
constexpr Duration reaching_each_thread = 600ns;

// The kernel counts CPU time in ticks, so a short pause often shows none.
Time ticks_between(Duration begin, Duration end) {
  constexpr Duration tick = 10ms;
  return tick * (end / tick - begin / tick);
}

}  // namespace

Timeline::Timeline(int jdk, const ZonedDate& start, std::int64_t threads, CostModel& costs)
    : traits_(row_for(jdk, traits_table)), start_(start), threads_(threads), costs_(costs) {
  stop_.collections.reserve(most_collections);
  stop_.internals.resize(most_collections);
  stop_.threads = threads + jvm_threads;
}

Cost Timeline::clocks() const {
  // The application is taken to keep a quarter of one CPU busy.
  const Duration running = is_stopped_ ? Duration{} : since_last_stop();
  return {uptime_, user_ + running / 4, system_ + running / 64};
}

CpuTimes Timeline::cpu_between(const Cost& earlier, Duration uptime) const {
  const Cost now = clocks();
  // Real time is read off the scheduler's clock, so it can be more than a tick away from the pause.
  constexpr Duration jiffy = 4ms;
  return {ticks_between(earlier.user, now.user), ticks_between(earlier.system, now.system),
          ticks_between(earlier.real - earlier.real % jiffy, uptime - uptime % jiffy)};
}

void Timeline::begin_stop(Operation operation) {
  const Duration running = since_last_stop();
  const Cost so_far = clocks();
  user_ = so_far.user;
  system_ = so_far.system;
  is_stopped_ = true;
  stop_.operation = operation;
  stop_.start = now();
  stop_.running = running;
  stop_.stalled = {};
  stop_.collections.clear();
  costs_.begin_pause();
  stop_.reaching = costs_.time_to_safepoint(traits_.reaching + reaching_each_thread * (threads_ - 1));
  wait(*stop_.reaching);
  if (traits_.cleanup > 0ns) {
    stop_.cleanup = costs_.about(traits_.cleanup);
    wait(*stop_.cleanup);
  }
  work_began_ = uptime_;
  spend_about(traits_.around_the_work);
}

void Timeline::end_stop() {
  stop_.at_safepoint = uptime_ - work_began_;
  if (traits_.leaving > 0ns) {
    stop_.leaving = costs_.about(traits_.leaving);
    wait(*stop_.leaving);
  }
  stop_.end = now();
  stop_.total = uptime_ - *stop_.start.uptime;
  last_stop_end_ = uptime_;
  is_stopped_ = false;
  sink_->on(stop_);
}

Collection& Timeline::begin_collection(CollectionKind kind, Cause cause, const HeapMap& before, Count id) {
  if (depth_ == 0 && !stop_.collections.empty()) spend_about(traits_.around_the_work);
  open_.at(depth_++) = {stop_.collections.size(), user_, system_};
  Internals& workings = stop_.internals.at(stop_.collections.size());
  workings.before = before;
  workings.sizing.copied = workings.sizing.adapted = false;
  Collection& collection = stop_.collections.emplace_back();
  collection.id = id ? id : next_id_++;
  collection.kind = kind;
  collection.cause = cause;
  collection.nested = depth_ > 1;
  collection.start = now();
  collection.allocated = allocated_ - allocated_at_last_collection_;
  allocated_at_last_collection_ = allocated_;
  if (swept_) collection.swept = std::exchange(swept_, {});
  for_each_pool(before, [&](Pool pool, Usage usage) { collection.pools[pool].before = usage; });
  return collection;
}

void Timeline::run_phase(Collection& collection, PhaseKind kind, const Cost& cost, Count depth) {
  if (kind < PhaseKind::parallel_rescan) spend_about(15us);
  const Moment start = now();
  spend(cost);
  collection.phases.push_back(
      {.kind = kind, .depth = depth, .start = start, .end = now(), .duration = cost.real});
}

void Timeline::record_sizes(Collection& collection, const HeapMap& after) {
  for_each_pool(after, [&](Pool pool, Usage usage) { collection.pools[pool].after = usage; });
  collection.metaspace_reserved = after.metaspace.all.reserved;
}

void Timeline::end_collection(const HeapMap& after) {
  const Open& open = open_.at(--depth_);
  Collection& collection = stop_.collections[open.index];
  stop_.internals[open.index].after = after;
  collection.end = now();
  collection.duration = uptime_ - *collection.start.uptime;
  if (const ReferenceWork& references = stop_.internals[open.index].references;
      references.at >= *collection.start.uptime && references.met != ReferenceCounts{})
    collection.reference_time =
        std::min(costs_.time_for_references(references.met, collection.workers), *collection.duration);
  collection.cpu = cpu_between({*collection.start.uptime, open.user, open.system}, uptime_);
}

}  // namespace gcsmith
