#pragma once

// Values of flags, as the JVM reads and checks them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/flags/java_flags.h"

namespace gcsmith {

// A decimal or hexadecimal number with at most one letter of unit: 512m, 4G.
std::optional<std::uint64_t> parse_java_size(std::string_view text);

// The same, as far as that JDK reads it.
std::optional<std::uint64_t> parse_size_on(int jdk, std::string_view text);

// Whether it has the form of that flag's values, whatever its range.
bool is_readable(int jdk, const FlagSpec& spec, std::string_view text);

// The value in the form that JavaFlags keeps. Throws Refusal if it is malformed or out of range.
std::string checked_value(int jdk, const FlagSpec& spec, std::string_view text);

}  // namespace gcsmith
