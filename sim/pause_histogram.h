#pragma once

#include <bit>
#include <cmath>
#include <vector>

#include "sim/units.h"

namespace gcsmith {

// Percentiles in constant memory. Each is the length of a real pause, at most 0.4% above the exact one.
class PauseHistogram {
 public:
  void add(Duration pause) {
    const auto nanoseconds = static_cast<std::uint64_t>(pause.count());
    const auto shift = static_cast<unsigned>(std::bit_width(nanoseconds >> (step_bits + 1)));
    const std::size_t index = (std::size_t{shift} << step_bits) + (nanoseconds >> shift);
    if (index >= buckets_.size()) buckets_.resize(index + 1);
    ++buckets_[index].count;
    buckets_[index].longest = std::max(buckets_[index].longest, pause);
    ++count_;
  }

  // The shortest pause that at least that share of them does not exceed.
  [[nodiscard]] Duration percentile(double share) const {
    double left = std::ceil(share * static_cast<double>(count_) - 1e-9);
    for (const Bucket& bucket : buckets_) {
      left -= static_cast<double>(bucket.count);
      if (left <= 0 && bucket.count > 0) return bucket.longest;
    }
    return {};
  }

 private:
  struct Bucket {
    std::int64_t count = 0;
    Duration longest{};
  };
  static constexpr unsigned step_bits = 8;

  std::vector<Bucket> buckets_;
  std::int64_t count_ = 0;
};

}  // namespace gcsmith
