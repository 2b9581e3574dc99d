#pragma once

// What sets an event apart from an ordinary young pause, in words such as "kind:full" and
// "evacuation-failed".

#include <string>
#include <vector>

#include "emitters/hazards/passage.h"

namespace gcsmith {

using Tags = std::vector<std::string>;

// One list for each pause and stall that the passage shows whole, and for its concurrent work.
std::vector<Tags> tags_of(const Passage& passage);

// Its kind and marks, without its cause or figures, as a name for a file.
std::string sort_of(const Tags& event);

}  // namespace gcsmith
