#pragma once

#include <string>
#include <vector>

#include "sim/flags/java_flags.h"

namespace gcsmith {

// Reads JVM options as that JDK would. Throws Refusal where it would not start.
// Those that -XX:+IgnoreUnrecognizedVMOptions lets it pass over are added to `unrecognized`.
JavaFlags parse_java_flags(int jdk, const std::vector<std::string>& options,
                           std::vector<std::string>* unrecognized = nullptr);

// The JVM looks for that flag before it reads any other.
bool ignores_unrecognized_options(const std::vector<std::string>& options);

}  // namespace gcsmith
