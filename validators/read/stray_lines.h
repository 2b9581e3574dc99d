#pragma once

// What to make of a line that no pattern matched.

#include <string_view>

namespace gcsmith {

// GC output, as opposed to other text and to debug and trace lines that are not modelled.
// `level` and `tags` are empty where the line shows none.
bool is_gc_output(std::string_view line, std::string_view level, std::string_view tags);

// The name of the collector or JVM that the line comes from, if gcsmith cannot read its logs.
std::string_view unreadable_source(std::string_view line);

}  // namespace gcsmith
