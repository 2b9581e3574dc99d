#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gcsmith {

struct RunDescription {
  std::string scenario;
  std::int64_t seed = 0;
  std::vector<std::string> gc_flags, logging_flags, hazards;
};

}  // namespace gcsmith
