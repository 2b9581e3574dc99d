#pragma once

#include <string>

#include "sim/units.h"

namespace gcsmith {

// The path of -Xverbosegclog with its tokens filled in. That of a rotated log keeps a `%seq`.
std::string openj9_log_path(std::string path, bool rotates, std::int64_t pid, const ZonedDate& start);

}  // namespace gcsmith
