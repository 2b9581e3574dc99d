#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "sim/measured.h"

namespace gcsmith {

struct Finding {
  std::int64_t line = 0;
  std::string_view rule;
  std::string message;
};

// Keeps the first findings and counts the rest.
class Findings {
 public:
  static constexpr std::size_t most_kept = 50;

  template <class... Args>
  void add(std::int64_t line, std::string_view rule, fmt::format_string<Args...> format, Args&&... args) {
    if (++count_ <= most_kept)
      kept_.push_back({line, rule, fmt::format(format, std::forward<Args>(args)...)});
  }

  [[nodiscard]] const std::vector<Finding>& kept() const { return kept_; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  std::vector<Finding> kept_;
  std::size_t count_ = 0;
};

// Values as a message shows them.
std::string shown_as(Bytes size);
std::string shown_as(Duration time);
std::string shown_as(std::int64_t count);
// The part of a line around `position`, short enough for a message and safe for a terminal.
std::string excerpt(std::string_view line, std::size_t position = 0);

}  // namespace gcsmith
