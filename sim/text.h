#pragma once

// Small helpers for the words that users type.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);
// Without the bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);
std::string lower_case(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

// The candidate that needs the fewest edits to become `word`, letter case aside.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace gcsmith
