#include "validators/check/findings.h"

#include <algorithm>

namespace gcsmith {

std::string shown_as(Bytes size) {
  return size.count % 1024 == 0 ? fmt::format("{}K", size.count / 1024) : fmt::format("{} bytes", size.count);
}

std::string shown_as(Duration time) { return fmt::format("{}ms", static_cast<double>(time.count()) / 1e6); }

std::string shown_as(std::int64_t count) { return std::to_string(count); }

std::string excerpt(std::string_view line, std::size_t position) {
  constexpr std::size_t before = 40;
  constexpr std::size_t length = 160;
  const std::size_t start = std::min(position - std::min(position, before), line.size());
  std::string part(line.substr(start, length));
  std::ranges::replace_if(
      part, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return fmt::format("\"{}{}{}\"", start > 0 ? "..." : "", part, start + length < line.size() ? "..." : "");
}

}  // namespace gcsmith
