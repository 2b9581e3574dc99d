#include "sim/flags/java_environment.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/flags/argument_text.h"
#include "sim/flags/option_kinds.h"
#include "sim/flags/option_order.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr auto read_by_a_jvm = words("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS",
                                     "OPENJ9_JAVA_OPTIONS", "IBM_JAVA_OPTIONS");
constexpr auto unrelated_variables =
    words("JAVA_HOME", "JRE_HOME", "CLASSPATH", "PATH", "LANG", "LC_ALL", "TZ");

template <class List>
bool is_among(const List& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

bool is_unused(const ScriptVariable& variable) {
  return !variable.is_used && !split_arguments(variable.value).empty() &&
         !is_among(unrelated_variables, variable.name);
}

bool is_list_of_options(const std::vector<std::string>& parts) {
  return parts[0].find_first_of("-@$%") == 0 && std::ranges::any_of(parts, [](const std::string& part) {
           return looks_like_java_option(part) || part.starts_with('@');
         });
}

void remark_on_unused(const std::vector<std::string_view>& names, PastedLine& line) {
  if (names.empty()) return;
  line.remarks.push_back(fmt::format("java does not read the variable{} {}, and nothing here passes {} on",
                                     names.size() > 1 ? "s" : "", fmt::join(names, ", "),
                                     names.size() > 1 ? "them" : "it"));
}

}  // namespace

void JavaEnvironment::capture(const ScriptVariables& variables) {
  captured_.clear();
  for (const ScriptVariable& variable : variables.all()) {
    const bool is_prefix = variables.is_prefix(variable.name);
    const bool is_inherited = is_among(read_by_a_jvm, variable.name) && !withheld_.contains(variable.name);
    if (!variable.value.empty() && (is_prefix || is_inherited)) captured_.push_back({variable, is_prefix});
  }
}

void JavaEnvironment::apply_options_of_env(const Statement& options) {
  const bool hides_all = is_among(options, "-i") || is_among(options, "--ignore-environment");
  std::erase_if(captured_, [&](const Captured& each) {
    const std::string& name = each.variable.name;
    return !each.is_prefix && (hides_all || is_among(options, name) || is_among(options, "--unset=" + name));
  });
}

void JavaEnvironment::settle(const ScriptVariables& variables, PastedLine& line) {
  if (!line.names_launcher) capture(variables);
  std::vector<std::string_view> unused;
  for (const auto& [variable, is_prefix] : captured_) {
    if (!is_among(read_by_a_jvm, variable.name)) {
      if (is_unused(variable)) unused.push_back(variable.name);
      continue;
    }
    line.environment[variable.name] = variable.value;
    // Such a line may as well come from a file of variables, all of which reach java.
    if (line.names_launcher && !variable.is_exported && !is_prefix)
      line.remarks.push_back(
          fmt::format("{} is applied, but java sees it only if it is exported, and nothing here does that",
                      variable.name));
  }
  std::vector<OptionList> meant;
  for (const ScriptVariable& variable : variables.all()) {
    if (line.environment.contains(variable.name) || !is_unused(variable)) continue;
    std::vector<std::string> parts = split_arguments(variable.value);
    if (is_among(read_by_a_jvm, variable.name)) {
      line.remarks.push_back(fmt::format("{} is not in the environment of the java command", variable.name));
    } else if (!line.names_launcher && is_list_of_options(parts)) {
      meant.push_back({variable.name, std::move(parts)});
    } else if (!is_among(unused, variable.name)) {
      unused.push_back(variable.name);
    }
  }
  meant.push_back({"the rest of the line", std::move(line.arguments)});
  line.arguments = in_likely_order(std::move(meant), line.remarks);
  remark_on_unused(unused, line);
}

}  // namespace gcsmith
