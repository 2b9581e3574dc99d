#pragma once

#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

// Where the time of a young pause went, for each worker and outside them.
void print_breakdown(TextBuffer& out, const JvmSetup& setup, const Collection& pause,
                     const Evacuation& parts);

}  // namespace gcsmith
