#pragma once

// Source: ageTable.cpp.

#include "sim/events.h"
#include "sim/heap/space.h"

namespace gcsmith {

inline decltype(Tenuring::ages) ages_in(const Space& survivors) {
  decltype(Tenuring::ages) ages{};
  for (const Cohort& cohort : survivors.cohorts) {
    Size& size = ages.at(std::max<std::size_t>(cohort.age, 1) - 1);
    size = *size + cohort.bytes;
  }
  return ages;
}

// The first age at which the survivors so far are more than the desired size.
inline std::int64_t tenuring_threshold(const Tenuring& table) {
  Bytes total;
  std::int64_t age = 1;
  for (const Size size : table.ages) {
    total += *size;
    if (total > *table.desired_survivor) break;
    ++age;
  }
  return std::min(age, *table.max_threshold);
}

}  // namespace gcsmith
