#pragma once

#include <cstdint>
#include <vector>

#include "sim/heap_map.h"

namespace gcsmith {

// What one source allocated over an interval and is still alive, as of the last look. Times are in seconds.
struct Cohort {
  double born_from = 0, born_until = 0;
  double expected_alive = 1;  // the share of it that its lifetimes predicted at the last look
  double dies_at = 0;         // of a tracked object
  Bytes bytes;
  Bytes object_size;  // set where its objects are too large to be split up
  std::uint32_t source = 0;
  std::uint32_t epoch = 0;  // a `free` step ends its source's epoch
  std::uint32_t layer = 0;
  std::uint16_t age = 0;
  bool tracked = false;
};

// A stretch of the heap that fills from the bottom. What its cohorts do not account for is dead.
struct Space {
  [[nodiscard]] Bytes free() const { return capacity - used; }
  [[nodiscard]] Address end() const { return bottom + capacity.count; }
  [[nodiscard]] SpaceMap map() const { return {bottom, used, capacity}; }
  [[nodiscard]] bool crowded() const { return cohorts.size() + layer_starts.size() > crowd_limit; }

  // The cohort's bytes are already counted in `used`.
  void enrol(const Cohort& cohort) {
    cohorts.push_back(cohort);
    cohorts.back().layer = static_cast<std::uint32_t>(layer_starts.size());
  }
  void place(const Cohort& cohort) {
    used += cohort.bytes;
    enrol(cohort);
  }
  // What comes next lies above everything so far. Compaction needs to know where the dead bytes are.
  void begin_layer() {
    if (used > (layer_starts.empty() ? Bytes{} : layer_starts.back())) layer_starts.push_back(used);
  }
  void clear() {
    used = {};
    cohorts.clear();
    layer_starts.clear();
  }
  // The bytes in use that the operating system has yet to supply pages for.
  Bytes touch() {
    const Bytes fresh = std::max(Bytes{}, used - touched);
    touched += fresh;
    return fresh;
  }

  Address bottom = 0;
  Bytes capacity, used, touched;
  std::vector<Cohort> cohorts;
  std::vector<Bytes> layer_starts;  // of every layer but the first
  double last_collected = 0;
  std::size_t crowd_limit = 512;
};

}  // namespace gcsmith
