#include "sim/workload/distribution.h"

#include "sim/special_functions.h"

namespace gcsmith {

double Distribution::moment(int power) const {
  const double n = power;
  const double scale = std::pow(scale_, n);
  switch (kind_) {
    case Kind::uniform:
      return is_fixed() ? scale : (std::pow(shape_, n + 1) - scale * scale_) / ((n + 1) * (shape_ - scale_));
    case Kind::exponential: return scale * std::tgamma(1 + n);
    case Kind::lognormal: return scale * std::exp(n * n * shape_ * shape_ / 2);
    case Kind::weibull: return scale * std::tgamma(1 + n / shape_);
    case Kind::pareto: return shape_ > n ? scale * shape_ / (shape_ - n) : infinity;
    case Kind::forever: break;
  }
  return infinity;
}

double Distribution::quantile(double p) const {
  switch (kind_) {
    case Kind::uniform: return scale_ + p * (shape_ - scale_);
    case Kind::exponential: return -scale_ * std::log1p(-p);
    case Kind::lognormal: return scale_ * std::exp(shape_ * normal_quantile(p));
    case Kind::weibull: return scale_ * std::pow(-std::log1p(-p), 1 / shape_);
    case Kind::pareto: return scale_ * std::pow(1 - p, -1 / shape_);
    case Kind::forever: break;
  }
  return infinity;
}

double Distribution::survival(double value) const {
  if (value <= 0) return 1;
  switch (kind_) {
    case Kind::uniform:
      if (value >= shape_) return 0;
      return value <= scale_ ? 1 : (shape_ - value) / (shape_ - scale_);
    case Kind::exponential: return std::exp(-value * shape_);
    case Kind::lognormal: return normal_tail(std::log(value / scale_) / shape_);
    case Kind::weibull: return std::exp(-std::pow(value / scale_, shape_));
    case Kind::pareto: return value <= scale_ ? 1 : std::pow(value / scale_, -shape_);
    case Kind::forever: break;
  }
  return 1;
}

double Distribution::long_tailed_integral(double value) const {
  if (kind_ == Kind::lognormal) {
    const double mean = scale_ * std::exp(shape_ * shape_ / 2);
    if (value <= 0) return -mean;
    const double z = std::log(value / scale_) / shape_;
    return value * normal_tail(z) - mean * normal_tail(z - shape_);
  }
  if (kind_ == Kind::weibull) return -moment(1) * gamma_tail(1 / shape_, std::pow(value / scale_, shape_));
  if (kind_ == Kind::forever || value <= scale_) return value;
  const double log_ratio = std::log(value / scale_);
  return scale_ * (1 + (shape_ == 1 ? log_ratio : std::expm1((1 - shape_) * log_ratio) / (1 - shape_)));
}

}  // namespace gcsmith
