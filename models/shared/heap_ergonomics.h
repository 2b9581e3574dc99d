#pragma once

// The heap's bounds. Source: arguments.cpp (set_heap_size), gcArguments.cpp.

#include "sim/flags/java_flags.h"
#include "sim/jvm_setup.h"

namespace gcsmith {

std::int64_t available_cpus(JavaFlags& flags, const Host& host);

// Fills in all of the set-up that does not depend on the collector.
// `coarsest` is the largest alignment that the collector may want.
JvmSetup size_heap(JavaFlags& flags, const Host& host, Bytes coarsest = mebibytes(2));
// As `coarsest`, it leaves no heap small enough.
inline constexpr Bytes no_compressed_pointers = gibibytes(32);

Bytes soft_max_heap(JavaFlags& flags, const JvmSetup& setup, double usual_share);

}  // namespace gcsmith
