#pragma once

#include "app/files/log_set.h"

namespace gcsmith {

// By their first dates. Files without dates are joined where one carries on from another, which also tells
// the runs in one ring of files apart. It reads the head of each file, and all of it if the heads do not
// tell.
void sort_by_time(std::vector<LogFile>& files);

}  // namespace gcsmith
