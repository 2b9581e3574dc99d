#pragma once

// The allocation rate under ZGC, which frees memory while the application allocates, and in cycles that
// overlap.

#include <optional>

#include "sim/events.h"

namespace gcsmith {

// The collection of young or of old within a cycle.
bool is_of_one_generation(PhaseKind kind);

class ZgcAllocation {
 public:
  // What is known of one JVM's heap.
  struct Heap {
    Time sized_at, counted_at, major_began;
    Bytes used, used_when_counted;
  };

  // The heap was empty then.
  static void begin(Heap& heap, Duration time) { heap.counted_at = time; }
  // The JVM has exited with that much in use.
  void end(Heap& heap, Bytes used, Duration time);
  void add(Heap& heap, const ConcurrentWork& work, Duration time);

  [[nodiscard]] bool has_cycles() const { return has_cycles_; }
  // Bytes per second. A log that does not say what each cycle reclaimed shows allocation only between cycles,
  // and gives no rate if they take up most of the time.
  [[nodiscard]] std::optional<double> rate() const;

 private:
  void count(Heap& heap, Bytes used, Bytes reclaimed, Duration time);
  void estimate(Heap& heap, const ConcurrentWork& cycle, Duration time);

  double counted_bytes_ = 0, counted_time_ = 0;
  double estimated_bytes_ = 0, estimated_time_ = 0, time_between_cycles_ = 0, whole_time_ = 0;
  bool has_cycles_ = false;
};

}  // namespace gcsmith
