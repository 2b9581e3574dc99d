#pragma once

// Which of gcsmith's line shapes and kinds of event a set of logs has.

#include <set>

#include "app/corpus/sample.h"

namespace gcsmith {

// Every pattern that some writer prints, in alphabetical order.
const std::vector<std::string_view>& line_shapes();

struct Coverage {
  Coverage() = default;
  explicit Coverage(const Sample& sample);

  void add(const Coverage& other);
  // How many shapes and events this has that `other` lacks.
  [[nodiscard]] std::size_t beyond(const Coverage& other) const;
  [[nodiscard]] std::string report() const;

  std::string shapes = std::string(line_shapes().size(), '0');  // with a 1 for each that it has
  std::set<std::string> events;
};

// The indices of a few that together have all that any has, preferring small ones.
std::vector<std::size_t> smallest_cover(const std::vector<Coverage>& each,
                                        const std::vector<std::size_t>& sizes);

}  // namespace gcsmith
