#pragma once

// Makes a failing log as plain and as short as it can be while it fails in the same way.

#include <functional>

#include "app/fuzz/excerpt.h"

namespace gcsmith {

struct Failure {
  Excerpt log;
  Verdict verdict;
};

struct ShrinkTools {
  std::function<bool(const Recipe&)> may_use;
  // Gives nothing for a log that would tell nothing new, or once the time is up.
  std::function<std::optional<Verdict>(const Excerpt&)> ask;
};

Failure shrink(Failure failure, const ShrinkTools& tools);

}  // namespace gcsmith
