#pragma once

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

// Parallel's choice of sizes. Its tenuring threshold is printed between the two.
void print_sizing_start(DecoratedText& log, const Internals& internals);
void print_sizing_end(DecoratedText& log, const Internals& internals);

}  // namespace gcsmith
