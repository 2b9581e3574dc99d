#pragma once

// Parallel: several threads copy young and compact the whole heap, and a size policy steers by their timings.
//
// - The policy resizes eden, the survivors and old after collections; see size_policy.h.
// - A scavenge gives way to a full collection (Ergonomics) if old cannot take the usual promotion.
// - A request of half of eden or more that does not fit there goes to old without a collection.
// - Five full collections in a row that cost nearly all the time and free nearly nothing end the run.
//
// Source: psScavenge.cpp, psParallelCompact.cpp, parallelScavengeHeap.cpp, psYoungGen.cpp.
// Not modelled: UseAdaptiveGCBoundary and NUMA.

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_parallel(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
