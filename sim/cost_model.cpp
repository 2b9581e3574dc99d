#include "sim/cost_model.h"

#include <algorithm>

namespace gcsmith {
namespace {

// Nanoseconds, as measured on real JVMs; docs/fidelity.md has the method.
constexpr double fresh_page_byte = 0.2;
constexpr double clean_card_byte = 0.0004;
constexpr double dirty_card = 300;
constexpr double reference = reference_prices[1];
constexpr double finalizer = reference_prices[2];
// A scavenge finds the caches swept by allocation; a full collection has them to itself.
constexpr Bytes cache_of_a_scavenge = mebibytes(8);
constexpr Bytes cache_of_a_full_collection = mebibytes(56);
constexpr double starting_a_worker = 12'000;
// Assumed: a swap device that serves 40 MB/s of scattered pages.
constexpr double swapped_byte = 25;
constexpr double kernel_share_of_swapping = 0.08;

// Each further worker loses this much to stealing work and sharing memory.
constexpr double contention = 0.08;
constexpr double spinning_share = 0.9;

constexpr double spell_memory = 0.85;
constexpr std::int64_t one_unlucky_pause_in = 40;

double uncached_share(Bytes live, bool is_scavenge) {
  if (is_scavenge) return ratio(live, live + cache_of_a_scavenge);
  const double overflow = ratio(live, cache_of_a_full_collection);
  return overflow * overflow / (1 + overflow * overflow);
}

}  // namespace

double dirty_cards(double writes, Bytes old_used) {
  if (writes == 0 || !old_used) return 0;
  const double cards = ratio(old_used, heap_card);
  return -cards * std::expm1(-writes / cards);
}

CostModel::CostModel(std::uint64_t seed, std::int64_t cpus, bool pre_touched)
    : random_(seed, Purpose::pauses),
      narrow_(Quantiles::lognormal(0.16)),
      wide_(Quantiles::lognormal(0.5)),
      cpus_(static_cast<double>(cpus)),
      pre_touched_(pre_touched) {}

void CostModel::set_conditions(const Conditions& conditions) {
  conditions_ = conditions;
  slowness_ = 1 / conditions.cpu_speed;
  stretch_ = slowness_ / conditions.cpu_share;
}

void CostModel::begin_pause() {
  spell_ = spell_memory * spell_ + (1 - spell_memory) * random_.from(wide_);
  luck_ = spell_ * slowness_;
  if (random_.below(one_unlucky_pause_in) == 0) luck_ *= 1 + random_.from(wide_) * random_.from(wide_);
}

Duration CostModel::time_to_safepoint(Duration typical) {
  return about(typical + conditions_.time_to_safepoint);
}

Duration CostModel::time_for_references(const ReferenceCounts& met, Count workers) const {
  double time = 0;
  for (std::size_t kind = 0; kind < met.size(); ++kind)
    time += reference_prices.at(kind) * static_cast<double>(met.at(kind));
  const double threads = workers ? std::clamp(static_cast<double>(*workers), 1.0, cpus_) : cpus_;
  return from_nanoseconds(time * luck_ / (shares_references_ ? threads : 1));
}

Cost CostModel::of(const Prices& prices, const Work& work, std::int64_t workers) {
  return with_noise(prices, work, workers, luck_ * random_.from(narrow_));
}

Cost CostModel::beside(const Prices& prices, const Work& work, std::int64_t workers) {
  return with_noise(prices, work, workers, slowness_ * std::sqrt(std::sqrt(spell_) * random_.from(narrow_)));
}

Cost CostModel::with_noise(const Prices& prices, const Work& work, std::int64_t workers, double noise) {
  double shared = prices.live_byte * as_double(work.live.bytes) + prices.live_object * work.live.objects +
                  prices.moved_byte * as_double(work.moved) + prices.dead_byte * as_double(work.dead) +
                  prices.dead_object * work.live.dead_objects + prices.strewn_object * work.live.strewn;
  shared += prices.cold_object * work.live.scattered *
            uncached_share(work.live.bytes, prices.traces && prices.copies);
  double fixed = prices.fixed;
  if (prices.traces) {
    (shares_references_ ? shared : fixed) +=
        reference * work.live.references + finalizer * work.live.finalizers;
    shared += dirty_card * work.dirty_cards + clean_card_byte * as_double(work.old_used);
  }
  double system = prices.copies && !pre_touched_
                      ? (fresh_page_byte + prices.fresh_byte) * as_double(work.fresh) * noise
                      : 0;
  double user = (fixed + shared) * noise;
  double real = user + system;
  if (prices.parallel && workers > 1) {
    const double threads = std::min(static_cast<double>(workers), cpus_);
    const double together = (shared * noise + system) * ((1 + contention * (threads - 1)) / threads);
    const double alone = (fixed + starting_a_worker * static_cast<double>(workers)) * noise;
    real = alone + together;
    user = alone + std::max(0.0, together * (1 + spinning_share * (threads - 1)) - system);
  }
  if (conditions_.cpu_share < 1) real *= 1 + (1 / conditions_.cpu_share - 1) * random_.from(wide_);
  if (conditions_.swapped > 0 && prices.traces) {
    const double waiting =
        swapped_byte * conditions_.swapped * as_double(work.live.bytes) * random_.from(wide_);
    real += waiting;
    system += waiting * kernel_share_of_swapping;
  }
  return {from_nanoseconds(real), from_nanoseconds(user), from_nanoseconds(system)};
}

}  // namespace gcsmith
