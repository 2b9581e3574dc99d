#pragma once

// The elements inside OpenJ9's stanzas.

#include "emitters/records/text_buffer.h"
#include "sim/openj9_notes.h"

namespace gcsmith::openj9 {

void print_memory(TextBuffer& out, std::size_t depth, std::int64_t id, const Memory& memory,
                  const ReferenceCounts& enqueued);
void print_scavenge(TextBuffer& out, const Scavenge& scavenge, bool is_of_2019);
void print_operation(TextBuffer& out, const Operation& operation, bool is_of_2019);

}  // namespace gcsmith::openj9
