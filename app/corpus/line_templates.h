#pragma once

#include <string>

namespace gcsmith {

// JSON Lines with the template and the field values of each line of the log that is whole.
std::string line_templates(std::string_view log);

}  // namespace gcsmith
