#pragma once

// The heap's bounds. Source: arguments.cpp (set_heap_size), gcArguments.cpp.

#include "sim/flags/java_flags.h"
#include "sim/jvm_setup.h"

namespace gcsmith {

// What -XX:+AggressiveHeap sets: Parallel, on half of the host's memory.
void size_aggressively(JavaFlags& flags, const Host& host);

std::int64_t available_cpus(JavaFlags& flags, const Host& host);

// The usual alignment of a heap.
inline constexpr Bytes card_table_page_covers = mebibytes(2);

// Fills in all of the set-up that does not depend on the collector.
// `coarsest` is the largest alignment that the collector may want.
JvmSetup size_heap(JavaFlags& flags, const Host& host, Bytes coarsest = card_table_page_covers,
                   Bytes alignment = card_table_page_covers);
// As `coarsest`, it leaves no heap small enough.
inline constexpr Bytes no_compressed_pointers = gibibytes(32);

Bytes soft_max_heap(JavaFlags& flags, const JvmSetup& setup, double usual_share);

}  // namespace gcsmith
