#pragma once

// The log of a recipe, in memory, with all that is known of it.

#include "app/corpus/recipe.h"
#include "emitters/json/json_lines.h"
#include "sim/diagnosis/diagnosis.h"

namespace gcsmith {

struct Sample {
  explicit Sample(const Recipe& its_recipe);

  // The `gcsmith run` that writes the same log and truth from the scenario, as a line for a shell.
  [[nodiscard]] std::string command(std::string_view scenario_file, std::string_view stem) const;

  Recipe recipe;
  RandomScenario scenario;
  RunSettings settings;
  RunDescription run;
  std::vector<Passage> passages;
  WordingMarks wordings{};
  Points points;
  const HazardKind* hazard = nullptr;  // none if the log had no place for it
};

Expectation expectation_of(std::span<const Passage> passages);
std::string text_of(std::span<const Passage> passages);

// How far a sum of that many pauses may lie from the truth, for the digits that the dialect prints.
double tolerance_ms(Dialect dialect, std::int64_t pauses);
// The expected summary, with its tolerance.
void write_expected(JsonLines& json, const Expectation& expectation, Dialect dialect);

}  // namespace gcsmith
