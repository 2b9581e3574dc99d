#pragma once

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_zgc(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
