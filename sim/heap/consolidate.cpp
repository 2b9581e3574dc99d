#include "sim/heap/consolidate.h"

#include <algorithm>
#include <tuple>

namespace gcsmith {
namespace {

constexpr std::int64_t layers_kept = 48;
// Merging assumes an even spread of births, which holds well enough over a small part of an age or a
// lifetime.
constexpr double share_of_age = 1.0 / 8;
constexpr double share_of_longest_life = 1.0 / 32;
// So many large objects no longer differ from a statistical cohort.
constexpr std::ptrdiff_t most_tracked = 4096;

void coarsen_layers(Space& space) {
  const Bytes thinnest = space.used / layers_kept;
  std::vector<std::uint32_t> new_layer{0};
  std::vector<Bytes> starts;
  for (const Bytes start : space.layer_starts) {
    if (start - (starts.empty() ? Bytes{} : starts.back()) >= thinnest) starts.push_back(start);
    new_layer.push_back(static_cast<std::uint32_t>(starts.size()));
  }
  for (Cohort& cohort : space.cohorts) cohort.layer = new_layer[cohort.layer];
  space.layer_starts = std::move(starts);
}

auto kind_of(const Cohort& cohort) {
  return std::tie(cohort.layer, cohort.source, cohort.age, cohort.tracked, cohort.object_size);
}

bool can_merge(const Cohort& older, const Cohort& younger, const Objects& objects, double now) {
  if (younger.tracked || kind_of(older) != kind_of(younger)) return false;
  // Packing splits a cohort among spaces, and a full heap does so at every collection.
  if (older.born_from == younger.born_from && older.born_until == younger.born_until) return true;
  const Distribution& lifetime = objects.lifetime;
  if (lifetime.is_forever() || (lifetime.is_memoryless() && younger.born_until <= now)) return true;
  const double span = younger.born_until - older.born_from;
  const double distance = std::abs(now - younger.born_until);
  return span <= std::min(distance * share_of_age, lifetime.maximum() * share_of_longest_life);
}

}  // namespace

void consolidate(Space& space, Population& population, const Horizon& horizon) {
  Census unused;
  population.trace(space, horizon, unused);
  coarsen_layers(space);
  const bool too_many_tracked = std::ranges::count_if(space.cohorts, &Cohort::tracked) > most_tracked;
  std::ranges::stable_sort(space.cohorts, [](const Cohort& a, const Cohort& b) {
    return std::tie(a.layer, a.source, a.age, a.born_from, a.born_until) <
           std::tie(b.layer, b.source, b.age, b.born_from, b.born_until);
  });

  std::size_t kept = 0;
  for (Cohort cohort : space.cohorts) {
    const Objects& objects = population.source(cohort.source).objects;
    const double now = horizon.by_reference[index_of(objects.reference)];
    if (cohort.tracked && too_many_tracked) {
      cohort.tracked = false;
      cohort.object_size = {};
      cohort.expected_alive = objects.lifetime.survival(now - cohort.born_from);
    }
    if (kept == 0 || !can_merge(space.cohorts[kept - 1], cohort, objects, now)) {
      space.cohorts[kept++] = cohort;
      continue;
    }
    Cohort& merged = space.cohorts[kept - 1];
    merged.born_until = std::max(merged.born_until, cohort.born_until);
    merged.bytes += cohort.bytes;
    merged.expected_alive = objects.lifetime.alive(now - merged.born_until, now - merged.born_from);
  }
  space.cohorts.resize(kept);
  space.crowd_limit = std::max(Space{}.crowd_limit, 2 * (kept + space.layer_starts.size()));
}

}  // namespace gcsmith
