#pragma once

// Epsilon: allocates and never collects. It is the smallest model, and the one to copy for a new collector.
//
// - Each TLAB is 10% larger than the last, up to 4 MB; after a second without one they start small again.
// - The heap is committed in steps of 128 MB. When it is full, the JVM exits.
// - Occupancy is reported after each twentieth of the heap. Requests to collect are ignored.
//
// Source: epsilonHeap.cpp, epsilonArguments.cpp.

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_epsilon(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
