#pragma once

// A line taken apart into its wordings and the text of their fields.

#include <cstdint>
#include <string>
#include <vector>

namespace gcsmith {

struct Fragment {
  std::string wording;              // with {} for each value
  std::vector<std::string> values;  // with their padding
  std::string_view decorator;       // its name, if this is a column
};

struct LineAnatomy {
  std::int64_t number = 0;
  std::vector<Fragment> fragments;
};

}  // namespace gcsmith
