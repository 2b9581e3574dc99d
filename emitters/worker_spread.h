#pragma once

// The model times a phase for all workers together. How that falls to each is too fine for it to follow, and
// is drawn here, from the time of the pause so that it is the same in every log of the run.

#include "sim/events.h"
#include "sim/random.h"

namespace gcsmith {

struct Spread {
  double least = 0, mean = 0, most = 0, sum = 0;
};

class WorkerSpread {
 public:
  explicit WorkerSpread(const Collection& pause)
      : random_(static_cast<std::uint64_t>((*pause.start.uptime).count()), Purpose::pauses) {}

  // No worker lies further than about `reach` from the mean.
  Spread around(double mean, double reach, std::int64_t workers) {
    const std::uint64_t bits = random_.bits();
    const double below = workers > 1 ? std::min(reach, mean) * share_in(bits) : 0;
    // The others must be able to make up for the two at the ends.
    const double above = workers > 2 ? below * (0.5 + share_in(bits >> 16U)) : below;
    return {mean - below, mean, mean + above, mean * static_cast<double>(workers)};
  }

  Spread of_count(std::int64_t sum, std::int64_t workers) {
    const std::int64_t floor = sum / workers;
    const std::int64_t least =
        workers > 1 ? floor - static_cast<std::int64_t>(static_cast<double>(floor) * 0.8 * random_.uniform())
                    : sum;
    const std::int64_t others = std::max<std::int64_t>(workers - 1, 1);
    const std::int64_t lowest_most = workers > 1 ? (sum - least + others - 1) / others : sum;
    const std::int64_t most =
        std::clamp(2 * floor - least, lowest_most, std::max(sum - least * (workers - 1), lowest_most));
    const auto total = static_cast<double>(sum);
    return {static_cast<double>(least), total / static_cast<double>(workers), static_cast<double>(most),
            total};
  }

  double uniform() { return random_.uniform(); }

 private:
  static double share_in(std::uint64_t bits) { return static_cast<double>(bits & 0xffffU) * 0x1p-16; }

  Random random_;
};

}  // namespace gcsmith
