#include "sim/workload/rate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gcsmith {

using namespace std::chrono_literals;

Rate::Stretch Rate::at(Duration elapsed, Duration span, Duration time_of_day) const {
  constexpr std::int64_t ramp_steps = 1000;
  constexpr Duration daily_step = 1min;
  span = std::max<Duration>(span, 1ms);
  switch (shape) {
    case Shape::steady: break;
    case Shape::total: return {low / seconds(span)};
    case Shape::ramp: {
      const Duration step = std::max<Duration>(span / ramp_steps, 1ms);
      const double progress = std::min(1.0, seconds(elapsed + step / 2) / seconds(span));
      return {low + (high - low) * progress, step};
    }
    case Shape::burst: {
      const Duration left = period - elapsed % period;
      return left <= length ? Stretch{high, left} : Stretch{low, left - length};
    }
    case Shape::daily: {
      const double angle = 2 * std::numbers::pi * seconds(time_of_day - peak) / seconds(24h);
      return {low + (high - low) * (1 + std::cos(angle)) / 2, daily_step};
    }
  }
  return {low};
}

Rate Rate::times(double factor) const {
  Rate result = *this;
  result.low *= factor;
  result.high *= factor;
  return result;
}

double Traffic::deviation_in(std::int64_t second) {
  // Seconds between the random values of each time scale; no two share a rhythm.
  constexpr std::array<std::int64_t, 6> spacings{1, 7, 43, 271, 1709, 10771};
  // Six scales, each with two thirds of unit variance once it is interpolated, add up to four.
  constexpr double to_unit_variance = 0.5;
  const Quantiles& normal = Quantiles::normal();
  double sum = 0;
#pragma GCC unroll 6
  for (std::size_t scale = 0; scale < spacings.size(); ++scale) {
    const std::int64_t spacing = spacings[scale];
    const auto knot = [&](std::int64_t index) {
      return normal.at(scramble(key_ + scramble(static_cast<std::uint64_t>(index << 16 | spacing))));
    };
    const double between = static_cast<double>(second % spacing) / static_cast<double>(spacing);
    Span& span = spans_[scale];
    if (const std::int64_t index = second / spacing; index != span.index) {
      span = {index, index > 0 && index == span.index + 1 ? span.last : knot(index), knot(index + 1)};
    }
    sum += span.first * (1 - between) + span.last * between;
  }
  return sum * to_unit_variance;
}

double Traffic::factor(Duration now, double noise) {
  if (const std::int64_t second = now / step; second != second_) {
    second_ = second;
    deviation_ = deviation_in(second);
    noise_ = 0;
  }
  if (noise != noise_) {
    noise_ = noise;
    factor_ = std::exp(noise * deviation_ - noise * noise / 2);
  }
  return factor_;
}

}  // namespace gcsmith
