#pragma once

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_shenandoah(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
