#pragma once

// Whether what stays in the heap keeps growing. Only a collection of old tells garbage from live data.

#include <optional>
#include <vector>

#include "sim/events.h"

namespace gcsmith {

class HeapTrend {
 public:
  struct Point {
    Bytes used;
    Duration at{};
    std::int64_t line = 0;
  };
  struct Growth {
    Point from, to;
  };

  // What a collection left.
  void add(const Point& point, Size capacity);
  // Old has been collected, or will have been by the next few points.
  void note_old_collection();

  [[nodiscard]] std::optional<Growth> leak() const;
  // The least that the last collection of old left.
  [[nodiscard]] Size last_floor() const;
  [[nodiscard]] Bytes last_left() const { return last_.used; }
  [[nodiscard]] Bytes capacity() const { return capacity_; }

 private:
  // A series that is thinned to the lowest point of each span of time as it grows.
  class Lows {
   public:
    void add(const Point& point);
    [[nodiscard]] std::vector<Point> in_groups(std::size_t groups) const;

   private:
    std::vector<Point> points_;
  };

  Lows all_, floors_;
  std::optional<Point> floor_;
  Point last_;
  Bytes capacity_;
  bool awaits_floor_ = false;
  std::int64_t since_old_collection_ = 0;
};

}  // namespace gcsmith
