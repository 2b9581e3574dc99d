#pragma once

// A start for coverage-guided fuzzers.

#include <filesystem>

#include "app/corpus/plan.h"

namespace gcsmith {

// Writes gc.dict, and short logs in seeds/. Gives their number. Throws InputError if either is there, unless
// `force` is given.
std::size_t write_seeds(const std::filesystem::path& folder, const Choices& choices, std::uint64_t seed,
                        std::size_t jobs, bool force);

// Throws InputError if `write_seeds` would refuse that folder.
void check_room_for_seeds(const std::filesystem::path& folder, bool force);

}  // namespace gcsmith
