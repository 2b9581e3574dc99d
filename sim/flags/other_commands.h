#pragma once

// The JVM's options in a paste that has no java command: a line of jps, Spark's settings, or a wrapper.

#include <string>
#include <vector>

#include "sim/flags/shell_words.h"

namespace gcsmith {

// Removes the statements that it understands, and returns their options. A remark says what was assumed.
std::vector<std::string> take_options_of_other_commands(std::vector<Statement>& statements,
                                                        std::vector<std::string>& remarks);

}  // namespace gcsmith
