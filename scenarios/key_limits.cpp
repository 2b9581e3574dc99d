#include "scenarios/key_limits.h"

#include <algorithm>
#include <set>

#include "sim/input_error.h"

namespace gcsmith {
namespace {

// Gives the place of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view toml, std::size_t start) {
  const char quote = toml[start];
  const std::string three(3, quote);
  const std::string_view mark =
      std::string_view(three).substr(0, toml.substr(start).starts_with(three) ? 3 : 1);
  for (std::size_t at = start + mark.size(); at < toml.size(); ++at) {
    if (quote == '"' && toml[at] == '\\') {
      ++at;
    } else if (toml.substr(at).starts_with(mark)) {
      // A string of several lines may end in quotes of its own.
      return mark.size() == 1 ? at : std::min(toml.find_first_not_of(quote, at), toml.size()) - 1;
    }
  }
  return toml.size();
}

}  // namespace

void check_key_limits(std::string_view toml, std::string_view origin) {
  constexpr std::size_t most_parts = 8;
  constexpr std::size_t most_dots = 100'000;
  constexpr std::size_t most_lists = 1000;
  std::size_t at = 0;
  const auto check = [&](std::size_t count, std::size_t most, std::string_view whole, std::string_view what) {
    if (count > most)
      throw InputError("{}:{}: {} has at most {} {}", origin,
                       std::ranges::count(toml.substr(0, at), '\n') + 1, whole, most, what);
  };
  std::size_t dots = 0;  // in what may be a key
  std::size_t all_dots = 0;
  std::size_t opening = 0;
  std::set<std::string_view> lists;
  for (; at < toml.size(); ++at) {
    const char each = toml[at];
    if (each == '"' || each == '\'') {
      at = end_of_string(toml, at);
    } else if (each == '#') {
      at = std::min(toml.find('\n', at), toml.size()) - 1;
    } else if (each == '.') {
      check(++dots + 1, most_parts, "a key", "parts");
    } else if (each == '[') {
      opening = at;
    } else if (each == '=' || each == ']') {
      check(all_dots += std::exchange(dots, 0), most_dots, "a scenario", "dots in its keys");
      if (opening > 0 && toml[opening - 1] == '[') lists.insert(toml.substr(opening, at - opening));
      opening = 0;
      check(lists.size(), most_lists, "a scenario", "different [[headers]]");
    } else if (each == '\n' || each == ',') {
      dots = 0;
    }
  }
}

}  // namespace gcsmith
