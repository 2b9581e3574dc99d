#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace gcsmith {

struct BuiltinScenario {
  std::string_view name, text;
};

// The files of scenarios/builtin, in order of name.
std::span<const BuiltinScenario> builtin_scenarios();
std::optional<BuiltinScenario> find_builtin_scenario(std::string_view name);

}  // namespace gcsmith
