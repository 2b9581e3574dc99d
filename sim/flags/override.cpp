#include "sim/flags/override.h"

#include <algorithm>

#include "sim/flags/flag_values.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr auto collector_flags =
    words("UseSerialGC", "UseParallelGC", "UseParallelOldGC", "UseParNewGC", "UseConcMarkSweepGC", "UseG1GC",
          "UseZGC", "UseShenandoahGC", "UseEpsilonGC");

std::string_view flag_name(std::string_view option) {
  if (!option.starts_with("-XX:")) return {};
  option.remove_prefix(std::min(option.find_first_not_of("+-", 4), option.size()));
  return option.substr(0, option.find('='));
}

bool is_collector_option(std::string_view option) {
  return std::ranges::find(collector_flags, flag_name(option)) != collector_flags.end();
}

bool selects_collector(std::string_view option) {
  return option.starts_with("-XX:+") && is_collector_option(option);
}

std::optional<std::uint64_t> size_after(std::string_view option, std::string_view prefix) {
  return option.starts_with(prefix) ? parse_java_size(option.substr(prefix.size())) : std::nullopt;
}

bool contradicts(std::string_view user, std::string_view preset) {
  if (const auto max = size_after(user, "-Xmx")) {
    return size_after(preset, "-Xms") > max || size_after(preset, "-Xmn") >= max;
  }
  const auto preset_max = size_after(preset, "-Xmx");
  return preset_max && size_after(user, "-Xms") > preset_max;
}

}  // namespace

bool is_logging_option(std::string_view option) {
  if (option.starts_with("-Xlog") || option.starts_with("-Xverbosegclog") || option == "-verbose:gc" ||
      option == "-verbosegc")
    return true;
  // JDK 8 has every print flag that later JDKs kept.
  return find_flag(8, flag_name(option)).value_or(FlagSpec{}).topic == "log";
}

bool is_missing_from(int jdk, std::string_view option) {
  const std::optional<FlagSpec> flag = find_flag(jdk, flag_name(option));
  return option.starts_with("-XX:") && (!flag || flag->type == "removed");
}

std::vector<std::string> overridden(std::vector<std::string> defaults, const std::vector<std::string>& user) {
  if (std::ranges::any_of(user, selects_collector)) std::erase_if(defaults, is_collector_option);
  if (std::ranges::any_of(user, is_logging_option)) std::erase_if(defaults, is_logging_option);
  for (const std::string& option : user) {
    std::erase_if(defaults, [&](const std::string& preset) { return contradicts(option, preset); });
  }
  defaults.insert(defaults.end(), user.begin(), user.end());
  return defaults;
}

}  // namespace gcsmith
