#include "models/shared/free_list.h"

#include <algorithm>
#include <cmath>

namespace gcsmith {
namespace {

// The expected longest of so many pieces, where a length is cut at random.
Bytes longest_piece(Bytes length, double pieces) { return scaled(length, (1 + std::log(pieces)) / pieces); }

}  // namespace

FreeList::Large FreeList::large_in(const Space& space, const Population& population) {
  Large found;
  for (const Cohort& cohort : space.cohorts) {
    const Bytes object = std::min(size_of_object(cohort, population), cohort.bytes);
    if (is_large(object)) found = {found.bytes + cohort.bytes, found.count + ratio(cohort.bytes, object)};
  }
  return found;
}

Bytes FreeList::holes(const Space& space) const {
  return std::clamp(most_small_ - (space.used - large_.bytes), Bytes{}, space.free());
}

// A hole lies wherever a dead object follows a live one.
double FreeList::hole_count(Bytes holes) const {
  const double dead = as_double(holes) / small_size_;
  return 1 + small_survivors_ * dead / (small_survivors_ + dead + 1);
}

Bytes FreeList::largest_hole(const Space& space) const {
  return longest_piece(holes(space), hole_count(holes(space)));
}

Bytes FreeList::largest_in_pool(const Space& space) const {
  const Bytes pool = space.free() - holes(space);
  return std::clamp(space.capacity - most_used_, longest_piece(pool, large_.count + 1), pool);
}

Bytes FreeList::room_for(const Space& space, Bytes object) const {
  if (object <= largest_hole(space)) return space.free();
  return object <= largest_in_pool(space) ? space.free() - holes(space) : Bytes{};
}

FreeChunks FreeList::chunks(const Space& space) const {
  // The JVM keeps chunks up to this size in lists by size, and larger ones in a tree.
  constexpr Bytes largest_listed = kibibytes(2);
  const Bytes in_holes = holes(space);
  const Bytes pool = space.free() - in_holes;
  FreeChunks chunks{.large = {pool, pool, pool ? 1 : 0}};
  if (const Bytes largest = largest_in_pool(space); largest < pool) {
    chunks.large = {
        pool, largest,
        std::max<std::int64_t>(std::llround(large_.count / 2), pool / std::max(largest, heap_word)) + 1};
  }
  if (!in_holes) return chunks;
  // Lengths are spread exponentially.
  const double count = hole_count(in_holes);
  const double limit = ratio(largest_listed, in_holes) * count;
  const auto long_ones = static_cast<std::int64_t>(count * std::exp(-limit));
  const Bytes in_tree =
      long_ones > 0 ? align_down(scaled(in_holes, (1 + limit) * std::exp(-limit)), heap_word) : Bytes{};
  chunks.large = {pool + in_tree, std::max(chunks.large.largest, std::min(largest_hole(space), in_tree)),
                  chunks.large.count + long_ones};
  chunks.small = {in_holes - in_tree, std::min(largest_listed, in_holes - in_tree),
                  std::llround(count) - long_ones};
  return chunks;
}

void FreeList::take(const Space& space, Bytes object, Bytes bytes) {
  if (!is_large(object)) return;
  most_small_ = std::max(most_small_, space.used - large_.bytes);
  if (object <= largest_hole(space)) most_small_ -= std::min(bytes, holes(space));
  large_ = {large_.bytes + bytes, large_.count + ratio(bytes, object)};
  most_used_ = std::max(most_used_, most_small_ + large_.bytes);
}

void FreeList::sweep(Space& space, Bytes dead, Large large_dead) {
  most_small_ = std::max(most_small_, space.used - large_.bytes);
  most_used_ = std::max(most_used_, most_small_ + large_.bytes);
  large_ = {std::max(large_.bytes - large_dead.bytes, Bytes{}),
            std::max(large_.count - large_dead.count, 0.0)};
  space.used -= dead;
  // What comes next goes into the gaps, so the order of addresses is no longer that of arrival.
  space.layer_starts.clear();
  for (Cohort& cohort : space.cohorts) cohort.layer = 0;
}

void FreeList::note_small_survivors(Bytes bytes, double count) {
  small_survivors_ = std::max(count, 0.0);
  if (count >= 1) small_size_ = std::max(as_double(bytes) / count, as_double(heap_word));
}

void FreeList::note_compaction(const Space& space, const Population& population) {
  large_ = large_in(space, population);
  most_small_ = space.used - large_.bytes;
  most_used_ = space.used;
}

}  // namespace gcsmith
