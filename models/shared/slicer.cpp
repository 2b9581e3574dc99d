#include "models/shared/slicer.h"

#include <algorithm>
#include <tuple>

namespace gcsmith {

void SliceTracer::look_again(Space& region, SliceCensus& last) {
  const Population& population = vm_.population;
  const auto is_held_weakly = [&](const Cohort& slice) {
    return population.source(slice.source).objects.reference != Reference::strong;
  };
  last = {.holds_until = Distribution::forever().maximum(), .releases = population.releases()};
  const bool has_references =
      population.has_references() && std::ranges::any_of(region.cohorts, is_held_weakly);
  if (has_references) {
    const Census before = total_;
    vm_.trace(region, clears_, total_);
    total_.bytes = before.bytes;
    total_.objects = before.objects;
    total_.scattered = before.scattered;
    last.holds_until = -1;
  }
  auto kept = region.cohorts.begin();
  for (const Cohort& slice : region.cohorts) {
    const Population::Source& source = population.source(slice.source);
    if (!has_references && (slice.dies_at <= now_ || slice.epoch != source.epoch)) continue;
    last.bytes += slice.bytes;
    last.objects += as_double(slice.bytes) * source.objects_per_byte;
    last.scattered += as_double(slice.bytes) * source.scatter_per_byte;
    last.holds_until = std::min(last.holds_until, slice.dies_at);
    *kept++ = slice;
  }
  region.cohorts.erase(kept, region.cohorts.end());
}

// Of the cohort's objects that are alive now, the share `rank` dies before the result.
double Slicer::draw_death(const Cohort& cohort, const Distribution& lifetime, double now, double rank) {
  if (lifetime.is_memoryless() && cohort.born_until <= now) return now + lifetime.quantile(rank);
  // The later an object was born, the likelier it is to be among the living.
  constexpr int most_tries = 8;
  const double likeliest = lifetime.survival(std::max(now - cohort.born_until, 0.0));
  double earliest = std::max(cohort.born_from, now - lifetime.maximum());
  double born = cohort.born_until;
  double alive = likeliest;
  for (int tries = 0; tries < most_tries && earliest < cohort.born_until; ++tries) {
    const double birth = earliest + (cohort.born_until - earliest) * random_.uniform();
    const double chance = lifetime.survival(std::max(now - birth, 0.0));
    if (chance > likeliest * random_.uniform()) {
      born = birth;
      alive = chance;
      break;
    }
    if (chance < likeliest / 64) earliest = birth;
  }
  constexpr double last_rank = 1 - 1e-12;
  return born + lifetime.quantile(std::min(1 - alive * (1 - rank), last_rank));
}

void Slicer::cut(const std::vector<Cohort>& cohorts, Bytes size, const Horizon& horizon,
                 std::vector<Cohort>& slices) {
  for (Cohort slice : cohorts) {
    const Objects& objects = vm_.population.source(slice.source).objects;
    slice.object_size = {};
    if (slice.tracked || objects.lifetime.is_forever()) {
      if (!slice.tracked) slice.dies_at = objects.lifetime.maximum();
      slice.tracked = true;
      slices.push_back(slice);
      continue;
    }
    const double now = horizon.by_reference[index_of(objects.reference)];
    const std::int64_t count = slice.bytes > size ? (slice.bytes + size / 2) / size : 1;
    const Bytes each = align_down(slice.bytes / count, heap_word);
    const double step = 1 / static_cast<double>(count);
    slice.tracked = true;
    slice.bytes -= each * (count - 1);
    for (std::int64_t index = 0; index < count; ++index) {
      slice.dies_at =
          draw_death(slice, objects.lifetime, now, (static_cast<double>(index) + random_.uniform()) * step);
      slices.push_back(slice);
      slice.bytes = each;
    }
  }
}

void Slicer::merge(Space& region) {
  constexpr std::size_t few = 32;
  std::vector<Cohort>& slices = region.cohorts;
  if (slices.size() <= std::max(few, region.crowd_limit)) return;
  std::ranges::sort(slices, [](const Cohort& a, const Cohort& b) {
    return std::tie(a.source, a.epoch, a.dies_at, a.bytes) < std::tie(b.source, b.epoch, b.dies_at, b.bytes);
  });
  // A merged slice takes the fate of one of its parts, drawn by their sizes.
  const Bytes largest = region.used / (few / 4);
  std::size_t kept = 0;
  for (const Cohort& slice : slices) {
    Cohort* last = kept > 0 ? &slices[kept - 1] : nullptr;
    if (last == nullptr || last->source != slice.source || last->epoch != slice.epoch ||
        (last->bytes + slice.bytes > largest && last->dies_at != slice.dies_at)) {
      slices[kept++] = slice;
      continue;
    }
    last->bytes += slice.bytes;
    if (random_.uniform() < ratio(slice.bytes, last->bytes)) last->dies_at = slice.dies_at;
  }
  slices.resize(kept);
  region.crowd_limit = 2 * kept;
}

}  // namespace gcsmith
