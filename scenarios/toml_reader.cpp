#include "scenarios/toml_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "sim/text.h"

namespace gcsmith {

std::string TomlValue::origin() const {
  const toml::source_region& source = node_->source();
  return source.path ? fmt::format("{}:{}", *source.path, std::max(source.begin.line, 1U)) : "--set";
}

void TomlValue::fail(std::string_view problem) const {
  throw InputError("{}: {}{}{}", origin(), key_, key_.empty() ? "" : ": ", problem);
}

std::string TomlValue::text() const {
  if (const auto* value = node_->as_string()) return value->get();
  fail("expected text in quotes");
}

std::string TomlValue::quantity_text() const {
  if (!node_->is_number() && !node_->is_date_time() && !node_->is_date() && !node_->is_time()) return text();
  std::ostringstream typed;
  typed << toml::node_view<const toml::node>(*node_);
  return typed.str();
}

bool TomlValue::boolean() const {
  if (const auto* value = node_->as_boolean()) return value->get();
  fail("expected true or false");
}

std::int64_t TomlValue::integer(std::int64_t minimum, std::int64_t maximum) const {
  const auto* value = node_->as_integer();
  if (value == nullptr || value->get() < minimum || value->get() > maximum) {
    fail(fmt::format("expected a whole number from {} to {}, without quotes", minimum, maximum));
  }
  return value->get();
}

double TomlValue::number(double minimum, double maximum) const {
  const auto value = node_->is_number() ? node_->value<double>() : std::nullopt;
  if (!value || !(*value >= minimum && *value <= maximum)) {
    fail(fmt::format("expected a number from {} to {}, without quotes", minimum, maximum));
  }
  return *value;
}

std::vector<TomlValue> TomlValue::items() const {
  const toml::array* array = node_->as_array();
  if (array == nullptr)
    fail(is_table() ? fmt::format("expected a list; write [[{}]]", key_) : "expected a list");
  std::vector<TomlValue> items;
  items.reserve(array->size());
  for (const toml::node& item : *array) items.emplace_back(item, key_);
  return items;
}

TomlTable TomlValue::table(std::span<const std::string_view> keys) const {
  const toml::table* table = node_->as_table();
  if (table == nullptr) fail("expected a table");
  for (const auto& [key, value] : *table) {
    const std::string name = lower_case(key.str());
    if (std::ranges::find(keys, name) == keys.end()) {
      TomlValue(value, {}).fail(fmt::format("unknown key '{}'; did you mean '{}'? Valid here: {}", key.str(),
                                            nearest(name, keys), fmt::join(keys, ", ")));
    }
    if (name != key.str() && table->contains(name)) TomlValue(value, key.str()).fail("is given twice");
  }
  return {*table, *this};
}

std::optional<TomlValue> TomlTable::find(std::string_view key) const {
  for (const auto& [name, value] : *table_) {
    if (name.str().size() == key.size() && lower_case(name.str()) == key) return TomlValue(value, name.str());
  }
  return std::nullopt;
}

TomlValue TomlTable::get(std::string_view key) const {
  if (const auto value = find(key)) return *value;
  self_.fail(fmt::format("the key '{}' is missing", key));
}

std::string_view TomlTable::one_of(std::span<const std::string_view> keys) const {
  std::vector<std::string_view> present;
  std::ranges::copy_if(keys, std::back_inserter(present),
                       [&](std::string_view key) { return find(key).has_value(); });
  if (present.size() != 1) self_.fail(fmt::format("needs exactly one of {}", fmt::join(keys, ", ")));
  return present.front();
}

void TomlTable::forbid(std::string_view key, std::string_view other) const {
  if (const auto value = find(key)) value->fail(fmt::format("has no meaning beside '{}'", other));
}

}  // namespace gcsmith
