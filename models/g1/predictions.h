#pragma once

// What G1 expects of the next pause, from those before it. Times are in milliseconds.
// Source: g1Analytics.cpp, g1Predictions.hpp, g1SurvRateGroup.cpp.

#include <array>
#include <cmath>

#include "models/g1/evacuator.h"
#include "models/shared/averages.h"

namespace gcsmith::g1 {

inline double milliseconds(Duration time) { return static_cast<double>(time.count()) * 1e-6; }

// A decaying average, which is padded by its deviation and more so while it has few samples.
class Forecast {
 public:
  void sample(double value) {
    samples_.sample(value);
    last_ = value;
  }
  [[nodiscard]] double predict(double confidence) const {
    constexpr std::int64_t enough = 5;
    const double doubt =
        count() < enough ? samples_.average() * static_cast<double>(enough - count()) / 2 : 0;
    return samples_.average() + confidence * std::max(samples_.deviation(), doubt);
  }
  [[nodiscard]] std::int64_t count() const { return samples_.count(); }
  [[nodiscard]] double last() const { return last_; }

 private:
  DecayingAverage samples_{0.3};
  double last_ = 0;
};

// What survives of the newest eden regions. The JVM has a forecast for each age; here ages share one in
// bands that double in width, so that a pause costs the same in any size of eden.
class SurvivalForecast {
 public:
  SurvivalForecast(double confidence, bool inherits);

  void sample(const EdenSurvival& survival, std::int64_t regions);
  // In regions.
  [[nodiscard]] double of_newest(std::int64_t regions) const;

 private:
  static constexpr std::size_t most_bands = 24;
  struct Band {
    Forecast forecast;
    double rate = 0, newer = 0;  // predicted for each region, and for all the bands before
  };
  void predict();

  double confidence_;
  bool inherits_;  // a new age starts from the last sample of the one before
  std::array<Band, most_bands> bands_{};
  std::size_t known_ = 1;
  // Ages that no eden has had are taken to be like the oldest that one has.
  std::int64_t longest_ = 1;
  Forecast oldest_;
  double oldest_rate_;
};

struct PauseTimes {
  double total = 0, cards = 0, copying = 0, freeing_young = 0, freeing_old = 0;
};

class Predictions {
 public:
  Predictions(const JvmSetup& setup, double confidence);

  void sample(const Evacuated& done, const RegionMap& before, std::int64_t old_regions,
              const PauseTimes& times);
  void sample_allocation(double regions_per_millisecond) { allocation_.sample(regions_per_millisecond); }
  void forget_survivors();

  [[nodiscard]] double confidence() const { return confidence_; }
  [[nodiscard]] double base_time() const { return base_time_; }
  [[nodiscard]] double allocation_rate() const {
    return allocation_.count() > 3 ? allocation_.predict(confidence_) : 0;
  }
  // In regions.
  [[nodiscard]] double eden_copies(std::int64_t regions) const { return eden_.of_newest(regions); }
  [[nodiscard]] double survivor_copies(Bytes used) const {
    return std::min(survivors_.predict(confidence_), 1.0) * as_double(used) / region_;
  }
  [[nodiscard]] double young_time(std::int64_t regions, double copies) const {
    return static_cast<double>(regions) * per_young_region_ + copies * region_ * per_byte_;
  }
  [[nodiscard]] double old_time(Bytes live) const { return per_old_region_ + as_double(live) * per_byte_; }

 private:
  void predict();

  double confidence_, region_;
  SurvivalForecast eden_;
  Forecast survivors_, allocation_, constant_, cards_, byte_, young_region_, old_region_;
  double base_time_ = 0, per_byte_ = 0, per_young_region_ = 0, per_old_region_ = 0;
};

}  // namespace gcsmith::g1
