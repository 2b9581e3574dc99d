#pragma once

// How the heap is divided between young and old. Source: genArguments.cpp; 8: collectorPolicy.cpp.

#include "sim/flags/java_flags.h"
#include "sim/jvm_setup.h"

namespace gcsmith {

struct SizeRange {
  Bytes min, initial, max;
};

struct GenerationSizes {
  SizeRange young, old;
};

// Uses setup.space_alignment. Generation flags can raise the heap's own bounds in `setup`.
GenerationSizes size_generations(JavaFlags& flags, JvmSetup& setup);

// Throws Refusal unless the heap's free ratios are in order.
void check_free_ratios(std::int64_t min_percent, std::int64_t max_percent);

}  // namespace gcsmith
