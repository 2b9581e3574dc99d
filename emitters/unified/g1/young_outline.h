#pragma once

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

// The phases of a young pause, and at debug level the outline of each.
void print_young_phases(DecoratedText& log, const JvmSetup& setup, const Collection& pause,
                        const Internals& internals);

}  // namespace gcsmith
