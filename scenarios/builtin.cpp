#include "scenarios/builtin.h"

#include <array>

#include "sim/text.h"

namespace gcsmith {
namespace {

using namespace std::string_view_literals;

constexpr auto builtins = std::to_array<BuiltinScenario>({
#include "builtin_scenarios.inc"
});

}  // namespace

std::span<const BuiltinScenario> builtin_scenarios() { return builtins; }

std::optional<BuiltinScenario> find_builtin_scenario(std::string_view name) {
  for (const BuiltinScenario& builtin : builtins) {
    if (builtin.name == lower_case(name)) return builtin;
  }
  return std::nullopt;
}

}  // namespace gcsmith
