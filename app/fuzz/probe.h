#pragma once

// Learns which dialects a parser reads at all.

#include <set>

#include "app/corpus/plan.h"
#include "app/fuzz/excerpt.h"

namespace gcsmith {

struct Support {
  std::set<std::string> read, unsupported;
};

// `required` are dialects, or their first or last parts, that count as read whatever the parser says. Throws
// InputError if it reads nothing.
Support probe(std::vector<ParserDriver>& drivers, const ParserCommand& command, const Choices& choices,
              const std::vector<std::string>& required);

}  // namespace gcsmith
