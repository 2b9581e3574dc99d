#include "scenarios/key_depth.h"

#include <algorithm>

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

void check_key_depth(std::string_view toml, std::string_view origin) {
  constexpr int most_parts = 8;
  int parts = 1;
  for (std::size_t at = 0; at < toml.size(); ++at) {
    const char each = toml[at];
    if (each == '"' || each == '\'') {
      at = end_of_string(toml, at);
    } else if (each == '#') {
      at = std::min(toml.find('\n', at), toml.size()) - 1;
    } else if (each == '\n' || each == '=' || each == ',') {
      parts = 1;
    } else if (each == '.' && ++parts > most_parts) {
      throw InputError("{}:{}: a key has at most {} parts", origin,
                       std::ranges::count(toml.substr(0, at), '\n') + 1, most_parts);
    }
  }
}

}  // namespace gcsmith
