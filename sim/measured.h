#pragma once

#include <array>
#include <cstdint>

#include "sim/units.h"

namespace gcsmith {

// How a value was cut down when it was printed. Whole sizes are truncated, as is `whole_ms`; the rest are
// rounded.
enum class Precision : std::uint8_t {
  absent,
  exact,
  kb,
  mb,
  gb,
  ns100,
  us,
  ms,
  whole_ms,
  ms10,
  us10,
  us100,
  tenth_kb,
  tenth_mb,
  tenth_gb
};

// A figure of an event: exact from a simulation, as good as its digits from a log, or absent.
template <class T>
class Measured {
 public:
  constexpr Measured() = default;
  constexpr Measured(T value, Precision precision = Precision::exact)
      : bits_(raw(value) * precisions + static_cast<std::int64_t>(precision)) {}

  explicit constexpr operator bool() const { return bits_ != 0; }
  constexpr T operator*() const { return T{bits_ >> precision_bits}; }
  friend constexpr bool operator==(Measured, Measured) = default;

  // The true value lies in [lowest(), highest()].
  [[nodiscard]] constexpr T lowest() const { return T{raw(**this) - slack().below}; }
  [[nodiscard]] constexpr T highest() const { return T{raw(**this) + slack().above}; }
  [[nodiscard]] constexpr bool agrees_with(Measured other) const {
    return lowest() <= other.highest() && other.lowest() <= highest();
  }

  static constexpr std::int64_t raw(T value) {
    if constexpr (std::is_same_v<T, Bytes>) {
      return value.count;
    } else if constexpr (std::is_same_v<T, Duration>) {
      return value.count();
    } else {
      return value;
    }
  }

  // Values are kept in the bits that the precision leaves.
  static constexpr std::int64_t limit = std::int64_t{1} << 59;

 private:
  struct Slack {
    std::int64_t below, above;
  };
  static constexpr int precision_bits = 4;
  static constexpr std::int64_t precisions = 1 << precision_bits;
  static constexpr std::array<Slack, 15> slacks{{{0, 0},
                                                 {0, 0},
                                                 {0, (1 << 10) - 1},
                                                 {0, (1 << 20) - 1},
                                                 {0, (1 << 30) - 1},
                                                 {50, 50},
                                                 {500, 500},
                                                 {500'000, 500'000},
                                                 {0, 999'999},
                                                 {5'000'000, 5'000'000},
                                                 {5000, 5000},
                                                 {50'000, 50'000},
                                                 {53, 53},
                                                 {52'430, 52'430},
                                                 {53'687'093, 53'687'093}}};

  [[nodiscard]] constexpr Slack slack() const {
    return slacks[static_cast<std::size_t>(bits_ & (precisions - 1))];
  }

  std::int64_t bits_ = 0;
};

using Size = Measured<Bytes>;
using Time = Measured<Duration>;
using Count = Measured<std::int64_t>;

}  // namespace gcsmith
