#pragma once

// Numbers to text and back, eight digits at a time. Every function may touch up to 16 bytes past the number.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace gcsmith {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::array<std::uint64_t, 12> powers_of_ten{
    1,         10,         100,         1000,          10'000,         100'000,
    1'000'000, 10'000'000, 100'000'000, 1'000'000'000, 10'000'000'000, 100'000'000'000};
inline constexpr std::uint64_t eight_zeros = 0x3030'3030'3030'3030;

inline std::uint64_t load_eight(const char* text) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

inline void store_eight(char* out, std::uint64_t bytes) { std::memcpy(out, &bytes, sizeof bytes); }

// Compilers would call memcmp for all but the shortest words.
template <std::size_t Length>
bool starts_with(const char* text, const char* word) {
  if constexpr (Length > 8) {
    return load_eight(text) == load_eight(word) && starts_with<Length - 8>(text + 8, word + 8);
  } else {
    std::uint64_t wanted = 0;
    std::memcpy(&wanted, word, Length);
    return Length == 0 || (load_eight(text) ^ wanted) << (64 - 8 * Length) % 64 == 0;
  }
}

// A number below 10^8 as one digit in each byte: it is split into halves, then quarters, then eighths.
inline std::uint64_t spread_digits(std::uint64_t number) {
  const std::uint64_t high = static_cast<std::uint32_t>(number) / 10'000U;
  const std::uint64_t halves = high | (number - high * 10'000) << 32U;
  const std::uint64_t hundreds = (halves * 10'486 >> 20U) & 0x7f'0000'007f;
  const std::uint64_t quarters = hundreds | (halves - hundreds * 100) << 16U;
  const std::uint64_t tens = (quarters * 103 >> 10U) & 0x000f'000f'000f'000f;
  return tens | (quarters - tens * 10) << 8U;
}

// Exactly `count` digits, at most 8, with leading zeros.
inline char* put_digits(char* out, std::uint64_t number, unsigned count) {
  store_eight(out, (spread_digits(number) | eight_zeros) >> (64 - 8 * count));
  return out + count;
}

inline char* put_short_number(char* out, std::uint64_t number) {
  const std::uint64_t digits = spread_digits(number);
  const auto zero_bits = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 56U)) & ~7U;
  store_eight(out, (digits | eight_zeros) >> zero_bits);
  return out + 8 - zero_bits / 8;
}

inline char* put_number(char* out, std::uint64_t number) {
  constexpr std::uint64_t group = powers_of_ten[8];
  if (number < group) return put_short_number(out, number);
  const std::uint64_t high = number / group;
  out = high < group ? put_short_number(out, high)
                     : put_digits(put_short_number(out, high / group), high % group, 8);
  return put_digits(out, number % group, 8);
}

// Right-aligned with blanks.
inline char* put_padded(char* out, std::uint64_t number, unsigned width) {
  unsigned digits = 1;
  for (unsigned power = 1; power < width; ++power) digits += number >= powers_of_ten[power] ? 1U : 0U;
  std::memset(out, ' ', 16);
  return put_number(out + width - digits, number);
}

// The low 32 bits as eight characters.
inline std::uint64_t hex_digits_of(std::uint64_t number) {
  number = (number & 0xffff) << 32U | (number & 0xffff'0000) >> 16U;
  number = (number & 0xff'0000'00ff) << 16U | (number & 0xff00'0000'ff00) >> 8U;
  number = (number & 0x000f'000f'000f'000f) << 8U | (number & 0x00f0'00f0'00f0'00f0) >> 4U;
  const std::uint64_t is_letter = (number + 0x0606'0606'0606'0606) >> 4U & 0x0101'0101'0101'0101;
  return number + eight_zeros + is_letter * ('a' - '9' - 1);
}

inline bool is_digit(char letter) { return static_cast<unsigned char>(letter - '0') < 10; }

// The value of the first `count` digits of eight bytes, for a count from 1 to 8.
inline std::uint64_t gather_digits(std::uint64_t bytes, unsigned count) {
  std::uint64_t digits = (bytes & 0x0f0f'0f0f'0f0f'0f0f) << (64 - 8 * count);
  digits = (digits * (10 * 256 + 1) >> 8U) & 0x00ff'00ff'00ff'00ff;
  digits = (digits * (100 * 65'536 + 1) >> 16U) & 0x0000'ffff'0000'ffff;
  return digits * (10'000 * (std::uint64_t{1} << 32U) + 1) >> 32U;
}

inline unsigned leading_digits(std::uint64_t bytes) {
  const std::uint64_t values = bytes ^ eight_zeros;
  const std::uint64_t not_digits = ((values + 0x0606'0606'0606'0606) | values) & 0xf0f0'f0f0'f0f0'f0f0;
  return static_cast<unsigned>(std::countr_zero(not_digits)) / 8;
}

// Reads from 1 to 19 digits and moves past them. A log's numbers keep their lengths from line to line, so
// the CPU foresees where this loop ends, and need not wait for one field to start on the next.
inline bool take_number(const char*& text, std::uint64_t& number) {
  const char* end = text;
  std::uint64_t value = 0;
  for (; is_digit(*end); ++end) value = value * 10 + static_cast<unsigned char>(*end - '0');
  number = value;
  return static_cast<std::size_t>(end - std::exchange(text, end) - 1) < 19;
}

inline bool take_eight_hex_digits(const char* text, std::uint64_t& number) {
  const std::uint64_t bytes = load_eight(text);
  const std::uint64_t values = (bytes & 0x0f0f'0f0f'0f0f'0f0f) + (bytes >> 6U & 0x0101'0101'0101'0101) * 9;
  number = (values << 4U | values >> 8U) & 0x00ff'00ff'00ff'00ff;
  number = (number << 8U | number >> 16U) & 0x0000'ffff'0000'ffff;
  number = (number << 16U | number >> 32U) & 0xffff'ffff;
  return bytes == hex_digits_of(number);
}

// The first of these characters; one of them must come.
template <char... Letters>
const char* find_any(const char* text) {
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  for (;; text += 8) {
    const std::uint64_t bytes = load_eight(text);
    const auto zero_bytes = [](std::uint64_t bits) { return (bits - ones) & ~bits & ones << 7U; };
    const std::uint64_t found = (zero_bytes(bytes ^ ones * static_cast<unsigned char>(Letters)) | ...);
    if (found != 0) return text + std::countr_zero(found) / 8;
  }
}

}  // namespace gcsmith
