#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gcsmith {

// How lifetimes (in seconds) or sizes (in bytes) are spread.
class Distribution {
 public:
  static Distribution forever() { return {Kind::forever, infinity, infinity}; }
  static Distribution fixed(double value) { return uniform(value, value); }
  static Distribution uniform(double low, double high) { return {Kind::uniform, low, high}; }
  static Distribution exponential(double mean) { return {Kind::exponential, mean, 1 / mean}; }
  static Distribution lognormal(double median, double sigma) { return {Kind::lognormal, median, sigma}; }
  static Distribution weibull(double scale, double shape) { return {Kind::weibull, scale, shape}; }
  static Distribution pareto(double minimum, double shape) { return {Kind::pareto, minimum, shape}; }

  [[nodiscard]] bool is_forever() const { return kind_ == Kind::forever; }
  [[nodiscard]] bool is_fixed() const { return kind_ == Kind::uniform && scale_ == shape_; }
  [[nodiscard]] bool is_memoryless() const { return kind_ == Kind::exponential || is_forever(); }
  // Deaths are spread over a long time beside that to the first of them.
  [[nodiscard]] bool is_gradual() const { return is_memoryless() || narrow_ >= widest_narrow / 2; }
  [[nodiscard]] double maximum() const { return kind_ == Kind::uniform ? shape_ : infinity; }

  // The mean of the value raised to a power; infinite where the tail is too heavy.
  [[nodiscard]] double moment(int power) const;
  // The value that a share `p` of draws stays below.
  [[nodiscard]] double quantile(double p) const;
  // The share of draws above `value`.
  [[nodiscard]] double survival(double value) const;

  // Of objects whose ages are spread evenly over [youngest, oldest], the share that is still alive.
  [[nodiscard]] double alive(double youngest, double oldest) const {
    if (oldest <= 0) return 1;
    if (kind_ == Kind::exponential && youngest * shape_ > extinct) return 0;
    const double span = oldest - youngest;
    if (span <= oldest * narrow_) return survival(youngest + span / 2);
    const double unborn = std::max(0.0, -youngest);
    return (unborn + survival_integral(oldest) - survival_integral(youngest + unborn)) / span;
  }

 private:
  enum class Kind : std::uint8_t { forever, uniform, exponential, lognormal, weibull, pareto };
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  // Below this share of the age, a difference of integrals would be mostly rounding error.
  static constexpr double rounding_limit = 1e-6;
  static constexpr double widest_narrow = 1.0 / 16;
  // After this many mean lifetimes, not one object in 10^13 is left.
  static constexpr double extinct = 30;

  Distribution(Kind kind, double scale, double shape) : kind_(kind), scale_(scale), shape_(shape) {
    if (kind == Kind::lognormal) narrow_ = widest_narrow * std::min(shape, 1.0);
    if (kind == Kind::weibull || kind == Kind::pareto) narrow_ = widest_narrow / std::max(shape, 1.0);
  }

  // An antiderivative of survival(), for values from zero up.
  [[nodiscard]] double survival_integral(double value) const {
    if (kind_ == Kind::exponential) {
      const double lifetimes = value * shape_;
      return lifetimes > extinct ? 0 : -scale_ * std::exp(-lifetimes);
    }
    if (kind_ == Kind::uniform) {
      if (value >= shape_) return 0;
      const double left = shape_ - value;
      return value <= scale_ ? value - (scale_ + shape_) / 2 : -left * left / (2 * (shape_ - scale_));
    }
    return long_tailed_integral(value);
  }
  [[nodiscard]] double long_tailed_integral(double value) const;

  Kind kind_;
  double scale_;                    // uniform: the low end
  double shape_;                    // uniform: the high end; exponential: 1 / mean
  double narrow_ = rounding_limit;  // over this share of an age, survival is as good as a straight line
};

}  // namespace gcsmith
