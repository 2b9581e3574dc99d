#pragma once

// What follows from an episode's figures, in plain words.

#include "emitters/explain/episode.h"
#include "emitters/explain/phrasebook.h"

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

}  // namespace gcsmith
