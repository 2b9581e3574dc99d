#pragma once

// Reasons that a model has already recorded in another form, because some log prints them.

#include "sim/events.h"
#include "sim/reason.h"

namespace gcsmith {

void add_reasons(Reasons& reasons, const Note& note);
void add_reasons(Reasons& reasons, const Collection& collection, const Internals& internals);

}  // namespace gcsmith
