#include "models/openj9/nursery_policy.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace gcsmith::openj9 {
namespace {

constexpr Bytes granule = kibibytes(64);
constexpr double surviving = 0.99;

double blend(double average, double sample, double weight_of_past) {
  return weight_of_past * average + (1 - weight_of_past) * sample;
}

// The larger the nursery, the longer objects have had to die.
std::int64_t first_age(Bytes nursery) {
  const auto doublings =
      static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(nursery / kibibytes(256)))) - 1;
  return std::max<std::int64_t>(9 - doublings, 1);
}

}  // namespace

NurseryPolicy::NurseryPolicy(const Options& options)
    : options_(options),
      size_(options.nursery.initial),
      survivor_(size_ / 2),
      mean_flipped_(as_double(survivor_)),
      mean_change_(mean_flipped_),
      last_flipped_(mean_flipped_),
      age_(options.tenure_age.value_or(options.adapts_tenure_age ? first_age(size_) : 10)) {}

Bytes NurseryPolicy::usual_first_survivors() const {
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (const Copies& copies : history_) {
    const double bytes = as_double(copies.flipped[1] + copies.tenured[1]);
    count += bytes > 0 ? 1 : 0;
    sum += bytes;
    squares += bytes * bytes;
  }
  if (count == 0) return {};
  const double mean = sum / count;
  return whole_bytes(std::max(mean - std::sqrt(std::max(squares / count - mean * mean, 0.0)), 0.0));
}

// The smaller a cohort is, the more scavenges it must have come through whole.
bool NurseryPolicy::has_stopped_dying(std::size_t age, Bytes usual) const {
  std::size_t needed = 1;
  for (; needed < history_.size() && past(1).flipped[age] < usual; ++needed) usual = usual / 2;
  if (needed >= age) return false;
  for (std::size_t ago = 1; ago <= needed; ++ago) {
    const Bytes before = past(ago + 1).flipped[age - ago];
    const Bytes flipped = past(ago).flipped[age - ago + 1];
    if (before && (!flipped || ratio(flipped + past(ago).tenured[age - ago + 1], before) < surviving))
      return false;
  }
  return true;
}

bool NurseryPolicy::always_survives(std::size_t age) const {
  for (std::size_t ago = 1; ago < history_.size(); ++ago) {
    const Bytes before = past(ago + 1).flipped[age];
    if (!before || ratio(past(ago).flipped[age + 1] + past(ago).tenured[age + 1], before) < surviving)
      return false;
  }
  return true;
}

std::uint32_t NurseryPolicy::tenure_mask() const {
  std::uint32_t mask = (2U << last_age) - (1U << static_cast<unsigned>(age_));
  if (!options_.adapts_tenure_age) return mask;
  const Bytes usual = usual_first_survivors();
  for (std::size_t age = 0; age <= last_age + 1; ++age) {
    const std::uint32_t bit = 1U << age;
    if ((mask & bit) == 0 && (has_stopped_dying(age, usual) || (age < last_age && always_survives(age))))
      mask |= bit;
  }
  return mask;
}

void NurseryPolicy::tilt_for(Bytes flipped, Bytes not_flipped, Bytes concurrent) {
  constexpr double largest_step = 0.1;
  if (!options_.tilts) return;
  const double wanted = as_double(flipped + not_flipped);
  const double weight = not_flipped ? 0 : wanted > mean_flipped_ ? 0.2 : 0.8;
  mean_flipped_ = blend(mean_flipped_, wanted, weight);
  mean_change_ = blend(mean_change_, std::abs(wanted - std::exchange(last_flipped_, wanted)), weight);
  mean_concurrent_ = blend(mean_concurrent_, as_double(concurrent), 0.7);
  const double needed =
      (mean_flipped_ + mean_change_) * (1.04 + static_cast<double>(options_.threads) / 100) +
      1.5 * mean_concurrent_;
  survivor_share_ =
      std::max(std::clamp(needed / as_double(size_), options_.smallest_survivor, options_.largest_survivor),
               ratio(survivor_, size_) - largest_step);
}

Bytes NurseryPolicy::wanted_size(Duration scavenging, Duration period) {
  if (!options_.resizes_nursery) return size_;
  const double least = options_.least_scavenging;
  const double most = options_.most_scavenging;
  const double middle = (least + most) / 2;
  const double share = seconds(scavenging) / std::max(seconds(period), 1e-9);
  const double weight = share <= time_ratio_ ? 0.05 : share > most ? 0.5 : share > middle ? 0.35 : 0.2;
  time_ratio_ = blend(time_ratio_, share, 1 - weight);
  if (time_ratio_ > most && size_ < options_.nursery.most) {
    const double growth = time_ratio_ - middle / 2;
    time_ratio_ -= growth;
    return std::min(size_ + align_up(scaled(size_, growth), granule * 2), options_.nursery.most);
  }
  if (time_ratio_ >= least || size_ <= options_.nursery.initial) return size_;
  const double shrinking = std::min(2 * least, middle) - time_ratio_;
  time_ratio_ += shrinking;
  return std::max(size_ - align_up(scaled(size_, shrinking), granule * 2), options_.nursery.initial);
}

void NurseryPolicy::resize(Bytes size, Bytes occupied) {
  size_ = std::max(size, std::min(align_up(occupied * 2, granule * 2), size_));
  survivor_ = std::min(align_up(scaled(size_, survivor_share_), granule), size_ / 2);
}

void NurseryPolicy::adapt_age(Bytes flipped, const Copies& copies) {
  newest_ = (newest_ + 1) % history_.size();
  history_[newest_] = copies;
  if (!options_.adapts_tenure_age) return;
  const Bytes percent = allocate() / 100;
  if (flipped < percent * 10) age_ = std::min<std::int64_t>(age_ + 1, last_age);
  if (flipped > percent * 30) age_ = std::max<std::int64_t>(age_ - 1, 1);
}

}  // namespace gcsmith::openj9
