#pragma once

// Typed access to a parsed scenario, with errors that name the file, the line and the key.

#include <toml++/toml.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/input_error.h"

namespace gcsmith {

class TomlTable;

class TomlValue {
 public:
  TomlValue(const toml::node& node, std::string_view key) : node_(&node), key_(key) {}

  [[nodiscard]] std::string origin() const;
  [[noreturn]] void fail(std::string_view problem) const;

  [[nodiscard]] bool is_table() const { return node_->is_table(); }
  [[nodiscard]] bool is_array() const { return node_->is_array(); }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer(std::int64_t minimum, std::int64_t maximum) const;
  [[nodiscard]] double number(double minimum, double maximum) const;
  [[nodiscard]] std::vector<TomlValue> items() const;
  // Refuses any key but these.
  [[nodiscard]] TomlTable table(std::span<const std::string_view> keys) const;

  // Reads a quantity from text. A bare number or date reaches the parser too, which says what it lacks.
  template <class Parse>
  auto as(Parse parse) const {
    const std::string typed = quantity_text();
    try {
      return parse(typed);
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

 private:
  [[nodiscard]] std::string quantity_text() const;

  const toml::node* node_;
  std::string_view key_;
};

class TomlTable {
 public:
  [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;
  [[nodiscard]] TomlValue get(std::string_view key) const;
  // The one of these keys that is present; having none or several is an error.
  [[nodiscard]] std::string_view one_of(std::span<const std::string_view> keys) const;
  // Refuses a key that has no meaning beside `other`.
  void forbid(std::string_view key, std::string_view other) const;

 private:
  friend TomlValue;
  TomlTable(const toml::table& table, TomlValue self) : table_(&table), self_(self) {}

  const toml::table* table_;
  TomlValue self_;
};

}  // namespace gcsmith
