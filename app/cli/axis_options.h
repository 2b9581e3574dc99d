#pragma once

// The options that `corpus` and `fuzz` share.

#include "app/cli/options.h"
#include "app/corpus/plan.h"

namespace gcsmith::cli {

inline constexpr auto axis_options = std::to_array<Option>({
    {"out-dir", "DIR", "write into this folder"},
    {"seed", "N", "the same seed gives the same logs (1)"},
    {"jobs", "N", "how many to do at once (all cores)"},
    {"jdk", "LIST", "only these, such as 8,17,openj9; see gcsmith list axes", true},
    {"collector", "LIST", "only these", true},
    {"scenario", "LIST", "only these", true},
    {"heap", "LIST", "only these", true},
    {"logging", "LIST", "only these", true},
    {"decorators", "LIST", "only these", true},
    {"hazard", "LIST", "only these; none for logs as the JVM wrote them", true},
});

struct AxisRequest {
  explicit AxisRequest(const Options& options);

  std::string folder;
  std::uint64_t seed;
  std::size_t jobs;
  Choices choices;
  std::string as_options;  // the seed and the filters, for a command line
};

}  // namespace gcsmith::cli
