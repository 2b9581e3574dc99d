#pragma once

#include "sim/events.h"

namespace gcsmith {

// What a young collection moved to old, as far as its sizes tell. G1 may give only regions, of that size.
Size promoted_by(const Collection& young, Size region);

}  // namespace gcsmith
