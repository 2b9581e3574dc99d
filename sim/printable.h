#pragma once

// Text that came from a user or a file, made safe to show.

#include <string>
#include <string_view>

namespace gcsmith {

// What a terminal would obey is spelled out, as in \u001b, and so is a byte that is not UTF-8, as in \xff.
// Line feeds and tabs stay.
std::string printable(std::string_view text);
// The same for a name or a cell, in which line feeds and tabs are spelled out too.
std::string printable_on_one_line(std::string_view text);

}  // namespace gcsmith
