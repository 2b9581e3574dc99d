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
double width_of(std::size_t band) { return static_cast<double>(first_age_in(band + 1) - first_age_in(band)); }

}  // namespace

SurvivalForecast::SurvivalForecast(double confidence, bool inherits)
    : confidence_(confidence), inherits_(inherits), oldest_rate_(first_survival) {
  bands_[0].forecast.sample(first_survival);
  bands_[0].rate = first_survival;
}

void SurvivalForecast::sample(const EdenSurvival& survival, std::int64_t regions) {
  const std::size_t filled = band_of(regions - 1) + 1;
  for (; known_ < filled; ++known_) {
    if (inherits_) bands_[known_].forecast.sample(bands_[known_ - 1].forecast.last());
  }
  std::array<double, most_bands> rates;  // NOLINT(*-member-init): those in use are filled
  std::fill_n(rates.begin(), filled, survival.lasting);
  for (const auto& [amount, scale] : survival.quick_and_slow) {
    if (amount <= 0 || scale <= 0) continue;
    // It falls by the same factor with each region of age, and all of it lies within this eden.
    constexpr double negligible = 1e-9;
    const double whole = scale * 20 < static_cast<double>(regions)
                             ? amount
                             : amount / -std::expm1(-static_cast<double>(regions) / scale);
    double left_at_start = 1;
    double left_at_end = std::exp(-1 / scale);
    for (std::size_t band = 0; band < filled && left_at_start > negligible; ++band) {
      rates[band] += whole * (left_at_start - left_at_end) / width_of(band);
      left_at_start = std::exchange(left_at_end, left_at_end * left_at_end);
    }
  }
  const double rate = rates[filled - 1];
  for (std::size_t band = 0; band < known_; ++band)
    bands_[band].forecast.sample(band < filled ? rates[band] : rate);
  if (regions > longest_) {
    const double before = std::exchange(oldest_, {}).last();
    if (inherits_) oldest_.sample(longest_ > 1 ? before : first_survival);
    longest_ = regions;
  }
  oldest_.sample(std::max(rate, survival.oldest));
  oldest_rate_ = std::min(oldest_.predict(confidence_), 1.0);
  predict();
}

void SurvivalForecast::predict() {
  double newer = 0;
  for (std::size_t index = 0; index < known_; ++index) {
    Band& band = bands_[index];
    band.rate = std::min(band.forecast.predict(confidence_), 1.0);
    band.newer = newer;
    newer += band.rate * width_of(index);
  }
}

double SurvivalForecast::of_newest(std::int64_t regions) const {
  const std::int64_t seen = std::min(regions, longest_);
  const std::size_t index = std::min(band_of(seen), known_ - 1);
  return bands_[index].newer + bands_[index].rate * static_cast<double>(seen - first_age_in(index)) +
         oldest_rate_ * static_cast<double>(regions - seen);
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
