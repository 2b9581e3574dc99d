#include "models/shared/packing.h"

#include <algorithm>

namespace gcsmith {

Bytes pack(std::vector<Cohort>& cohorts, Bytes room, Space& destination) {
  Bytes all;
  Bytes small;
  for (const Cohort& cohort : cohorts) {
    all += cohort.bytes;
    if (!cohort.object_size) small += cohort.bytes;
  }
  if (all <= room) {
    for (const Cohort& cohort : cohorts) destination.place(cohort);
    cohorts.clear();
    return all;
  }

  room = std::max(align_down(room, heap_word), Bytes{});
  Bytes left = room;
  const auto move = [&](Cohort& cohort, Bytes bytes) {
    if (!bytes) return;
    destination.enrol(cohort);
    destination.cohorts.back().bytes = bytes;
    destination.used += bytes;
    cohort.bytes -= bytes;
    left -= bytes;
  };
  // Small objects are met in between the large ones, and so take their share of the room from the start.
  const Bytes taken_by_small = scaled(small, ratio(room, all));
  for (Cohort& cohort : cohorts) {
    if (cohort.object_size && cohort.bytes <= left - taken_by_small) move(cohort, cohort.bytes);
  }
  for (Cohort& cohort : cohorts) {
    if (cohort.object_size) continue;
    const Bytes bytes = cohort.bytes;
    const Bytes share = bytes == small ? left : align_down(scaled(bytes, ratio(left, small)), heap_word);
    move(cohort, std::min({share, bytes, left}));
    small -= bytes;
  }
  std::erase_if(cohorts, [](const Cohort& cohort) { return !cohort.bytes; });
  return room - left;
}

}  // namespace gcsmith
