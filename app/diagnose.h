#pragma once

// Concludes a diagnosis with what a reader or a simulation knows beside the events.

#include "app/simulation.h"
#include "emitters/explain/advice.h"
#include "sim/overview.h"

namespace gcsmith {

class LogReader;

struct Diagnosed {
  [[nodiscard]] WordedDiagnosis worded(const Phrasebook& words) const {
    return put_into_words(conclusion, trials, words);
  }

  Conclusion conclusion;
  Trials trials;
};

Diagnosed diagnose_log(const Diagnosis& diagnosis, const LogReader& reader);

// The diagnosis and the overview are of that simulation's run. It runs the scenario again with the remedies
// for each point, until one cures it.
Diagnosed diagnose_scenario(const Diagnosis& diagnosis, const Overview& overview,
                            const Simulation& simulation, const Scenario& scenario,
                            const RunSettings& settings);

}  // namespace gcsmith
