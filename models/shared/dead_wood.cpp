#include "models/shared/dead_wood.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gcsmith {
namespace {

constexpr Bytes region = kibibytes(512);

Bytes extent(const Layer& layer) { return layer.live + layer.dead; }

// The part of a layer that holds this many of its dead bytes.
Bytes part_holding(const Layer& layer, Bytes dead) { return scaled(extent(layer), ratio(dead, layer.dead)); }

Bytes prefix_holding(std::span<const Layer> layers, Bytes dead) {
  Bytes prefix;
  for (const Layer& layer : layers) {
    if (layer.dead > dead) return prefix + part_holding(layer, dead);
    dead -= layer.dead;
    prefix += extent(layer);
  }
  return prefix;
}

double bell_curve(double density) {
  constexpr double mean = 0.5;
  constexpr double deviation = 0.8;
  const double z = (density - mean) / deviation;
  return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / (std::numbers::sqrt2 * deviation);
}

}  // namespace

Bytes prefix_by_dead_runs(std::span<const Layer> layers, Bytes allowance) {
  Bytes prefix;
  Bytes run;
  for (const Layer& layer : layers) {
    if (!layer.live) {
      run += layer.dead;
      continue;
    }
    if (run > allowance) break;
    allowance -= run;
    prefix += run;
    run = {};
    if (layer.dead > allowance) return prefix + part_holding(layer, allowance);
    allowance -= layer.dead;
    prefix += extent(layer);
  }
  return prefix;
}

Bytes prefix_by_regions(std::span<const Layer> layers, Bytes allowance) {
  return align_down(prefix_holding(layers, allowance), region);
}

Bytes prefix_by_best_yield(std::span<const Layer> layers, Bytes capacity, double least_dead_share) {
  constexpr double cost_of_moving = 1.25;
  Layer all;
  for (const Layer& layer : layers) all = {all.live + layer.live, all.dead + layer.dead};
  const double dead_share = bell_curve(ratio(all.live, capacity)) - bell_curve(1) + least_dead_share;
  const Bytes limit = prefix_holding(layers, scaled(capacity, std::max(dead_share, 0.0)));

  const auto gain = [&](const Layer& kept) { return as_double(all.dead - kept.dead); };
  const auto work = [&](const Layer& kept) {
    return 1 + as_double(kept.live) + cost_of_moving * as_double(all.live - kept.live);
  };
  Layer kept;
  Layer best;
  for (Layer layer : layers) {
    const Bytes room = limit - extent(kept);
    const bool is_last = extent(layer) >= room;
    if (is_last && room)
      layer = {scaled(layer.live, ratio(room, extent(layer))),
               scaled(layer.dead, ratio(room, extent(layer)))};
    if (room) kept = {kept.live + layer.live, kept.dead + layer.dead};
    if (gain(kept) * work(best) >= gain(best) * work(kept)) best = kept;
    if (is_last) break;
  }
  return align_down(extent(best), region);
}

}  // namespace gcsmith
