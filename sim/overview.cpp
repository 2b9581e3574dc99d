#include "sim/overview.h"

#include <utility>

#include "sim/promotion.h"

namespace gcsmith {
namespace {

void count_in(Overview::Tally& tally, Duration pause) {
  ++tally.count;
  tally.total = std::min(tally.total + pause, never);
  tally.longest = std::max(tally.longest, pause);
}

bool is_for_gc(Operation operation) {
  using enum Operation;
  constexpr std::array others{unknown,     other,   heap_dump,   heap_inspection, enable_biased_locking,
                              revoke_bias, cleanup, thread_dump, find_deadlocks};
  return std::ranges::count(others, operation) == 0;
}

}  // namespace

void RecentLow::add(Bytes value) {
  constexpr std::size_t most = 128;
  if (in_last_++ % stride_ != 0) {
    lows_.back() = std::min(lows_.back(), value);
    return;
  }
  if (lows_.size() == most) {
    for (std::size_t index = 0; index < most / 2; ++index)
      lows_[index] = std::min(lows_[2 * index], lows_[2 * index + 1]);
    lows_.resize(most / 2);
    stride_ *= 2;
  }
  in_last_ = 1;
  lows_.push_back(value);
}

Size RecentLow::value() const {
  if (lows_.empty()) return {};
  return *std::min_element(lows_.begin() + static_cast<std::ptrdiff_t>(lows_.size() * 3 / 4), lows_.end());
}

void Overview::Flow::add(Bytes amount, Duration interval) {
  if (amount < Bytes{} || interval < Duration{}) return;
  bytes += as_double(amount);
  time += seconds(interval);
}

// Gives the moment on the stretch's own clock.
Time Overview::cover(const Moment& moment, Duration offset) {
  if (moment.epoch_ms && (!first.epoch_ms || *moment.epoch_ms < *first.epoch_ms)) first = moment;
  if (*moment.epoch_ms > *last.epoch_ms) last = moment;
  if (!stretch_.from) stretch_.counts_uptime = static_cast<bool>(moment.uptime);
  if (stretch_.counts_uptime ? !moment.uptime : !moment.epoch_ms) return {};
  // Dates count from the first, and any beyond some years of it are left out.
  constexpr std::int64_t furthest_ms = Time::limit / 4'000'000;
  if (!origin_ms_) origin_ms_ = moment.epoch_ms;
  if (!stretch_.counts_uptime && std::abs(*moment.epoch_ms - *origin_ms_) > furthest_ms) return {};
  const Duration reading =
      stretch_.counts_uptime ? *moment.uptime : std::chrono::milliseconds{*moment.epoch_ms - *origin_ms_};
  const Duration time = std::clamp(reading + offset, -longest, longest);
  stretch_.to = stretch_.from ? std::max(*stretch_.to, time) : time;
  stretch_.from = stretch_.from ? std::min(*stretch_.from, time) : time;
  if (stretch_.is_from_birth && stretch_.counts_uptime) stretch_.from = Duration{};
  return time;
}

void Overview::close(const Stretch& stretch) {
  if (stretch.from) closed_ = std::min(*closed_ + *stretch.to - *stretch.from, longest);
}

Time Overview::span() const {
  Time sum = closed_;
  const auto add = [&sum](const Stretch& stretch) {
    if (stretch.from) sum = std::min(*sum + *stretch.to - *stretch.from, longest);
  };
  add(stretch_);
  for (const auto& [jvm, stretch] : others_) add(stretch);
  return sum;
}

std::optional<double> Overview::throughput() const {
  if (*span() <= Duration{} || !pauses.has_pause_times()) return std::nullopt;
  return std::max(1 - seconds(pauses.pause_total + held_back_) / seconds(*span()), 0.0);
}

std::optional<double> Overview::allocation_rate() const {
  return zgc_allocation_.has_cycles() ? zgc_allocation_.rate() : allocation_.rate();
}

void Overview::on(const Stall& stall) {
  pauses.on(stall);
  const Duration length = std::min(*stall.duration, longest);
  cover(stall.at, -length);
  const Time end = cover(stall.at);
  held_back_ = std::min(held_back_ + (end ? stretch_.stalled.add(*end, length) : length), longest);
}

void Overview::on(const Note& note) { held_back_ = std::min(held_back_ + pacing_delay(note), longest); }

void Overview::count_freeing(Size left) {
  freeings += left ? 1 : 0;
  left_in_all_ += as_double(*left);
}

void Overview::on(const LogBreak& log_break) {
  constexpr std::size_t most_kept = 64;
  if (log_break.kind == BreakKind::gap) {
    close(std::exchange(stretch_, {.region = stretch_.region}));
    return;
  }
  others_[std::exchange(jvm_, *log_break.jvm)] = std::exchange(stretch_, {});
  if (auto known = others_.extract(jvm_)) stretch_ = known.mapped();
  if (others_.size() > most_kept) close(others_.extract(others_.begin()).mapped());
  runs = std::max(runs, jvm_);
}

void Overview::on(const JvmStart& start) {
  if (start.region_size) stretch_.region = start.region_size;
  // A banner has no stamp.
  stretch_.is_from_birth = !start.at;
  if (const Time time = cover(start.at)) ZgcAllocation::begin(stretch_.zgc, *time);
}

void Overview::on(const JvmExit& exit) {
  const Time time = cover(exit.at);
  const Size used = exit.pools[Pool::heap].used;
  if (time && used) zgc_allocation_.end(stretch_.zgc, *used, *time);
}

void Overview::measure_allocation(const PerPool<PoolChange>& pools, Time at) {
  const PoolChange& heap = pools[Pool::heap];
  if (!heap.before.used || !heap.after.used) return;
  // CMS sweeps old between pauses, so young is the better witness.
  const Size young = pools[Pool::young].before.used;
  const bool goes_by_young = young && stretch_.young;
  if (stretch_.sized_at && at)
    allocation_.add(goes_by_young ? *young - *stretch_.young : *heap.before.used - *stretch_.heap,
                    *at - *stretch_.sized_at);
  stretch_.sized_at = at;
  stretch_.heap = heap.after.used;
  stretch_.young = pools[Pool::young].after.used;
  heap_capacity = heap.after.capacity ? std::max(*heap_capacity, *heap.after.capacity) : heap_capacity;
}

void Overview::measure(const Collection& collection, bool has_nested) {
  const Duration duration = *collection.duration;
  const Size left = collection.pools[Pool::heap].after.used;
  if (left && collection.kind == CollectionKind::full) after_last_full = left;
  if (left && (!is_marking(collection.kind) || collection.pools[Pool::heap].before.used))
    recent_low_.add(*left);
  if (!has_nested &&
      (collection.kind <= CollectionKind::full || collection.kind == CollectionKind::degenerated))
    count_freeing(left);
  if (collection.nested) {
    if (left && stretch_.sized_at) stretch_.heap = std::min(*stretch_.heap, *left);
    return;
  }
  histogram.add(duration);
  count_in(by_kind[index_of(collection.kind)], duration);
  count_in(by_cause[index_of(collection.cause)], duration);
  collection.start ? cover(collection.start) : cover(collection.end, -duration);
  const Time end = collection.end ? cover(collection.end) : cover(collection.start, duration);
  measure_allocation(collection.pools, end);
  if (collection.kind > CollectionKind::full) return;
  const Time since = std::exchange(stretch_.young_ended_at, end);
  if (collection.kind != CollectionKind::young || has_nested || collection.role == Role::mixed || !since ||
      !end)
    return;
  if (const Size promoted = promoted_by(collection, stretch_.region))
    promotion_.add(*promoted, *end - *since);
}

void Overview::on(const Stop& stop) {
  pauses.on(stop);
  // Only its safepoint line tells of this collection.
  if (stop.collections.empty() && is_for_gc(stop.operation)) ++pauses.collections;
  if (stop.start) cover(stop.start);
  for (std::size_t index = 0; index < stop.collections.size(); ++index) {
    if (stop.collections[index].duration)
      measure(stop.collections[index],
              index + 1 < stop.collections.size() && stop.collections[index + 1].nested);
  }
  if (stop.end) cover(stop.end);
}

void Overview::on(const ConcurrentWork& work) {
  pauses.on(work);
  const Time time = cover(work.at);
  const bool is_cycle = work.kind == PhaseKind::cycle;
  if (time) zgc_allocation_.add(stretch_.zgc, work, *time);
  const PoolChange& heap = work.pools[Pool::heap];
  if (!heap.after.used || is_of_one_generation(work.kind)) return;
  if (!is_cycle) measure_allocation(work.pools, time);
  recent_low_.add(*heap.after.used);
  if (is_cycle || work.kind == PhaseKind::free_regions) count_freeing(heap.after.used);
}

}  // namespace gcsmith
