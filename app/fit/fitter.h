#pragma once

// Searches for the scenario whose simulation is most like a log. The same log always gives the same one.

#include "app/fit/likeness.h"
#include "validators/read/provenance.h"

namespace gcsmith {

struct Fit {
  std::string scenario;
  Span real, simulated;
  std::vector<Unknown> unknowns;
};

// Throws InputError for a log that is too short, or has no times or sizes.
Fit fit_scenario(const Observations::Run& log, const Provenance& provenance, std::size_t jobs);

}  // namespace gcsmith
