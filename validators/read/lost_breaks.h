#pragma once

// A chat or a form may put all the lines of a log on one. A record that ends in free text would then swallow
// those after it.

#include <string_view>
#include <vector>

namespace gcsmith {

struct RunTogether {
  std::string_view line;                // without its line feed
  std::vector<std::string_view> parts;  // the lines that it was; none if there is no such line
};

// The first such line of these. To spare a plain log the search, short ones are found only `at_head`.
RunTogether find_lost_breaks(std::string_view lines, bool at_head);

}  // namespace gcsmith
