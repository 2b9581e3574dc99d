#pragma once

#include <charconv>
#include <pugixml.hpp>
#include <string_view>

#include "sim/measured.h"

namespace gcsmith {

// A start tag. It is lent for the length of a call. A value that is missing or malformed is absent.
struct XmlElement {
  [[nodiscard]] std::string_view text(const char* key) const { return node.attribute(key).value(); }

  [[nodiscard]] Count count(const char* key) const {
    const std::string_view digits = text(key);
    const bool is_hexadecimal = digits.starts_with("0x") || std::string_view(key) == "tenuremask";
    return number_in(digits.substr(digits.starts_with("0x") ? 2 : 0), is_hexadecimal ? 16 : 10);
  }
  [[nodiscard]] Size size(const char* key) const {
    const Count bytes = count(key);
    return bytes ? Size{Bytes{*bytes}} : Size{};
  }
  // Milliseconds with three decimals.
  [[nodiscard]] Time time(const char* key) const {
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
  pugi::xml_node node;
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
