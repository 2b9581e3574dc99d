#pragma once

// The table of G1's regions and what is alive in each, as both dialects print it.

#include <functional>

#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

// `begin_line` writes whatever comes before the text of a line.
void print_liveness(TextBuffer& out, const JvmSetup& setup, const note::Liveness& survey, Time uptime,
                    const std::function<void()>& begin_line);

}  // namespace gcsmith
