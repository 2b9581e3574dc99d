#pragma once

// G1's ergonomics. Source: g1Arguments.cpp, heapRegion.cpp (setup_heap_region_size).

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_g1(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
