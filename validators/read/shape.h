#pragma once

// A wording that gcsmith reads and never writes, and that adds nothing to an event. It is data, in the files
// of wordings/, one to a line:
//   a blank   any number of blanks      {n}   a number      {x}  hexadecimal digits
//   {ns}      numbers and blanks        {s}   a size        {*}  any text, up to what follows

#include <string_view>
#include <vector>

namespace gcsmith {

// Gives the end of the match, or null. The text ends in a line feed.
const char* scan_shape(const char* text, std::string_view shape);

// Those of wordings/NAME.txt.
std::vector<std::string_view> shapes_in(std::string_view name);

}  // namespace gcsmith
