#pragma once

// The Java programs that gcsmith carries, for the user's own JDK to compile.

#include <filesystem>
#include <vector>

namespace gcsmith {

// Leaves their classes in the folder. Throws InputError with what the compiler said.
void compile_java(std::vector<std::string> javac, const std::vector<std::string_view>& class_names,
                  const std::string& class_path, const std::filesystem::path& folder);

}  // namespace gcsmith
