#pragma once

// The few numbers that a fitted scenario is made of, and its text.

#include <string>
#include <vector>

#include "sim/workload/scenario.h"

namespace gcsmith {

// Rates are bytes per second.
struct Period {
  double from = 0, to = 0;
  double brief = 0, medium = 0, large = 0;
  double kept = 0;  // bytes that live for ever, at its end
};

struct GuessedJvm {
  VmKind vm = VmKind::hotspot;
  int jdk = 0;
  std::int64_t cpus = 0;
  Bytes memory, heap, region;
  std::vector<std::string> flags;
};

struct Workload {
  [[nodiscard]] std::string toml() const;

  GuessedJvm jvm;
  std::vector<Period> periods;
  double duration = 0;
  double brief_life = 0, medium_life = 0, large_life = 0;  // means, in seconds
  bool has_long_tail = false;                              // the medium lifetimes are exponential
  double speed = 1;
  std::string extras;  // class loading and explicit collections, as TOML
  std::vector<Unknown> unknowns;
};

// Four digits of it.
std::string time_text(double seconds);
std::string size_text(double bytes);

}  // namespace gcsmith
