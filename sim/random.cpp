#include "sim/random.h"

#include <cmath>

#include "sim/special_functions.h"

namespace gcsmith {

const Quantiles& Quantiles::normal() {
  static const Quantiles table = [] {
    Quantiles made;
    const auto count = static_cast<double>(made.values_.size());
    for (std::size_t i = 0; i < made.values_.size(); ++i) {
      made.values_[i] = normal_quantile((static_cast<double>(i) + 0.5) / count);
    }
    return made;
  }();
  return table;
}

Quantiles Quantiles::lognormal(double sigma) {
  Quantiles made = normal();
  for (double& value : made.values_) value = std::exp(sigma * value - sigma * sigma / 2);
  return made;
}

}  // namespace gcsmith
