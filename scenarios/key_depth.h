#pragma once

#include <string_view>

namespace gcsmith {

// toml++ limits how deep values nest, but makes a table of each part of a dotted key and then recurses
// through them. This throws InputError for a key with too many parts. `origin` is the file's name.
void check_key_depth(std::string_view toml, std::string_view origin);

}  // namespace gcsmith
