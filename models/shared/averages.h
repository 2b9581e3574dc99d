#pragma once

// The running statistics that HotSpot steers by. Source: gcUtil.cpp.

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gcsmith {

// A plain mean at first; then each sample has a fixed weight.
class WeightedAverage {
 public:
  explicit WeightedAverage(std::int64_t percent) : percent_(std::clamp<std::int64_t>(percent, 0, 100)) {}

  void sample(double value) {
    constexpr std::int64_t hundred = 100;
    if (++count_ <= hundred) weight_ = static_cast<double>(std::max(percent_, hundred / count_)) / hundred;
    average_ = blend(average_, value);
  }
  [[nodiscard]] double average() const { return average_; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] double blend(double average, double value) const {
    return average + weight_ * (value - average);
  }

 private:
  std::int64_t percent_, count_ = 0;
  double weight_ = 1, average_ = 0;
};

// An average plus some mean deviations, as a cautious estimate.
class PaddedAverage {
 public:
  enum class Zeros : std::uint8_t { count, leave_the_deviation };

  PaddedAverage(std::int64_t percent, double padding, Zeros zeros = Zeros::count)
      : mean_(percent), padding_(padding), zeros_(zeros) {}

  void sample(double value) {
    mean_.sample(value);
    if (value != 0 || zeros_ == Zeros::count)
      deviation_ = mean_.blend(deviation_, std::abs(value - mean_.average()));
  }
  [[nodiscard]] double average() const { return mean_.average(); }
  [[nodiscard]] double padded() const { return mean_.average() + padding_ * deviation_; }
  [[nodiscard]] std::int64_t count() const { return mean_.count(); }

 private:
  WeightedAverage mean_;
  double padding_, deviation_ = 0;
  Zeros zeros_;
};

// The direction of a least-squares line through all samples.
class Trend {
 public:
  void sample(double x, double y) {
    ++count_;
    sum_x_ += x;
    sum_y_ += y;
    sum_xx_ += x * x;
    sum_xy_ += x * y;
  }
  // Also true while x has not varied.
  [[nodiscard]] bool rises() const {
    return count_ * sum_xx_ - sum_x_ * sum_x_ <= 0 || count_ * sum_xy_ - sum_x_ * sum_y_ >= 0;
  }

 private:
  double count_ = 0, sum_x_ = 0, sum_y_ = 0, sum_xx_ = 0, sum_xy_ = 0;
};

}  // namespace gcsmith
