#pragma once

// The JVM that a log states or implies.

#include "app/fit/observation.h"
#include "app/fit/workload.h"
#include "app/simulation.h"
#include "validators/read/provenance.h"

namespace gcsmith {

struct JvmGuess {
  GuessedJvm jvm;
  // Flags that the log may imply. Each is kept only if it makes the simulation more like the log.
  std::vector<std::vector<std::string>> candidates;
  std::vector<Unknown> unknowns;
};

JvmGuess guess_jvm(const Bearings& bearings, const Provenance& provenance);
RunSettings settings_of(const GuessedJvm& jvm);
bool starts(const GuessedJvm& jvm);

}  // namespace gcsmith
