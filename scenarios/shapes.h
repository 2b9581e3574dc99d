#pragma once

// The values of `size`, `lifetime` and `rate`.

#include "scenarios/toml_reader.h"
#include "sim/workload/scenario.h"

namespace gcsmith {

// One part of a mixture, with its share of the bytes. A plain distribution is one part with all of them.
struct Weighted {
  Distribution distribution;
  double share = 1;
};

std::vector<Weighted> read_sizes(const TomlValue& value);
std::vector<Weighted> read_lifetimes(const TomlValue& value);
Rate read_rate(const TomlValue& value);

}  // namespace gcsmith
