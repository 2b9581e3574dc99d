#pragma once

// Random scenarios and flags for properties. Each draws from RapidCheck, so a failure shrinks.

#include "tests/support/harness.h"

namespace gcsmith {

int between(int low, int high);
bool one_in(int odds);
std::string any_of(std::initializer_list<std::string> choices);

struct Trial {
  std::string scenario, flags;
  int jdk = 0;
  std::uint64_t seed = 0;
  double immortal_bytes_per_second = 0;
  bool is_openj9 = false;

  [[nodiscard]] Simulated run(const std::string& logging = "") const;
};

Trial any_trial();
std::string any_logging(const Trial& trial);

}  // namespace gcsmith
