#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

bool is_logging_option(std::string_view option);

// A scenario's options followed by the user's, which win. The user's collector or logging options replace
// the scenario's of that sort, and the user's heap bounds remove the scenario's sizes that contradict them.
std::vector<std::string> overridden(std::vector<std::string> defaults, const std::vector<std::string>& user);

// Whether it is an -XX flag that this JDK does not have, or no longer.
bool is_missing_from(int jdk, std::string_view option);

}  // namespace gcsmith
