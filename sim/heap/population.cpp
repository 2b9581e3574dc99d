#include "sim/heap/population.h"

#include <algorithm>
#include <cmath>

namespace gcsmith {
namespace {

// Below this many expected events, their number is drawn exactly; above it, from a normal curve.
constexpr double few = 8;
// From this size on, each object costs a cache miss of its own.
constexpr double beyond_prefetch = 1024;

double whole(double value) { return static_cast<double>(static_cast<std::int64_t>(value)); }

// A binomial draw by inversion, for a small mean and a chance of at most a half.
double rare_events(double trials, double chance, double draw) {
  if (draw >= trials * chance) return 0;
  double exactly = std::exp(trials * std::log1p(-chance));
  double more = 1 - exactly;
  double count = 0;
  while (draw < more && count < std::min(trials, 8 * few)) {
    exactly *= (trials - count) / (count + 1) * chance / (1 - chance);
    more -= exactly;
    ++count;
  }
  return count;
}

}  // namespace

std::uint32_t Population::add(const Objects& objects) {
  const double mean = objects.size.moment(1);
  has_references_ |= objects.reference != Reference::strong;
  sources_.push_back(
      {.objects = objects,
       .mean_size = mean,
       .objects_per_byte = 1 / mean,
       .typical_size = objects.size.moment(2) / mean,
       .scatter_per_byte = 1 / std::max(mean, beyond_prefetch),
       .strewn_per_byte = objects.lifetime.is_fixed() || objects.lifetime.is_forever() ? 0 : 1 / mean,
       .median_life = objects.lifetime.quantile(0.5),
       .grain = objects.size.is_fixed() ? mean : as_double(heap_word),
       .random = Random(seed_, Purpose::survival, sources_.size())});
  return static_cast<std::uint32_t>(sources_.size() - 1);
}

inline Bytes Population::survivors(Bytes bytes, double chance, Source& source) const {
  const double total = as_double(bytes);
  const double objects = total * source.objects_per_byte;
  const double rarer = std::min(chance, 1 - chance);
  double alive = 0;
  if (objects * rarer < few) {
    const double trials = std::max(1.0, whole(objects + 0.5));
    const double events = rare_events(trials, rarer, source.random.uniform());
    if (events == 0) return rarer == chance ? Bytes{} : bytes;
    alive = total * (rarer == chance ? events : trials - events) / trials + 0.5;
  } else {
    const double spread = std::sqrt(total * source.typical_size * chance * (1 - chance));
    alive = total * chance + spread * source.random.from(normal_);
    if (source.grain == source.mean_size) alive = whole(alive * source.objects_per_byte + 0.5) * source.grain;
  }
  return std::clamp(align_down(whole_bytes(alive), heap_word), Bytes{}, bytes);
}

inline void Population::thin(Cohort& cohort, Source& source, double now) const {
  if (cohort.epoch != source.epoch || (cohort.tracked && cohort.dies_at <= now)) {
    cohort.bytes = {};
    return;
  }
  if (cohort.tracked || source.objects.lifetime.is_forever()) return;
  const double expected = source.objects.lifetime.alive(now - cohort.born_until, now - cohort.born_from);
  if (expected >= cohort.expected_alive) return;
  cohort.bytes = expected <= 0 ? Bytes{} : survivors(cohort.bytes, expected / cohort.expected_alive, source);
  cohort.expected_alive = expected;
}

void Population::trace(Space& space, const Horizon& horizon, Census& census) {
  auto kept = space.cohorts.begin();
  for (Cohort& cohort : space.cohorts) {
    Source& source = sources_[cohort.source];
    const Reference reference = source.objects.reference;
    const Bytes before = cohort.bytes;
    thin(cohort, source, horizon.by_reference[index_of(reference)]);
    const double died = as_double(before - cohort.bytes) * source.objects_per_byte;
    census.dead_objects += died;
    if (reference != Reference::strong) {
      (reference == Reference::finalized ? census.finalizers : census.references) +=
          as_double(before) * source.objects_per_byte;
      census.cleared[index_of(reference) - 1] += std::llround(died);
      census.met[index_of(reference) - 1] += std::llround(as_double(before) * source.objects_per_byte);
    }
    if (!cohort.bytes) continue;
    census.bytes += cohort.bytes;
    census.scattered += as_double(cohort.bytes) * source.scatter_per_byte;
    census.strewn += as_double(cohort.bytes) * source.strewn_per_byte;
    census.objects += as_double(cohort.bytes) * source.objects_per_byte;
    if (&*kept != &cohort) *kept = cohort;
    ++kept;
  }
  space.cohorts.erase(kept, space.cohorts.end());
}

}  // namespace gcsmith
