#pragma once

#include "app/files/log_set.h"

namespace gcsmith {

struct Copy {
  std::string name, original;
};

// Takes out each file whose bytes are all of another's, or its beginning, as those of an earlier copy are.
std::vector<Copy> remove_copies(std::vector<LogFile>& files);

}  // namespace gcsmith
