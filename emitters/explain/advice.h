#pragma once

// A diagnosis in plain words, and as JSON.

#include "emitters/explain/phrasebook.h"
#include "sim/diagnosis/diagnosis.h"
#include "sim/diagnosis/remedies.h"

namespace gcsmith {

// A scenario, run again with a remedy.
struct Trial {
  struct Figures {
    Duration longest_pause{};
    double throughput = 1;
  };

  Remedy remedy;
  bool cures = false;
  Figures before, after;
  std::vector<Problem> new_points;
};
using Trials = std::map<Problem, Trial>;

struct Advice {
  std::string title, evidence, remedy;
  std::vector<std::string> flags;  // of the remedy
};

struct WordedDiagnosis {
  Health verdict = Health::too_little;
  std::vector<std::string> remarks;  // on the whole: the verdict, and what is too slight to be a point
  std::vector<Advice> advice;        // for each point
};

WordedDiagnosis put_into_words(const Conclusion& conclusion, const Trials& trials, const Phrasebook& words);

// One line.
std::string diagnosis_json(const Conclusion& conclusion, const Trials& trials, const WordedDiagnosis& worded);

}  // namespace gcsmith
