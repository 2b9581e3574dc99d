#pragma once

// Outcomes over seeds, as a table.

#include "app/compare/outcome.h"
#include "emitters/explain/phrasebook.h"

namespace gcsmith {

struct ComparedRun {
  std::string name;
  std::string refusal;  // why the JVM would not start
  std::vector<Outcome> by_seed;
};

using Table = std::vector<std::vector<std::string>>;

// With a heading. A run that ran out of memory with any seed is never the best.
Table comparison_table(const std::vector<ComparedRun>& runs, const Phrasebook& words);
std::string comparison_csv(const std::vector<ComparedRun>& runs);
// The first and last columns are flush left.
std::string aligned(const Table& table);

}  // namespace gcsmith
