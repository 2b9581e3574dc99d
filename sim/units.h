#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace gcsmith {

struct Bytes {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(Bytes, Bytes) = default;
  friend constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }
  friend constexpr Bytes operator-(Bytes a, Bytes b) { return {a.count - b.count}; }
  friend constexpr Bytes operator*(Bytes a, std::int64_t n) { return {a.count * n}; }
  friend constexpr Bytes operator/(Bytes a, std::int64_t n) { return {a.count / n}; }
  friend constexpr std::int64_t operator/(Bytes a, Bytes b) { return a.count / b.count; }
  constexpr Bytes& operator+=(Bytes other) { return *this = *this + other; }
  constexpr Bytes& operator-=(Bytes other) { return *this = *this - other; }
  explicit constexpr operator bool() const { return count != 0; }
};

constexpr Bytes kibibytes(std::int64_t n) { return {n << 10}; }
constexpr Bytes mebibytes(std::int64_t n) { return {n << 20}; }
constexpr Bytes gibibytes(std::int64_t n) { return {n << 30}; }

inline constexpr Bytes heap_word{8};
// Above any heap, yet far enough from overflow that sizes can be added and scaled.
inline constexpr Bytes unlimited{std::int64_t{1} << 55};

constexpr double as_double(Bytes size) { return static_cast<double>(size.count); }
constexpr Bytes whole_bytes(double size) {
  return size < as_double(unlimited) ? Bytes{static_cast<std::int64_t>(size)} : unlimited;
}
constexpr Bytes scaled(Bytes size, double factor) { return whole_bytes(as_double(size) * factor); }
constexpr double ratio(Bytes part, Bytes whole) { return as_double(part) / as_double(whole); }

// The alignment is a power of two.
constexpr Bytes align_down(Bytes size, Bytes alignment) { return {size.count & -alignment.count}; }
constexpr Bytes align_up(Bytes size, Bytes alignment) {
  return align_down(size + alignment - Bytes{1}, alignment);
}
// The step is any size.
constexpr Bytes round_up(Bytes size, Bytes step) { return step * ((size + step - Bytes{1}) / step); }

using Duration = std::chrono::nanoseconds;
using Date = std::chrono::sys_time<std::chrono::milliseconds>;

// Later than any run ends, yet safe to add to.
inline constexpr Duration never{std::int64_t{1} << 61};

constexpr double seconds(Duration time) { return static_cast<double>(time.count()) * 1e-9; }
constexpr double in_ms(Duration time) { return static_cast<double>(time.count()) / 1e6; }
constexpr Duration from_nanoseconds(double nanoseconds) {
  constexpr auto limit = static_cast<double>(never.count());
  return nanoseconds < limit ? Duration{static_cast<std::int64_t>(nanoseconds)} : never;
}
constexpr Duration from_seconds(double time) { return from_nanoseconds(time * 1e9 + 0.5); }
constexpr Duration scaled(Duration time, double factor) {
  return from_nanoseconds(static_cast<double>(time.count()) * factor);
}

struct ZonedDate {
  Date instant{};
  std::chrono::minutes offset{};

  friend bool operator==(const ZonedDate&, const ZonedDate&) = default;
};

}  // namespace gcsmith
