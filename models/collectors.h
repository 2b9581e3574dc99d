#pragma once

// The list of collectors, and how a JVM picks one.

#include <functional>
#include <limits>
#include <memory>
#include <span>

#include "sim/collector.h"

namespace gcsmith {

// A JVM whose ergonomics have run, and the way to build its collector.
struct CollectorPlan {
  JvmSetup setup;
  std::function<std::unique_ptr<Collector>(Vm&, JavaFlags&)> build;
};

struct CollectorEntry {
  std::string_view name, flag;
  CollectorPlan (*plan)(JavaFlags&, const Host&);
  int since = 0;                                // the first JDK on which it is modelled
  std::string_view other_mode{};                // an option of the newest JDK under which further flags count
  int until = std::numeric_limits<int>::max();  // the last JDK on which it runs by itself
};

std::span<const CollectorEntry> collectors();

// Throws Refusal where the JVM would not start, and InputError for a JDK on which its collector is not
// modelled.
CollectorPlan plan_jvm(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
