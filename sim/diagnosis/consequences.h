#pragma once

// One fault raises several points. Only the first in the chain has a remedy of its own.

#include "sim/diagnosis/point.h"

namespace gcsmith {

// Fills in `consequence_of`.
void trace_consequences(Points& points, Duration run_length);

}  // namespace gcsmith
