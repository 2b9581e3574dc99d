#pragma once

#include <map>
#include <set>
#include <string>

namespace gcsmith {

struct FlagReach {
  std::set<std::string_view> collectors;
  std::set<int> jdks;
};

// The GC flags that some model or log layout reads, found by starting each collector on each JDK.
std::map<std::string, FlagReach> modelled_flags();

}  // namespace gcsmith
