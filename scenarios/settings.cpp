#include "scenarios/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "scenarios/key_limits.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

// Numbers, lists and tables are TOML; anything else is text that needs no quotes.
toml::table value_of(std::string_view text) {
  try {
    check_key_limits(text, "--set");
    return toml::parse(fmt::format("value = {}", text));
  } catch (const toml::parse_error&) {
    return toml::table{{"value", text}};
  } catch (const InputError&) {
    return toml::table{{"value", text}};
  }
}

}  // namespace

void apply_setting(toml::table& scenario, std::string_view setting) {
  const auto equals = setting.find('=');
  const auto dot = setting.substr(0, equals).rfind('.');
  if (equals == std::string_view::npos || dot == std::string_view::npos) {
    throw InputError("--set: expected NAME.KEY=VALUE, such as leak.from=14:00, not '{}'", setting);
  }
  const std::string_view name = setting.substr(0, dot);
  constexpr std::size_t most_listed = 50;
  std::vector<toml::table*> targets;
  std::vector<std::string> names{"application", "startup"};
  if (std::ranges::find(names, name) != names.end()) {
    targets.push_back(scenario.emplace<toml::table>(name).first->second.as_table());
  }
  for (auto&& [key, section] : scenario) {
    if (!section.is_array_of_tables()) continue;
    for (toml::node& entry : *section.as_array()) {
      const auto its_name = entry.at_path("name").value<std::string>();
      if (its_name == name) targets.push_back(entry.as_table());
      if (its_name && names.size() < most_listed && std::ranges::find(names, *its_name) == names.end())
        names.push_back(*its_name);
    }
  }
  std::erase(targets, nullptr);
  if (targets.empty())
    throw InputError("--set: nothing is named '{}'; the names are {}", name, fmt::join(names, ", "));
  const toml::table value = value_of(setting.substr(equals + 1));
  for (toml::table* target : targets)
    target->insert_or_assign(setting.substr(dot + 1, equals - dot - 1), value["value"]);
}

}  // namespace gcsmith
