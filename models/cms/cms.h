#pragma once

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_cms(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
