#pragma once

#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith::openj9 {

// What begins each file: the XML declaration, the root's tag, and the stanza about the JVM.
void print_head(TextBuffer& out, const JvmSetup& setup, bool has_memory_limit, std::int64_t id,
                const Moment& at);

}  // namespace gcsmith::openj9
