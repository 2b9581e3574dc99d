#include "sim/flags/script_variables.h"

#include <algorithm>

#include "sim/flags/shell_words.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::size_t most_text = std::size_t{16} << 20U;

}  // namespace

ScriptVariable* ScriptVariables::find(std::string_view name, bool ignores_case) {
  const auto found = std::ranges::find_if(variables_, [&](const ScriptVariable& each) {
    return each.name == name ||
           (ignores_case && each.name.size() == name.size() && lower_case(each.name) == lower_case(name));
  });
  return found == variables_.end() ? nullptr : &*found;
}

ScriptVariable* ScriptVariables::find_without_prefixes(std::string_view name, bool ignores_case) {
  for (Earlier& earlier : before_prefixes_) {
    if (earlier.variable.name == name) return earlier.was_known ? &earlier.variable : nullptr;
  }
  return find(name, ignores_case);
}

ScriptVariable& ScriptVariables::named(std::string_view name) {
  ScriptVariable* const known = find(name, false);
  return known != nullptr ? *known : variables_.emplace_back(ScriptVariable{std::string(name)});
}

std::string ScriptVariables::expanded(std::string_view text) { return expanded(text, true); }

std::string ScriptVariables::expanded_without_prefixes(std::string_view text) {
  return expanded(text, false);
}

std::string ScriptVariables::expanded(std::string_view text, bool sees_prefixes) {
  std::string result;
  while (!text.empty()) {
    const VariableUse use = variable_at_start(text);
    const std::size_t length = std::max<std::size_t>(use.length, 1);
    const bool ignores_case = text[0] == '%';
    ScriptVariable* known = nullptr;
    if (use.length > 0)
      known = sees_prefixes ? find(use.name, ignores_case) : find_without_prefixes(use.name, ignores_case);
    std::string_view value = text.substr(0, length);
    if (known != nullptr) {
      known->is_used = true;
      value = known->value;
    }
    if (!use.fallback.empty() && (known == nullptr || value.empty())) value = use.fallback;
    text_made_ += value.size();
    if (text_made_ > most_text) throw InputError("the java flags expand to more than 16MB");
    result += value;
    text.remove_prefix(length);
  }
  return result;
}

bool ScriptVariables::is_prefix(std::string_view name) const {
  return std::ranges::any_of(before_prefixes_,
                             [name](const Earlier& each) { return each.variable.name == name; });
}

void ScriptVariables::begin_prefix(std::string_view name) {
  if (is_prefix(name)) return;
  const ScriptVariable* const known = find(name, false);
  before_prefixes_.push_back(
      {known != nullptr ? *known : ScriptVariable{std::string(name)}, known != nullptr});
}

void ScriptVariables::undo_prefixes() {
  for (const Earlier& earlier : before_prefixes_) {
    if (earlier.was_known) {
      named(earlier.variable.name) = earlier.variable;
    } else {
      std::erase_if(variables_,
                    [&](const ScriptVariable& each) { return each.name == earlier.variable.name; });
    }
  }
  before_prefixes_.clear();
}

}  // namespace gcsmith
