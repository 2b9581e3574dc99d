#pragma once

#include "emitters/unified/xlog.h"

namespace gcsmith {

// A warning that names the selected GC tag sets of which the JVM prints more than gcsmith, or nothing.
std::string unmodelled_tags(const LogConfiguration& logging, const JvmSetup& setup);

}  // namespace gcsmith
