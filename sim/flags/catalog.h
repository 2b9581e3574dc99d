#pragma once

// The flags and log tags that each JDK knows, as its own JVM listed them (see record_catalog.py).

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace gcsmith {

struct FlagSpec {
  std::string_view name;
  std::string_view type;    // a C++ type of the JVM, or "removed" or "alias"
  std::string_view access;  // "diagnostic" or "experimental" if it must be unlocked
  std::string_view topic;   // "gc", "log" or empty
  std::string_view default_value, minimum, maximum;
  std::string_view since;  // the release that deprecated or removed it
};

std::optional<FlagSpec> find_flag(int jdk, std::string_view name);
std::vector<std::string_view> flag_names(int jdk);

struct LogTags {
  std::vector<std::string_view> tags;
  std::vector<std::string_view> tag_sets;  // such as "gc+heap"
};

LogTags log_tags(int jdk);

}  // namespace gcsmith
