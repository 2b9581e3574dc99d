#pragma once

#include "models/collectors.h"
#include "models/openj9/options.h"

namespace gcsmith {

// The engine reads a few of HotSpot's flags, which are set here to what OpenJ9 does.
CollectorPlan plan_openj9(const openj9::Options& options, JavaFlags& flags, const Host& host);

}  // namespace gcsmith
