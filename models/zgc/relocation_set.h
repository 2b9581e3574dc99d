#pragma once

// Which pages are worth moving, and from which age objects go to old.
// Source: zRelocationSetSelector.cpp and zGeneration.cpp.

#include "models/concurrent/extent_heap.h"

namespace gcsmith::zgc {

// Puts the extents to relocate first, in their order, and returns their number. It counts pages in the
// report.
std::size_t select_relocation_set(Marking& marking, const ExtentHeap& heap, double fragmentation_limit,
                                  Report& report);

std::int64_t tenuring_threshold(const Report& report, Bytes soft_max_heap, std::int64_t highest);

}  // namespace gcsmith::zgc
