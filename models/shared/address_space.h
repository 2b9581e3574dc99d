#pragma once

#include "sim/flags/java_flags.h"
#include "sim/jvm_setup.h"

namespace gcsmith {

// Places the heap, the CDS archive and the compressed class space where the JVM would on Linux x86-64.
// What the kernel or the JVM would pick at random follows from the seed.
void lay_out_address_space(JvmSetup& setup, JavaFlags& flags, std::uint64_t seed);

}  // namespace gcsmith
