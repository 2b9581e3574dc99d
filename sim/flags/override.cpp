#include "sim/flags/override.h"

#include <algorithm>
#include <span>

#include "sim/flags/flag_values.h"
#include "sim/flags/option_kinds.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr auto collector_flags =
    words("UseSerialGC", "UseParallelGC", "UseParallelOldGC", "UseParNewGC", "UseConcMarkSweepGC", "UseG1GC",
          "UseZGC", "UseShenandoahGC", "UseEpsilonGC");

template <class List>
bool is_among(const List& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

bool is_collector_option(std::string_view option) {
  return is_among(collector_flags, flag_name(option)) || flag_name(option) == "AggressiveHeap" ||
         option == "-Xincgc" || option == "-Xconcgc";
}

bool selects_collector(std::string_view option) {
  return !option.starts_with("-XX:-") && is_collector_option(option);
}

// The last value that the options give to one of the heap's bounds, in either spelling.
std::optional<std::uint64_t> size_in(std::span<const std::string> options, std::string_view prefix,
                                     std::string_view flag) {
  std::optional<std::uint64_t> size;
  for (const std::string_view option : options) {
    if (option.starts_with(prefix)) size = parse_java_size(option.substr(prefix.size()));
    if (flag_name(option) == flag) size = parse_java_size(option.substr(option.find('=') + 1));
  }
  return size;
}

struct Sizes {
  explicit Sizes(std::span<const std::string> options)
      : most(size_in(options, "-Xmx", "MaxHeapSize")),
        initial(size_in(options, "-Xms", "InitialHeapSize")),
        young(size_in(options, "-Xmn", "NewSize")),
        most_young(size_in(options, "-Xmn", "MaxNewSize")) {}

  std::optional<std::uint64_t> most, initial, young, most_young;
};

// A size outranks a share, so the scenario's size would leave the user's share without effect.
struct Shares {
  explicit Shares(const std::vector<std::string>& options) {
    for (const std::string& option : options) {
      const std::string_view name = flag_name(option);
      of_most |= option == "-XX:+AggressiveHeap" ||
                 is_among(words("MaxRAM", "MaxRAMPercentage", "MaxRAMFraction", "MinRAMPercentage",
                                "MinRAMFraction", "DefaultMaxRAMFraction", "ErgoHeapSizeLimit"),
                          name);
      of_initial |=
          name == "InitialRAMPercentage" || name == "InitialRAMFraction" || option == "-Xtune:throughput";
      of_young |= is_among(words("NewRatio", "G1NewSizePercent", "G1MaxNewSizePercent"), name);
    }
  }

  bool of_most = false, of_initial = false, of_young = false;
};

bool gives_way(const Sizes& preset, const Sizes& user, const Shares& shares) {
  const auto exceeds = [](auto size, auto limit) { return size && limit && *size > *limit; };
  const bool is_young = preset.young || preset.most_young;
  if (shares.of_most && !user.most && (preset.most || preset.initial || is_young)) return true;
  if ((shares.of_initial && preset.initial) || (shares.of_young && is_young)) return true;
  return exceeds(preset.initial, user.most) || exceeds(user.initial, preset.most) ||
         (user.most && std::max(preset.young, preset.most_young) >= user.most) ||
         exceeds(preset.young, user.most_young);
}

}  // namespace

bool is_logging_option(std::string_view option) {
  if (option.starts_with("-Xlog") || option.starts_with("-Xverbosegclog") || option == "-verbose:gc" ||
      option == "-verbosegc")
    return true;
  // JDK 8 has every print flag that later JDKs kept.
  return find_flag(8, flag_name(option)).value_or(FlagSpec{}).topic == "log";
}

bool is_rotation_option(std::string_view option) {
  const auto has = [option](std::string_view part) { return option.find(part) != std::string_view::npos; };
  if (option.starts_with("-Xlog:")) return (has("filecount=") || has("filesize=")) && !has("filecount=0");
  return option == "-XX:+UseGCLogFileRotation" || (option.starts_with("-Xverbosegclog") && has(","));
}

std::string_view collector_flag_for(std::string_view option) {
  const std::string_view name = flag_name(option);
  const auto has = [name](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (is_among(collector_flags, name)) return {};
  if (name.starts_with("G1")) return "UseG1GC";
  if (name.starts_with("Shenandoah")) return "UseShenandoahGC";
  if (name.starts_with("Epsilon")) return "UseEpsilonGC";
  if (name.size() > 1 && name[0] == 'Z' && name[1] >= 'A' && name[1] <= 'Z') return "UseZGC";
  return has("CMS") || has("FLS") ? "UseConcMarkSweepGC" : "";
}

bool is_missing_from(int jdk, std::string_view option) {
  const std::optional<FlagSpec> flag = find_flag(jdk, flag_name(option));
  return option.starts_with("-XX:") && (!flag || flag->type == "removed");
}

std::vector<std::string> overridden(std::vector<std::string> defaults, const std::vector<std::string>& user) {
  if (std::ranges::any_of(user, selects_collector)) {
    std::erase_if(defaults, [&](const std::string& preset) {
      const std::string_view owner = collector_flag_for(preset);
      return is_collector_option(preset) ||
             (!owner.empty() && !is_among(user, fmt::format("-XX:+{}", owner)));
    });
  }
  if (std::ranges::any_of(user, is_logging_option)) std::erase_if(defaults, is_logging_option);
  const Sizes sizes(user);
  const Shares shares(user);
  std::erase_if(defaults, [&](const std::string& preset) {
    return gives_way(Sizes({&preset, 1}), sizes, shares);
  });
  defaults.insert(defaults.end(), user.begin(), user.end());
  return defaults;
}

}  // namespace gcsmith
