#pragma once

#include <variant>
#include <vector>

#include "sim/units.h"

namespace gcsmith {

struct Share {
  double of_one = 0;
};

// A number for a sentence that is worded elsewhere.
using Quantity = std::variant<std::int64_t, Bytes, Duration, Share>;
using Quantities = std::vector<Quantity>;

}  // namespace gcsmith
