#pragma once

// Puts a well-known Java parser behind the protocol of a persistent one.

#include <filesystem>

#include "app/fuzz/parser_driver.h"

namespace gcsmith {

// Compiles the adapter into the folder. Throws InputError.
ParserCommand adapted_parser(std::string_view name, const std::string& class_path,
                             const std::filesystem::path& folder);

}  // namespace gcsmith
