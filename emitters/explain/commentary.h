#pragma once

// What follows from an episode's figures, and from a diagnosis, in plain words.

#include "emitters/explain/episode.h"
#include "emitters/explain/phrasebook.h"
#include "sim/diagnosis.h"

namespace gcsmith {

struct Remark {
  std::string key, text;
  bool is_routine = false;  // once is enough
};

struct Comment {
  std::string kind;  // a key of the phrasebook
  std::string headline;
  std::vector<Remark> remarks;
};

std::string kind_of(const Episode& episode);
Comment comment_on(const Episode& episode, const Phrasebook& words);

struct Advice {
  std::string title, evidence, remedy;
};

// `place` is where in the log, if that is known.
Advice advice_for(const Symptom& symptom, const std::string& place, const Phrasebook& words);

}  // namespace gcsmith
