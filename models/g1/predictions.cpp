#include "models/g1/predictions.h"

#include <bit>

#include "models/g1/traits.h"

namespace gcsmith::g1 {
namespace {

constexpr double first_survival = 0.4;
constexpr double first_constant_time = 5;

// By the number of workers, from one to eight and more.
struct Seeds {
  double byte, young_region, old_region;
};
constexpr std::array<Seeds, 8> seeds{{{60e-6, 0.3, 1.0},
                                      {30e-6, 0.2, 0.7},
                                      {30e-6, 0.2, 0.7},
                                      {15e-6, 0.15, 0.5},
                                      {15e-6, 0.15, 0.5},
                                      {10e-6, 0.12, 0.42},
                                      {10e-6, 0.12, 0.42},
                                      {9e-6, 0.1, 0.3}}};

// Band 0 is the newest region; band n has the ages from 2^(n-1) up to 2^n.
std::size_t band_of(std::int64_t age) {
  return static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(age)));
}
std::int64_t first_age_in(std::size_t band) { return (std::int64_t{1} << band) / 2; }

}  // namespace

SurvivalForecast::SurvivalForecast(double confidence, bool inherits)
    : confidence_(confidence), inherits_(inherits) {
  bands_[0].forecast.sample(first_survival);
  bands_[0].rate = first_survival;
}

void SurvivalForecast::sample(const EdenSurvival& survival, std::int64_t regions) {
  const std::size_t filled = band_of(regions - 1) + 1;
  for (; known_ < filled; ++known_) {
    if (inherits_) bands_[known_].forecast.sample(bands_[known_ - 1].forecast.last());
  }
  // Above the lasting share, survival falls by the same factor with each region of age.
  const double scale = survival.recent_regions / std::max(1 - survival.lasting, 1e-9);
  double left_at_start = 1;
  double left_at_end = scale > 0 ? std::exp(-1 / scale) : 0;
  double rate = 0;
  for (std::size_t band = 0; band < known_; ++band) {
    if (band < filled) {
      const auto width = static_cast<double>(first_age_in(band + 1) - first_age_in(band));
      rate = survival.lasting + survival.recent_regions * (left_at_start - left_at_end) / width;
      constexpr double negligible = 1e-30;
      left_at_start = std::exchange(left_at_end, left_at_end > negligible ? left_at_end * left_at_end : 0);
    }
    bands_[band].forecast.sample(rate);
  }
  predict();
}

void SurvivalForecast::predict() {
  double newer = 0;
  for (std::size_t index = 0; index < known_; ++index) {
    Band& band = bands_[index];
    band.rate = std::min(band.forecast.predict(confidence_), 1.0);
    band.newer = newer;
    newer += band.rate * static_cast<double>(first_age_in(index + 1) - first_age_in(index));
  }
}

double SurvivalForecast::of_newest(std::int64_t regions) const {
  const std::size_t index = std::min(band_of(regions), known_ - 1);
  return bands_[index].newer + bands_[index].rate * static_cast<double>(regions - first_age_in(index));
}

Predictions::Predictions(const JvmSetup& setup, double confidence)
    : confidence_(confidence),
      region_(as_double(setup.g1.region)),
      eden_(confidence, forgets_seeds.has(setup.jdk)) {
  const Seeds& seed = seeds.at(std::min(static_cast<std::size_t>(setup.gc_threads), seeds.size()) - 1);
  if (!forgets_seeds.has(setup.jdk)) byte_.sample(seed.byte);
  constant_.sample(first_constant_time);
  young_region_.sample(seed.young_region);
  old_region_.sample(seed.old_region);
  forget_survivors();
  per_byte_ = seed.byte;
  predict();
}

void Predictions::forget_survivors() {
  survivors_ = {};
  survivors_.sample(first_survival);
}

void Predictions::sample(const Evacuated& done, const RegionMap& before, std::int64_t old_regions,
                         const PauseTimes& times) {
  if (before.eden > 0) eden_.sample(done.eden, before.eden);
  if (before.survivor > 0) survivors_.sample(ratio(done.from_survivors, before.size * before.survivor));
  if (done.failed) return;
  if (done.work.moved) byte_.sample(times.copying / as_double(done.work.moved));
  if (const std::int64_t young = before.eden + before.survivor; young > 0)
    young_region_.sample(times.freeing_young / static_cast<double>(young));
  if (old_regions > 0) old_region_.sample(times.freeing_old / static_cast<double>(old_regions));
  cards_.sample(times.cards);
  constant_.sample(times.total - times.cards - times.copying - times.freeing_young - times.freeing_old);
  predict();
}

void Predictions::predict() {
  base_time_ = constant_.predict(confidence_) + cards_.predict(confidence_);
  if (byte_.count() > 0) per_byte_ = byte_.predict(confidence_);
  per_young_region_ = young_region_.predict(confidence_);
  per_old_region_ = old_region_.predict(confidence_);
}

}  // namespace gcsmith::g1
