#include "sim/start_up.h"

#include <array>

#include "sim/jdk.h"
#include "sim/random.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr MetadataAtStart metadata(std::int64_t used_kb, std::int64_t chunks_kb) {
  return {kibibytes(used_kb), kibibytes(chunks_kb)};
}

constexpr HeapAtStart heap(std::int64_t allocated_kb, std::int64_t outside_kb, std::int64_t live_kb,
                           std::int64_t other_tlabs, std::int64_t archived_kb = 0) {
  return {kibibytes(allocated_kb), kibibytes(outside_kb), kibibytes(live_kb), other_tlabs,
          kibibytes(archived_kb)};
}

struct Row {
  int since;
  Duration heap_ready, main_runs;
  HeapAtStart shared_heap, unshared_heap;
  ClassesAtStart booted, with_main_class;  // with the CDS archive, where the JDK ships one
};

constexpr HeapAtStart without_archived_objects = heap(600, 0, 456, 2);

// Up to JDK 20 only G1 maps archived objects.
constexpr HeapAtStart in_archive_regions = heap(250, 0, 70, 2, 948);

constexpr std::array<Row, 5> rows{{
    {8,
     20ms,
     55ms,
     heap(440, 16, 266, 1),
     heap(440, 16, 266, 1),
     {metadata(2429, 4096), metadata(280, 384)},
     {metadata(2471, 4112), metadata(287, 388)}},
    {9,
     5ms,
     70ms,
     heap(600, 8, 494, 2),
     heap(600, 8, 494, 2),
     {metadata(2990, 4096), metadata(280, 384)},
     {metadata(3176, 4176), metadata(303, 390)}},
    {12,
     6ms,
     40ms,
     without_archived_objects,
     without_archived_objects,
     {metadata(101, 101), metadata(2, 2)},
     {metadata(137, 137), metadata(7, 72)}},
    {21,
     5ms,
     35ms,
     heap(250, 0, 70, 2, 1073),
     without_archived_objects,
     {metadata(51, 51), metadata(2, 2)},
     {metadata(85, 136), metadata(8, 72)}},
    {25,
     4ms,
     35ms,
     heap(130, 0, 83, 1, 1156),
     without_archived_objects,
     {metadata(58, 58), metadata(2, 2)},
     {metadata(89, 136), metadata(6, 72)}},
}};

// Without the archive, the JDK's own classes are loaded into Metaspace.
ClassesAtStart with_jdk_classes(ClassesAtStart loaded) {
  constexpr Bytes other = kibibytes(3500);
  constexpr Bytes classes = kibibytes(290);
  loaded.other = {loaded.other.used + other, loaded.other.in_chunks + other};
  loaded.classes = {loaded.classes.used + classes, loaded.classes.in_chunks + classes};
  return loaded;
}

}  // namespace

Bytes live_at_start(const HeapAtStart& heap, std::uint64_t seed) {
  return heap.live + heap_word * Random(seed, Purpose::process, 2).below(512);
}

StartUp start_up_of(const JvmSetup& setup) {
  constexpr int first_with_archive = 12;
  constexpr int first_with_uncompressed_objects = 22;
  const Row& row = row_for(setup.jdk, rows);
  StartUp start{row.heap_ready,    row.main_runs, row.shared_heap,
                row.unshared_heap, row.booted,    row.with_main_class};
  if (setup.g1.has_archive_regions) start.heap = in_archive_regions;
  if (setup.oops == OopsMode::uncompressed && setup.jdk < first_with_uncompressed_objects)
    start.heap = row.unshared_heap;
  if (setup.jdk >= first_with_archive && !setup.class_space.archive) {
    start.heap = row.unshared_heap;
    start.booted = with_jdk_classes(row.booted);
    start.with_main_class = with_jdk_classes(row.with_main_class);
  }
  return start;
}

}  // namespace gcsmith
