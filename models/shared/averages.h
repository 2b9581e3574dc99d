#pragma once

// The running statistics that HotSpot steers by. Source: gcUtil.cpp.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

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

// An average and a variance in which each new sample has that weight. Source: numberSeq.cpp.
class DecayingAverage {
 public:
  explicit DecayingAverage(double weight) : weight_(weight) {}

  void sample(double value) {
    const double change = count_++ == 0 ? 0 : value - average_;
    average_ = count_ == 1 ? value : average_ + weight_ * change;
    variance_ = (1 - weight_) * (variance_ + weight_ * change * change);
  }
  [[nodiscard]] double average() const { return average_; }
  [[nodiscard]] double deviation() const { return std::sqrt(variance_); }
  [[nodiscard]] double above(double deviations) const { return average_ + deviations * deviation(); }
  [[nodiscard]] std::int64_t count() const { return count_; }

 private:
  double weight_, average_ = 0, variance_ = 0;
  std::int64_t count_ = 0;
};

// The last so many samples.
class Window {
 public:
  explicit Window(std::size_t length) : samples_(std::max<std::size_t>(length, 1)) {}

  void sample(double value) {
    double& slot = samples_[next_];
    if (count_ < static_cast<double>(samples_.size())) {
      ++count_;
    } else {
      sum_ -= slot;
      squares_ -= slot * slot;
      moment_ -= sum_;
    }
    slot = value;
    sum_ += value;
    squares_ += value * value;
    moment_ += (count_ - 1) * value;
    if (++next_ == samples_.size()) recount();
  }
  [[nodiscard]] double sum() const { return std::max(sum_, 0.0); }
  [[nodiscard]] double average() const { return count_ > 0 ? sum() / count_ : 0; }
  [[nodiscard]] double deviation() const {
    return count_ > 1 ? std::sqrt(std::max(squares_ / count_ - average() * average(), 0.0)) : 0;
  }
  // Where a least-squares line puts the next sample.
  [[nodiscard]] double next() const {
    if (count_ < 2) return average();
    const double slope = (moment_ - (count_ - 1) / 2 * sum_) * 12 / (count_ * (count_ * count_ - 1));
    return average() + slope * (count_ + 1) / 2;
  }

 private:
  // Keeps rounding errors from piling up.
  void recount() {
    sum_ = squares_ = moment_ = 0;
    for (next_ = 0; next_ < samples_.size(); ++next_) {
      sum_ += samples_[next_];
      squares_ += samples_[next_] * samples_[next_];
      moment_ += static_cast<double>(next_) * samples_[next_];
    }
    next_ = 0;
  }

  std::vector<double> samples_;
  std::size_t next_ = 0;
  double count_ = 0, sum_ = 0, squares_ = 0, moment_ = 0;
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
