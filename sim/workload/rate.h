#pragma once

#include <array>
#include <cstdint>

#include "sim/random.h"
#include "sim/units.h"

namespace gcsmith {

// How fast a stream allocates, in bytes per second of application time.
struct Rate {
  enum class Shape : std::uint8_t {
    steady,  // `low`
    total,   // `low` bytes over the stream's span
    ramp,    // from `low` to `high` over the stream's span
    burst,   // `high` for the last `length` of each `period`, else `low`
    daily,   // `high` at the time of day `peak`, `low` half a day later
  };

  struct Stretch {
    double bytes_per_second = 0;
    Duration length = never;
  };

  // The rate `elapsed` into the stream's span, and how long it can be taken as constant.
  [[nodiscard]] Stretch at(Duration elapsed, Duration span, Duration time_of_day) const;
  [[nodiscard]] Rate times(double factor) const;

  Shape shape = Shape::steady;
  double low = 0, high = 0;
  Duration period{}, length{}, peak{};
};

// Load that wanders on every time scale from seconds to hours. All streams of a run follow the same one.
class Traffic {
 public:
  static constexpr Duration step = std::chrono::seconds{1};

  explicit Traffic(std::uint64_t seed) : key_(Random(seed, Purpose::traffic).bits()) {}

  // A factor around 1 whose logarithm has the standard deviation `noise`.
  double factor(Duration now, double noise);

 private:
  // The random values on either side of now, on one time scale.
  struct Span {
    std::int64_t index = -1;
    double first = 0, last = 0;
  };

  double deviation_in(std::int64_t second);

  std::uint64_t key_;
  std::array<Span, 6> spans_{};
  std::int64_t second_ = -1;
  double deviation_ = 0, noise_ = 0, factor_ = 1;
};

}  // namespace gcsmith
