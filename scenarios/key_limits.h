#pragma once

#include <string_view>

namespace gcsmith {

// toml++ limits how deep values nest, but it recurses through the tables that dotted keys make, and searches
// its lists of tables one by one. This throws InputError for keys that would overflow the stack or take
// minutes. `origin` is the file's name.
void check_key_limits(std::string_view toml, std::string_view origin);

}  // namespace gcsmith
