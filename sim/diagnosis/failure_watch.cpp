#include "sim/diagnosis/failure_watch.h"

#include <algorithm>

namespace gcsmith {
namespace {

Size free_share_of(Size used, Bytes capacity, double least) {
  return used && capacity - *used > scaled(capacity, least) ? Size{capacity - *used} : Size{};
}

// Small objects fit into any hole, so what is still free after the attempt was of no use to a large one. A
// few megabytes may also lie in the workers' buffers.
Size free_after_promotion(const Pause& pause) {
  const PerPool<PoolChange>& full = pause.last.pools;
  const PerPool<PoolChange>& young = pause.first.pools;
  const Bytes capacity = std::max(*full[Pool::old].after.capacity, *young[Pool::old].after.capacity);
  if (!capacity) return {};
  // The unified log gives only the whole heap at that moment.
  const Size used = full[Pool::old].before.used
                        ? full[Pool::old].before.used
                        : Size{*full[Pool::heap].before.used - *young[Pool::young].before.used};
  return free_share_of(used, capacity, std::clamp(ratio(mebibytes(16), capacity), 0.1, 0.2));
}

}  // namespace

Size FailureWatch::free_in_pieces(const Pause& pause) const {
  if (!is_forced_full(pause)) return {};
  const Collection& full = *pause.full();
  if (jvm_.collector == CollectorKind::cms && pause.first.promotion_failed)
    return free_after_promotion(pause);
  // Only a humongous object needs regions in a row.
  const PoolChange& heap = full.pools[Pool::heap];
  const bool is_for_an_object =
      jvm_.collector == CollectorKind::g1 && !last_failed_ &&
      (full.cause == Cause::allocation_failure || full.cause == Cause::g1_compaction ||
       full.cause == Cause::g1_humongous_allocation);
  return is_for_an_object ? free_share_of(heap.before.used, *heap.after.capacity, 0.3) : Size{};
}

bool FailureWatch::lost_the_race(const Pause& pause) const {
  using enum CollectorKind;
  if (jvm_.collector == g1) return pause.first.evacuation_failed || is_forced_full(pause);
  if (jvm_.collector == cms) return is_forced_full(pause) && pause.first.cause != Cause::unknown;
  // Shenandoah names no cause for a full collection, but has a trigger for those that were asked for.
  return pause.first.kind == CollectionKind::degenerated;
}

void FailureWatch::on(const Pause& pause) {
  const bool has_failed = pause.first.promotion_failed || pause.first.evacuation_failed;
  const bool was_taken_over = pause.last.takeover == Takeover::failure;
  if (const Size free = free_in_pieces(pause)) {
    fragmented_.add(pause.stretch());
    most_free_in_pieces_ = std::max(most_free_in_pieces_, *free);
  } else if (lost_the_race(pause) || (was_taken_over && !is_for_metadata(pause.first.cause)) ||
             (jvm_.collector == CollectorKind::cms && has_failed)) {
    overtaken_.add(pause.stretch());
  } else if (has_failed || was_taken_over) {
    without_room_.add(pause.stretch());
  }
  last_failed_ = has_failed || pause.full() != nullptr;
}

void FailureWatch::conclude(Points& points, const Stretch& run, const Stretch& filling) const {
  const Stretch fragmented = fragmented_.worst(run.length(), filling);
  add_timed_point(points, Problem::fragmentation, jvm_.collector == CollectorKind::g1 ? "regions" : "",
                  fragmented, false, {most_free_in_pieces_});
  add_timed_point(points, Problem::late_marking, "", overtaken_.worst(run.length(), filling));
  // For a collector that stops the world anyway, this is one of the usual ways to start a full collection.
  if (!filling) add_timed_point(points, Problem::late_marking, "room", without_room_.all(), true);

  const Stretch stalls = stalls_.worst(run.length());
  const Stretch pacing = pacing_.worst(run.length());
  add_timed_point(points, Problem::stalls, "", stalls, stalls.part < 0.01);
  add_timed_point(points, Problem::stalls, "pacing", pacing,
                  pacing.part < std::clamp(seconds(pacing.length()) / 100, 0.1, 1.0));
}

}  // namespace gcsmith
