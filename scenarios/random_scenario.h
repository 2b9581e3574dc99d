#pragma once

// Scenarios that are made up from a seed, and scaled so that any heap sees some dozens of collections.

#include <string>

#include "sim/units.h"
#include "sim/vocabulary.h"

namespace gcsmith {

enum class Story : std::uint8_t {
  steady,
  churn,
  explicit_gc,
  overload,
  leak,
  humongous,
  classes,
  class_leak,
  locker,
  references,
  starved,
  spike,
  weeks,
  idle,
};
template <>
inline constexpr auto names_of<Story> = words("steady", "churn", "explicit", "overload", "leak", "humongous",
                                              "classes", "class-leak", "locker", "references", "starved",
                                              "spike", "weeks", "idle");

struct RandomScenario {
  std::string duration, toml;  // the TOML has no [jvm] table
};

RandomScenario random_scenario(Story story, Bytes heap, std::uint64_t seed);

}  // namespace gcsmith
