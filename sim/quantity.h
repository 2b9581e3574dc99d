#pragma once

#include <string>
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

// "1d 2h", "13.5s"
std::string in_words(Duration time);
// "256MB", "1.5GB"
std::string in_words(Bytes size);
std::string in_words(Share share);
std::string in_words(std::int64_t count);

}  // namespace gcsmith
