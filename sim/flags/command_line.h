#pragma once

#include <string>
#include <vector>

#include "sim/flags/java_flags.h"

namespace gcsmith {

// Reads JVM options as that JDK would. Throws Refusal where it would not start.
JavaFlags parse_java_flags(int jdk, const std::vector<std::string>& options);

}  // namespace gcsmith
