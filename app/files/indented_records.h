#pragma once

// Indented JSON has a record's pod on another line than its text, so pods can be told apart only once each
// record is on one line.

#include "validators/read/line_source.h"

namespace gcsmith {

bool is_indented_with_several_pods(std::string_view head);

// The elements of the first array of objects, each on a line.
ByteSource indented_records(const std::string& name, ByteSource source);

}  // namespace gcsmith
