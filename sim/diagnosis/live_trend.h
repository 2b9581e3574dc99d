#pragma once

// How much stays alive over a run. What a collection leaves is only an upper bound: it takes a collection of
// old to tell garbage from live data. The lowest reading after one of those is called a floor.

#include <optional>
#include <vector>

#include "sim/diagnosis/stretch.h"

namespace gcsmith {

class LiveTrend {
 public:
  struct Reading {
    Mark mark;
    Bytes used;
    double allocated = 0;  // since the log began
    std::int64_t floors = 0;
  };

  void add(const Reading& reading);
  // The readings from then on show what is left.
  void note_old_collection(Duration at) { old_collected_at_ = at; }

  [[nodiscard]] const std::vector<Reading>& readings() const { return readings_; }
  // The readings up to the last floor, each without the garbage that the next floor showed it to hold.
  [[nodiscard]] std::vector<Reading> live_estimate() const;

 private:
  std::vector<Reading> readings_;  // thinned to the lowest of each span of time as the run goes on
  std::optional<Duration> old_collected_at_;
  std::optional<Bytes> floor_;
};

// The lowest reading in each of so many equal spans of time.
std::vector<LiveTrend::Reading> lowest_of_each(const std::vector<LiveTrend::Reading>& readings,
                                               std::int64_t spans);

}  // namespace gcsmith
