#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

bool is_logging_option(std::string_view option);
bool is_rotation_option(std::string_view option);

// A scenario's options followed by the user's, which win. The user's collector or logging options replace
// the scenario's of that sort, and the scenario's sizes go where they would contradict or outrank the user's.
std::vector<std::string> overridden(std::vector<std::string> defaults, const std::vector<std::string>& user);

// The flag that selects the only collector for which this option counts; empty if there is no such one.
std::string_view collector_flag_for(std::string_view option);

// Whether it is an -XX flag that this JDK does not have, or no longer.
bool is_missing_from(int jdk, std::string_view option);

}  // namespace gcsmith
