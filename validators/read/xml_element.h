#pragma once

#include <charconv>
#include <string_view>

#include "sim/measured.h"

namespace gcsmith {

// A start tag. It is lent for the length of a call. A value that is missing or malformed is absent.
struct XmlElement {
  [[nodiscard]] std::string_view text(std::string_view key) const {
    for (const char* const* pair = attributes; *pair != nullptr; pair += 2) {
      if (key == *pair) return pair[1];
    }
    return {};
  }

  [[nodiscard]] Count count(std::string_view key) const {
    const std::string_view digits = text(key);
    const bool is_hexadecimal = digits.starts_with("0x") || key == "tenuremask";
    return number_in(digits.substr(digits.starts_with("0x") ? 2 : 0), is_hexadecimal ? 16 : 10);
  }
  [[nodiscard]] Size size(std::string_view key) const {
    return count(key) ? Size{Bytes{*count(key)}} : Size{};
  }
  // Milliseconds with three decimals.
  [[nodiscard]] Time time(std::string_view key) const {
    constexpr std::int64_t longest = std::int64_t{1} << 38;
    const std::string_view digits = text(key);
    const std::size_t mark = digits.find_first_of(".,");
    if (mark == std::string_view::npos || digits.size() - mark != 4) return {};
    const Count whole = number_in(digits.substr(0, mark), 10);
    const Count fraction = number_in(digits.substr(mark + 1), 10);
    if (!whole || !fraction || *whole > longest) return {};
    return {std::chrono::microseconds{*whole * 1000 + *fraction}, Precision::us};
  }

  std::string_view name;
  const char* const* attributes = nullptr;  // names and values in turn, and then null
  std::int64_t line = 0;

 private:
  static Count number_in(std::string_view digits, int base) {
    constexpr std::uint64_t largest = std::uint64_t{1} << 54U;
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    const bool is_whole = error == std::errc{} && end == digits.data() + digits.size() && number <= largest;
    return is_whole ? Count{static_cast<std::int64_t>(number)} : Count{};
  }
};

}  // namespace gcsmith
