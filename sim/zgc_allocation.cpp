#include "sim/zgc_allocation.h"

#include <algorithm>

namespace gcsmith {

bool is_of_one_generation(PhaseKind kind) {
  return kind == PhaseKind::collect_generation || kind == PhaseKind::promote_all ||
         kind == PhaseKind::collect_roots;
}

// All that was allocated is still in the heap, or has been reclaimed.
void ZgcAllocation::count(Heap& heap, Bytes used, Bytes reclaimed, Duration time) {
  if (heap.counted_at && time >= *heap.counted_at) {
    counted_bytes_ += as_double(used - heap.used_when_counted + reclaimed);
    counted_time_ += seconds(time - *heap.counted_at);
  }
  heap.counted_at = time;
  heap.used_when_counted = used;
}

// The application is taken to go on during a cycle as it did just before.
void ZgcAllocation::estimate(Heap& heap, const ConcurrentWork& cycle, Duration time) {
  const PoolChange& sizes = cycle.pools[Pool::heap];
  const bool is_minor = cycle.tag.generation == Generation::young;
  // Where not even its start is shown, a cycle counts as brief if most of the heap had filled before it.
  const bool seems_brief = *sizes.before.used > heap.used * 2;
  const Time began = cycle.duration     ? Time{time - *cycle.duration}
                     : heap.major_began ? heap.major_began
                     : seems_brief      ? Time{time}
                                        : heap.sized_at;
  if (heap.sized_at && began && time >= *heap.sized_at) {
    const double gap = seconds(*began - *heap.sized_at);
    const double period = seconds(time - *heap.sized_at);
    // A major cycle that began in the gap has collected young there.
    const bool is_clear = !is_minor || !heap.major_began || *heap.major_began < *heap.sized_at;
    whole_time_ += period;
    if (is_clear && gap > period / 10 && *sizes.before.used >= heap.used) {
      estimated_bytes_ += as_double(*sizes.before.used - heap.used) * period / gap;
      estimated_time_ += period;
      time_between_cycles_ += gap;
    }
  }
  heap.sized_at = time;
  heap.used = *sizes.after.used;
}

void ZgcAllocation::end(Heap& heap, Bytes used, Duration time) {
  if (counted_time_ > 0 && used >= heap.used_when_counted) count(heap, used, {}, time);
}

void ZgcAllocation::add(Heap& heap, const ConcurrentWork& work, Duration time) {
  const bool is_cycle = work.kind == PhaseKind::cycle;
  if (is_cycle && !work.ends && work.tag.generation != Generation::young) heap.major_began = time;
  if (!work.pools[Pool::heap].after.used) return;
  if (work.reclaimed) count(heap, *work.pools[Pool::heap].after.used, *work.reclaimed, time);
  if (!is_cycle) return;
  has_cycles_ = true;
  estimate(heap, work, time);
}

std::optional<double> ZgcAllocation::rate() const {
  if (counted_time_ > 0) return std::max(counted_bytes_, 0.0) / counted_time_;
  if (estimated_time_ <= 0.9 * whole_time_ || time_between_cycles_ < whole_time_ / 2) return std::nullopt;
  return estimated_bytes_ / estimated_time_;
}

}  // namespace gcsmith
