#include "models/g1/g1.h"

#include <bit>

#include "models/g1/g1_collector.h"
#include "models/g1/traits.h"
#include "models/shared/heap_ergonomics.h"
#include "models/shared/workers.h"

namespace gcsmith {
namespace {

Bytes region_size(JavaFlags& flags, const JvmSetup& setup) {
  constexpr std::int64_t wanted_regions = 2048;
  constexpr Bytes largest_unasked = mebibytes(32);
  const bool is_recent = g1::regions_from_maximum_heap.has(setup.jdk);
  Bytes size = flags.size("G1HeapRegionSize");
  if (!size && !is_recent && flags.given("G1HeapRegionSize")) return largest_unasked;  // its logarithm wraps
  if (!size || !is_recent) {
    const Bytes heap = is_recent ? setup.max_heap : (setup.initial_heap + setup.max_heap) / 2;
    size = std::min(size ? size : heap / wanted_regions, largest_unasked);
  }
  const auto bytes = static_cast<std::uint64_t>(std::max(size, mebibytes(1)).count);
  return {static_cast<std::int64_t>(is_recent ? std::bit_ceil(bytes) : std::bit_floor(bytes))};
}

void check_flags(JavaFlags& flags, const JvmSetup& setup) {
  constexpr std::int64_t most_regions = std::int64_t{1} << 22;
  if (setup.gc_threads == 0)
    throw Refusal("The flag -XX:+UseG1GC can not be combined with -XX:ParallelGCThreads=0");
  if (setup.concurrent_threads > setup.gc_threads && g1::caps_marking_threads.has(setup.jdk)) {
    if (has_unified_logging(setup.jdk)) {
      throw Refusal("ConcGCThreads ({}) must be less than or equal to ParallelGCThreads ({})",
                    setup.concurrent_threads, setup.gc_threads);
    }
    throw Refusal("Can't have more ConcGCThreads ({}) than ParallelGCThreads ({}).", setup.concurrent_threads,
                  setup.gc_threads);
  }
  if (flags.number("G1NewSizePercent") > flags.number("G1MaxNewSizePercent")) {
    throw Refusal("G1NewSizePercent ({}) must be less than or equal to G1MaxNewSizePercent ({})",
                  flags.number("G1NewSizePercent"), flags.number("G1MaxNewSizePercent"));
  }
  if (flags.given("GCPauseIntervalMillis")) {
    if (!flags.given("MaxGCPauseMillis"))
      throw Refusal("GCPauseIntervalMillis cannot be set without setting MaxGCPauseMillis");
    if (flags.number("MaxGCPauseMillis") >= flags.number("GCPauseIntervalMillis")) {
      throw Refusal("MaxGCPauseMillis ({}) must be less than GCPauseIntervalMillis ({})",
                    flags.number("MaxGCPauseMillis"), flags.number("GCPauseIntervalMillis"));
    }
  }
  if (setup.max_heap / setup.g1.region > most_regions)
    throw InputError("{} regions are above the limit of {}", setup.max_heap / setup.g1.region, most_regions);
}

}  // namespace

CollectorPlan plan_g1(JavaFlags& flags, const Host& host) {
  JvmSetup setup = size_heap(
      flags, host, g1::allows_for_largest_regions.has(flags.jdk()) ? mebibytes(512) : mebibytes(32));
  setup.collector = CollectorKind::g1;
  setup.gc_threads = gc_threads(flags, setup.available_cpus);
  const std::int64_t marking_threads = checked_thread_count(flags.number("ConcGCThreads"));
  setup.concurrent_threads =
      marking_threads > 0 ? marking_threads : std::max<std::int64_t>((setup.gc_threads + 2) / 4, 1);

  const Bytes region = region_size(flags, setup);
  setup.g1 = {.region = region,
              .refinement_threads = flags.number_or("G1ConcRefinementThreads", setup.gc_threads),
              .periodic_interval = from_seconds(flags.real("G1PeriodicGCInterval") / 1000),
              .has_archive_regions = g1::archive_regions.has(setup.jdk),
              .deduplicates = flags.enabled("UseStringDeduplication")};
  setup.space_alignment = region;
  setup.heap_alignment = std::max(setup.heap_alignment, region);
  for (Bytes* bound : {&setup.min_heap, &setup.initial_heap, &setup.max_heap})
    *bound = align_up(*bound, setup.heap_alignment);
  check_flags(flags, setup);
  return {setup, [](Vm& vm, JavaFlags& given) { return std::make_unique<g1::G1Collector>(vm, given); }};
}

}  // namespace gcsmith
