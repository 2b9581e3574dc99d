#include "sim/diagnosis/heap_watch.h"

#include <algorithm>
#include <utility>

#include "sim/diagnosis/growth.h"
#include "sim/promotion.h"

namespace gcsmith {
namespace {

using Reading = LiveTrend::Reading;

constexpr double full_share = 0.9;
// Than the daily one of traffic, or the warming of a cache.
constexpr Duration longer_than_any_cycle = std::chrono::hours{30};

bool ends_marking_of_old(const Collection& pause) {
  using enum CollectionKind;
  const bool is_of_shenandoah = pause.kind == final_mark || pause.kind == degenerated;
  return pause.kind == full || pause.kind == cleanup ||
         (is_of_shenandoah && pause.tag.generation != Generation::young);
}

}  // namespace

void HeapWatch::read(const Mark& mark, Size before, Bytes after, bool is_telling) {
  if (before && last_left_) allocated_ += as_double(std::max(*before - *last_left_, Bytes{}));
  last_left_ = after;
  if (is_telling) trend_.add({mark, after, allocated_});
}

void HeapWatch::watch_promotion(const Pause& pause) {
  const PoolChange& heap = pause.first.pools[Pool::heap];
  if (!heap.before.used || !last_left_) return;
  const Bytes allocated = std::max(*heap.before.used - *last_left_, Bytes{});
  Size promoted = pause.first.role == Role::mixed ? Size{} : promoted_by(pause.first, jvm_.region);
  // Where a log gives only the whole heap, old grows as what is left does.
  if (!promoted && heap.after.used) promoted = *heap.after.used - *last_left_;
  if (pause.first.role == Role::mixed || !promoted || *promoted + allocated / 10 < Bytes{}) return;
  promoted_.add(Stretch::of(pause.from, pause.until, as_double(*promoted), as_double(allocated)));
}

void HeapWatch::note_exhausted(const Stretch& stretch, Bytes left) {
  exhausted_.add(stretch);
  exhausted_capacity_ = jvm_.largest_heap;
  left_when_exhausted_ = std::max(left_when_exhausted_, left);
}

void HeapWatch::watch_exhaustion(const Pause& pause) {
  const Cause cause = pause.first.cause;
  const bool is_forced = is_forced_full(pause);
  const bool follows_one = std::exchange(last_was_forced_full_, is_forced);
  const auto [left, capacity] = pause.heap_after();
  const Size before = pause.first.pools[Pool::heap].before.used;
  if (pause.full() == nullptr || !capacity || !before) return;
  const bool frees_little = is_forced && *before - *left < *capacity / 20;
  // A heap that may still grow is not exhausted. The capacity in a log leaves out a survivor space, and
  // Parallel shrinks young when old is full.
  const bool has_stopped_growing = *capacity <= std::exchange(last_full_capacity_, *capacity) && follows_one;
  if (*capacity < scaled(jvm_.heap(), 0.8) && !(frees_little && has_stopped_growing)) return;
  // G1 needs its reserve, and some regions for eden.
  const double limit = frees_little                                       ? 0.75
                       : is_forced && jvm_.collector == CollectorKind::g1 ? 0.85
                                                                          : full_share;
  if (*left > scaled(*capacity, limit) || has_filled_old(*pause.full())) {
    note_exhausted(pause.stretch(), *left);
  } else if (frees_little && follows_one && cause != Cause::unknown &&
             *before - *last_left_ < *capacity / 200) {
    // The JVM's last resort before it throws: a second collection, with nothing allocated in between.
    refused_.add(pause.stretch());
  }
}

// What a cycle of ZGC leaves includes all that was allocated meanwhile, unless the log says what it
// reclaimed.
void HeapWatch::watch_exhaustion(const ConcurrentWork& cycle, const Mark& end) {
  const PoolChange& heap = cycle.pools[Pool::heap];
  const Size reclaimed = std::exchange(reclaimed_in_cycle_, {});
  const Bytes left = std::min(*heap.after.used, *heap.before.used - *reclaimed);
  const bool knows_limit = jvm_.max_heap || jvm_.has_stalled;
  const bool is_full = knows_limit && left > scaled(jvm_.heap(), reclaimed ? full_share : 0.97);
  full_cycles_in_a_row_ = is_full ? full_cycles_in_a_row_ + 1 : 0;
  if (full_cycles_in_a_row_ >= (reclaimed ? 1 : 3))
    note_exhausted(Stretch::of(end.moved_by(-*cycle.duration), end, seconds(*cycle.duration)), left);
}

void HeapWatch::on(const Pause& pause) {
  if (jvm_.largest_heap > scaled(exhausted_capacity_, 1.15) && exhausted_.all() && !jvm_.max_heap) {
    exhausted_ = {};
    left_when_exhausted_ = {};
  }
  if (ends_marking_of_old(pause.last)) trend_.note_old_collection(pause.from.at);
  // A young collection that fails leaves its garbage where it was, and says nothing of what lives.
  const bool has_failed = pause.first.evacuation_failed && !pause.first.tilt;
  if (pause.last.kind == CollectionKind::young && pause.first.kind == CollectionKind::young && !has_failed)
    watch_promotion(pause);
  const bool frees = pause.first.kind == CollectionKind::young || pause.full() != nullptr ||
                     pause.first.kind == CollectionKind::degenerated;
  if (!frees || !pause.heap_after().used) return;
  watch_exhaustion(pause);
  const Size before = pause.first.pools[Pool::heap].before.used;
  const Bytes after = *pause.heap_after().used;
  read(pause.until, before, after, pause.full() != nullptr || (!has_failed && after < *before));
}

void HeapWatch::on(const ConcurrentWork& work, const Mark& end) {
  if (work.kind == PhaseKind::sweep && work.cutoff == Cutoff::none) trend_.note_old_collection(end.at);
  if (work.reclaimed) reclaimed_in_cycle_ = *reclaimed_in_cycle_ + *work.reclaimed;
  // A cycle of ZGC gives the heap at its end, and one of Shenandoah after each cleanup.
  const PoolChange& heap = work.pools[Pool::heap];
  if (!heap.after.used || (work.kind != PhaseKind::cycle && work.kind != PhaseKind::free_regions)) return;
  if (work.kind == PhaseKind::cycle && (work.tag.generation != Generation::young || work.tag.major)) {
    trend_.note_old_collection(end.at);
    watch_exhaustion(work, end);
  }
  read(end, heap.before.used, *heap.after.used, true);
}

void HeapWatch::on(const HeapSample& sample, const Mark& mark) {
  const Bytes used = *sample.pools[Pool::heap].used;
  if (!*sample.heap_reserved || used <= scaled(*sample.heap_reserved, full_share)) return;
  if (!never_freed_) never_freed_ = {Problem::never_collected};
  never_freed_->stretch.extend(Stretch::of(mark, mark, 0));
  never_freed_->evidence = {used, *sample.heap_reserved};
}

Stretch HeapWatch::exhaustion(const Stretch& run) const { return exhausted_.worst(run.length()); }

void HeapWatch::conclude_on_growth(Points& points, const Stretch& run) const {
  const Bytes heap = jvm_.heap();
  const auto add = [&](std::string_view variant, const Growth& growth, bool is_slight) {
    points.push_back({Problem::leak, variant,
                      Stretch::of(growth.from, growth.until, as_double(growth.after - growth.before)),
                      Quantities{growth.before, growth.after, heap, growth.per_hour}, is_slight});
  };
  // A heap that recovers was not leaking. The last collection may free it just because a thread has died.
  const Stretch& full = exhausted_.all();
  const bool ends_full = full && run.until.at - full.until.at <= run.length() / 10;
  const std::optional<Duration> full_since =
      ends_full ? std::optional(exhaustion(run).from.at) : std::nullopt;
  std::optional<Growth> growth = find_growth(trend_, heap, full_since);
  // In a roomy heap, growth is large beside the live data long before it is beside the heap.
  const Bytes roomy =
      trend_.readings().empty() ? heap : std::max(trend_.readings().back().used * 2, mebibytes(256));
  if (!growth && roomy < heap && run.length() > longer_than_any_cycle)
    growth = find_growth(trend_, roomy, {});
  if (growth) {
    const bool is_far_from_full = (growth->after < heap / 4 || growth->after - growth->before < heap / 12) &&
                                  growth->until.at - growth->from.at < longer_than_any_cycle;
    const bool follows_load = growth->follows_load && growth->after < scaled(heap, 0.7) && !ends_full;
    const bool is_timed = static_cast<bool>(growth->from.moment);
    add(follows_load       ? "load"
        : is_far_from_full ? "early"
        : is_timed         ? ""
                           : "untimed",
        *growth, is_far_from_full || follows_load);
  } else if (const std::optional<Growth> unexamined = find_unexamined_growth(trend_, heap);
             unexamined && !full) {
    add("unexamined", *unexamined, true);
  }
}

// What is promoted and stays is growth. It was premature if it kept collections of old busy, and died.
void HeapWatch::conclude_on_promotion(Points& points) const {
  const Stretch& stretch = promoted_.worst();
  const std::vector<Reading>& readings = trend_.readings();
  if (!stretch || stretch.part < as_double(jvm_.heap()) / 4) return;
  const auto first = std::ranges::lower_bound(readings, stretch.from.at, {},
                                              [](const Reading& each) { return each.mark.at; });
  if (first == readings.end()) return;
  std::int64_t floors = 0;
  Bytes left;
  for (auto each = first;
       each != readings.end() && (each - (each == first ? 0 : 1))->mark.at <= stretch.until.at; ++each) {
    floors += each->floors;
    if (each->floors > 0) left = each->used;
  }
  const bool has_died = as_double(left - first->used) < stretch.part / 2 && as_double(left) < stretch.part;
  if (floors < 2 || !has_died) return;
  points.push_back({Problem::premature_promotion, "", stretch,
                    Quantities{Share{stretch.share()}, whole_bytes(stretch.part), left}});
}

Stretch HeapWatch::conclude(Points& points, const Stretch& run) const {
  conclude_on_growth(points, run);
  if (never_freed_) points.push_back(*never_freed_);
  const Stretch exhausted = exhaustion(run);
  if (exhausted) {
    // Serial prints its sizes before it grows the heap, which a young JVM is still doing.
    const bool may_grow = exhausted.count == 1 && !jvm_.max_heap && exhausted.from.moment.uptime &&
                          exhausted.from.at < std::chrono::minutes{1};
    points.push_back({Problem::heap_exhausted, "", exhausted,
                      Quantities{exhausted.count, left_when_exhausted_, jvm_.heap()}, may_grow});
  } else if (const Stretch refused = refused_.worst(run.length())) {
    points.push_back({Problem::heap_exhausted, "request", refused, Quantities{refused.count, jvm_.heap()}});
  }
  Stretch filling = exhausted;
  // It began when the heap was last half empty.
  const auto is_half_empty = [&](const Reading& each) {
    return each.mark.at < filling.from.at && each.used < jvm_.heap() / 2;
  };
  const std::vector<Reading>& readings = trend_.readings();
  if (const auto began = std::find_if(readings.rbegin(), readings.rend(), is_half_empty);
      filling && began != readings.rend())
    filling.from = began->mark;
  if (const Point* const leak = find_point(points, Problem::leak)) filling.extend(leak->stretch);
  if (!filling.accounts_for(promoted_.worst())) conclude_on_promotion(points);
  return filling;
}

}  // namespace gcsmith
