#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/workload/scenario.h"

namespace gcsmith {

inline constexpr std::size_t largest_scenario_file = std::size_t{16} << 20U;

// Reads the TOML of docs/scenarios.md. Each setting is NAME.KEY=VALUE and changes the entries of that name.
// Throws InputError with the file and the line.
Scenario parse_scenario(std::string_view text, std::string_view file_name,
                        const std::vector<std::string>& settings = {});

}  // namespace gcsmith
