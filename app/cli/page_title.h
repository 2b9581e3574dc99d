#pragma once

#include <string>

#include "app/cli/commands.h"

namespace gcsmith::cli {

// What a page or a table calls the log at these paths: the name of its first file, and never of a folder.
std::string title_of_log(const Arguments& paths);

}  // namespace gcsmith::cli
