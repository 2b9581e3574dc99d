#pragma once

#include <array>
#include <cstdint>

namespace gcsmith {

// Each purpose draws from a sequence of its own, so that one kind of draw never shifts another.
enum class Purpose : std::uint8_t {
  survival,
  objects,
  traffic,
  pauses,
  packing,
  process,
  locker,
  statistics,
  hazards,
  recipes,
  stories
};

constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// A distribution as a table of its quantiles: a draw costs one lookup.
class Quantiles {
 public:
  // exp(sigma * N(0, 1)), scaled to a mean of 1.
  static Quantiles lognormal(double sigma);
  static const Quantiles& normal();

  [[nodiscard]] double at(std::uint64_t bits) const {
    const std::uint64_t index = bits >> (64U - index_bits);
    const double between = static_cast<double>(static_cast<std::uint32_t>(bits)) * 0x1p-32;
    return values_[index] + between * (values_[index + 1] - values_[index]);
  }

 private:
  static constexpr unsigned index_bits = 9;
  std::array<double, (1U << index_bits) + 1> values_{};
};

// SplitMix64, started from a key.
class Random {
 public:
  Random(std::uint64_t seed, Purpose purpose, std::uint64_t index = 0)
      : state_(scramble(scramble(seed + increment) ^ (index << 8U | static_cast<std::uint64_t>(purpose)))) {}

  std::uint64_t bits() { return scramble(state_ += increment); }
  // In [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11U)) * 0x1p-53; }
  // In [0, bound), for a bound under 2^32.
  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(((bits() >> 32U) * static_cast<std::uint64_t>(bound)) >> 32U);
  }
  double from(const Quantiles& distribution) { return distribution.at(bits()); }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15U;
  std::uint64_t state_;
};

}  // namespace gcsmith
