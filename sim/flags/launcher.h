#pragma once

// What the `java` launcher does before the JVM sees its options.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

// Splits text by the rules of an @argfile: blanks, quotes, # comments and continued lines.
std::vector<std::string> split_arguments(std::string_view text);

using ReadFile = std::function<std::string(const std::string& path)>;

// The JVM options of a pasted command line: without `java`, the class path, the main class and its arguments.
// Words that hold a whole command line are split, and @argfiles and options files are read.
std::vector<std::string> jvm_options(const std::vector<std::string>& words, const ReadFile& read_file);

}  // namespace gcsmith
