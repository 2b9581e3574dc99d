#pragma once

// Boost.Program_options behind the little that the commands need. Every value is kept as text.

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "app/cli/commands.h"
#include "sim/input_error.h"

namespace gcsmith::cli {

struct Option {
  const char* name;   // "output,o"
  const char* value;  // its name in the help, or null for a switch
  const char* help;
  bool repeats = false;
};

inline std::vector<Option> joined(std::span<const Option> first, std::span<const Option> second) {
  std::vector<Option> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  return all;
}

// The words before the first `--`, and those after it.
inline std::pair<Arguments, Arguments> split_at_dashes(const Arguments& words) {
  const auto dashes = std::ranges::find(words, "--");
  return {{words.begin(), dashes}, {dashes == words.end() ? dashes : dashes + 1, words.end()}};
}

class Options {
 public:
  // Prints the help and gives nothing if that was asked for.
  static std::optional<Options> read(const Arguments& arguments, std::string_view usage,
                                     std::span<const Option> known);

  [[nodiscard]] const Arguments& operands() const { return operands_; }
  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] Arguments all(const std::string& name) const {
    return has(name) ? values_.at(name) : Arguments{};
  }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
    return has(name) ? std::optional(values_.at(name).front()) : std::nullopt;
  }
  [[nodiscard]] std::string needed(const std::string& name) const {
    if (!has(name)) throw InputError("--{} is needed; see --help", name);
    return values_.at(name).front();
  }
  [[nodiscard]] std::optional<std::int64_t> integer(const std::string& name, std::int64_t minimum,
                                                    std::int64_t maximum) const;

  // An error from `parse` is passed on with the option's name.
  template <class Parse>
  [[nodiscard]] auto as(const std::string& name, Parse parse) const -> std::optional<decltype(parse(name))> {
    if (!has(name)) return std::nullopt;
    try {
      return parse(values_.at(name).front());
    } catch (const InputError& error) {
      throw InputError("--{}: {}", name, error.what());
    }
  }

  void forbid_together(const std::string& a, const std::string& b) const {
    if (has(a) && has(b)) throw InputError("give --{} or --{}, not both", a, b);
  }

 private:
  Arguments operands_;
  std::map<std::string, Arguments> values_;
};

}  // namespace gcsmith::cli
