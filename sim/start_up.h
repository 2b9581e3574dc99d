#pragma once

// What a JVM has allocated and loaded by the time `main` runs, measured on each JDK with a one-class program.

#include "sim/jvm_setup.h"

namespace gcsmith {

struct HeapAtStart {
  Bytes allocated;  // by the main thread, in its TLABs
  Bytes outside_tlabs;
  Bytes live;
  std::int64_t other_tlabs = 0;  // taken by the JVM's own threads
  Bytes archived;                // objects of the CDS archive, which are loaded into old
};

struct MetadataAtStart {
  Bytes used, in_chunks;
};

struct ClassesAtStart {
  MetadataAtStart other, classes;
};

struct StartUp {
  Duration heap_ready, main_runs;  // uptimes
  HeapAtStart heap;
  HeapAtStart heap_without_archive;
  ClassesAtStart booted, with_main_class;
};

StartUp start_up_of(const JvmSetup& setup);

// No two start-ups leave quite the same objects.
Bytes live_at_start(const HeapAtStart& heap, std::uint64_t seed);

}  // namespace gcsmith
