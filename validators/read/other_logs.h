#pragma once

// Text that people take for a JVM's GC log, and that is none.

#include <string_view>

namespace gcsmith {

// What the line is from and what to do instead, as the end of a sentence that begins "this is"; or nothing.
std::string_view other_log_of(std::string_view line);

}  // namespace gcsmith
