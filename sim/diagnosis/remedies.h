#pragma once

// What to change for a point, on that collector and JDK. No remedy has a flag that is set already.

#include "sim/diagnosis/point.h"

namespace gcsmith {

struct Remedy {
  std::string_view key;  // of its wording
  std::vector<std::string> flags;
  Quantities figures;
  bool can_be_simulated = true;  // if it has flags
};

// The likeliest to help first. Never empty, unless the point is a consequence of another.
std::vector<Remedy> remedies_for(const Point& point);

}  // namespace gcsmith
