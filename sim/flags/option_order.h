#pragma once

// The order of lists of options, such as JAVA_OPTS, when the paste has no java command that would give it.

#include <string>
#include <vector>

namespace gcsmith {

struct OptionList {
  std::string name;
  std::vector<std::string> options;
};

// As given, unless a better order is known. A remark names each setting that the guess decides.
std::vector<std::string> in_likely_order(std::vector<OptionList> lists, std::vector<std::string>& remarks);

}  // namespace gcsmith
