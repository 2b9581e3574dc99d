#pragma once

#include "validators/read/line_source.h"

namespace gcsmith {

struct Reordered {
  ByteSource bytes;
  bool is_reversed = false;
};

// Log services export their JSON records newest first. If the stamps at the head of the stream show that, its
// lines are given from the last to the first.
Reordered oldest_first(const std::string& name, ByteSource source);

}  // namespace gcsmith
