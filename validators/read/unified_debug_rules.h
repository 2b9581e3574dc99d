#pragma once

#include "validators/read/grammar.h"

namespace gcsmith {

// The debug and trace lines that gcsmith writes. They are checked, but add nothing to events.
void add_debug_rules(Grammar& grammar);

}  // namespace gcsmith
