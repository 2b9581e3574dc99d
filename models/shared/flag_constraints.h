#pragma once

// What a JVM demands of its flags whichever collector runs. Source: jvmFlagConstraintsGC.cpp; in JDK 8,
// arguments.cpp.

#include "sim/flags/java_flags.h"

namespace gcsmith {

// Throws Refusal. It takes a copy, because to check a flag is not to model it.
void check_constraints(JavaFlags flags, const JvmSetup& setup);

}  // namespace gcsmith
