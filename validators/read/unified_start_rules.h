#pragma once

#include "validators/read/assembler.h"
#include "validators/read/grammar.h"

namespace gcsmith {

// Reads what unified logging says while the JVM starts.
void add_start_rules(Grammar& grammar, Assembler& events);

}  // namespace gcsmith
