#include "sim/flags/java_flags.h"

#include <charconv>

namespace gcsmith {

bool JavaFlags::exists(std::string_view name) const {
  const auto spec = find_flag(jdk_, name);
  return spec && spec->type != "removed";
}

void JavaFlags::set(std::string_view name, std::string value) {
  settings_[std::string(name)] = {std::move(value), true};
}

void JavaFlags::set_ergonomic(std::string_view name, std::string value) {
  settings_[std::string(name)].value = std::move(value);
}

bool JavaFlags::given(std::string_view name) {
  consulted_.emplace(name);
  const auto setting = settings_.find(name);
  return setting != settings_.end() && setting->second.given;
}

std::string_view JavaFlags::text(std::string_view name) {
  consulted_.emplace(name);
  if (const auto setting = settings_.find(name); setting != settings_.end()) return setting->second.value;
  return find_flag(jdk_, name).value_or(FlagSpec{}).default_value;
}

bool JavaFlags::enabled(std::string_view name) { return text(name) == "true"; }

double JavaFlags::real(std::string_view name) {
  const std::string_view digits = text(name);
  double value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

std::string JavaFlags::option(const std::string& name, const std::string& value) {
  if (value == "true") return "-XX:+" + name;
  if (value == "false") return "-XX:-" + name;
  return fmt::format("-XX:{}={}", name, value);
}

std::vector<std::string> JavaFlags::ignored() const {
  std::vector<std::string> options;
  for (const auto& [name, setting] : settings_) {
    const FlagSpec spec = find_flag(jdk_, name).value_or(FlagSpec{});
    if (setting.given && !spec.topic.empty() && setting.value != spec.default_value &&
        !consulted_.contains(name)) {
      options.push_back(option(name, setting.value));
    }
  }
  return options;
}

std::vector<std::string> JavaFlags::gc_listing() const {
  std::vector<std::string> options;
  for (const auto& [name, setting] : settings_) {
    if (setting.given && find_flag(jdk_, name).value_or(FlagSpec{}).topic == "gc")
      options.push_back(option(name, setting.value));
  }
  return options;
}

std::vector<std::string> JavaFlags::listing() const {
  std::vector<std::string> options;
  options.reserve(settings_.size());
  for (const auto& [name, setting] : settings_) options.push_back(option(name, setting.value));
  return options;
}

}  // namespace gcsmith
