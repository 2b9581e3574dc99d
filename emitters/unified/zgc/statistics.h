#pragma once

// Gathers what ZGC's table of statistics shows, over the last ten seconds, minutes and hours and the whole
// run.

#include "emitters/unified/decorated_text.h"
#include "emitters/unified/zgc/statistic_rows.h"

namespace gcsmith {

class ZStatistics {
 public:
  explicit ZStatistics(const JvmSetup& setup);

  void add(const Stop& stop);
  void add(const ConcurrentWork& work);
  void add(const Stall& stall);
  void add(const zgc::Report& report);
  void count(unified::z::Series series, double amount) { in_this_second_[index_of(series)] += amount; }
  // It prints when ten have passed, or in later JDKs at the exit.
  void end_second(DecoratedText& log, const zgc::StatisticsDue& due);

 private:
  struct Sample {
    void add(const Sample& other) {
      *this = {count + other.count, sum + other.sum, std::max(most, other.most)};
    }

    double count = 0, sum = 0, most = 0;
  };

  // The last sixty samples.
  struct Ring {
    void push(const Sample& sample, std::size_t index);

    std::array<Sample, 60> samples{};
    Sample total;
  };

  struct History {
    Sample now, last, gathering, total;
    Ring minutes, hours;
  };

  void add(unified::z::Series series, bool of_old, double value) {
    series_[slot_of(series, of_old)].now.add({1, value, value});
  }
  void end_interval();
  void print(DecoratedText& log) const;

  struct Line {
    const unified::z::StatisticRow* row;
    std::string label;
    std::size_t slot;
  };

  bool is_at_exit_only_;
  std::vector<Line> lines_;
  std::vector<History> series_;
  std::array<double, index_of(unified::z::Series::relocation_stalls) + 1> in_this_second_{};
  Bytes allocated_;
  std::size_t seconds_ = 0, intervals_ = 0;
};

}  // namespace gcsmith
