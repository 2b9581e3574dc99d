#pragma once

// Takes a simulation's log through hazards.

#include "app/simulation.h"
#include "emitters/hazards/catalog.h"
#include "emitters/hazards/passage_cutter.h"

namespace gcsmith {

using Hazards = std::vector<const HazardKind*>;

// In the order in which they happen. Throws InputError for an unknown name, or two that exclude each other.
Hazards hazards_named(const std::vector<std::string>& names);
// Sets what they presuppose, such as a log on the console. Call it before the simulation is made.
void prepare_for(const Hazards& hazards, const Scenario& scenario, RunSettings& settings);

class HazardChain {
 public:
  // Throws InputError for a hazard that cannot happen to this log.
  HazardChain(const Hazards& hazards, const Simulation& simulation, const Scenario& scenario,
              const RunSettings& settings, PassageSink& end);

  // Where the simulation's events go.
  [[nodiscard]] PassageCutter& input() const { return *cutter_; }
  // After the run: those for which the log had no place.
  [[nodiscard]] Hazards missed() const;

 private:
  std::vector<std::pair<const HazardKind*, std::unique_ptr<Hazard>>> links_;
  std::unique_ptr<PassageCutter> cutter_;
};

}  // namespace gcsmith
