#pragma once

// What OpenJ9 makes of HotSpot's -Xlog. Source: parseXlogForCompatibility in jvminit.c.

#include <optional>
#include <string>
#include <string_view>

namespace gcsmith::openj9 {

struct XlogMeaning {
  bool logs_gc = false;
  std::optional<std::string> path;  // with the tokens of -Xverbosegclog; none: standard error
  bool is_understood = true;        // if not, the JVM warns, and obeys as much as it can
};

// Throws Refusal if it is malformed.
XlogMeaning read_xlog(std::string_view option);

}  // namespace gcsmith::openj9
