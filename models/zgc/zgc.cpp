// Source: zArguments.cpp and zHeuristics.cpp.

#include "models/zgc/zgc.h"

#include <bit>

#include "models/shared/heap_ergonomics.h"
#include "models/shared/workers.h"
#include "models/zgc/traits.h"
#include "models/zgc/z_collector.h"

namespace gcsmith {
namespace {

using zgc::small_page;

std::int64_t threads_for(JavaFlags& flags, std::string_view flag, double share_of_cpus,
                         const JvmSetup& setup) {
  // Each worker holds a page, and these may take a fiftieth of the heap.
  const auto by_cpus =
      static_cast<std::int64_t>(std::ceil(static_cast<double>(setup.available_cpus) * share_of_cpus));
  const std::int64_t usual = std::max<std::int64_t>(std::min(by_cpus, setup.max_heap / 50 / small_page), 1);
  const std::int64_t threads = checked_thread_count(flags.number_or(flag, usual));
  if (threads == 0) throw Refusal("The flag -XX:+UseZGC can not be combined with -XX:{}=0", flag);
  return threads;
}

void share_threads(JavaFlags& flags, JvmSetup& setup) {
  ZSetup& z = setup.z;
  const std::int64_t all = setup.concurrent_threads;
  z.young_threads = z.old_threads = all;
  if (!z.is_generational) return;
  z.young_threads = flags.number_or("ZYoungGCThreads",
                                    z.has_dynamic_workers ? all : std::max<std::int64_t>(all * 9 / 10, 1));
  z.old_threads = flags.number_or(
      "ZOldGCThreads", z.has_dynamic_workers ? all : std::max<std::int64_t>(all - z.young_threads, 1));
  if (!flags.given("ConcGCThreads"))
    setup.concurrent_threads = checked_thread_count(std::max({all, z.young_threads, z.old_threads}));
  for (const auto& [name, threads] : {std::pair("Young", z.young_threads), {"Old", z.old_threads}}) {
    if (threads > setup.concurrent_threads)
      throw Refusal("The flag -XX:Z{}GCThreads can't be higher than -XX:ConcGCThreads", name);
    if (threads == 0) throw Refusal("The flag -XX:Z{}GCThreads can't be lower than 1", name);
  }
}

Bytes medium_page(const JvmSetup& setup) {
  constexpr Bytes largest = mebibytes(32);
  if (!zgc::sizes_medium_pages.has(setup.jdk)) return largest;
  const Bytes size{static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(std::min(setup.max_heap / 32, largest).count)))};
  return size > small_page ? size : Bytes{};
}

}  // namespace

CollectorPlan plan_zgc(JavaFlags& flags, const Host& host) {
  constexpr Bytes largest_heap = gibibytes(16 << 10);
  const bool has_heap_flag =
      flags.given("MaxHeapSize") || flags.given("MaxRAMPercentage") || flags.given("MaxRAMFraction");
  JvmSetup setup = size_heap(flags, host, no_compressed_pointers);
  if (setup.max_heap > largest_heap) throw Refusal("Java heap too large (max supported heap size is 16384G)");
  setup.collector = CollectorKind::zgc;
  setup.fills_heap_file = true;
  ZSetup& z = setup.z;
  z.is_generational = zgc::is_always_generational.has(setup.jdk) || flags.enabled("ZGenerational");
  if (!z.is_generational && flags.exists("ZGenerational") &&
      find_flag(setup.jdk, "ZGenerational")->default_value == "true")
    flags.notices.push_back({Notice::Route::console, "Non-generational ZGC is deprecated."});
  z.has_dynamic_workers =
      zgc::has_dynamic_workers.has(setup.jdk) && flags.enabled("UseDynamicNumberOfGCThreads");
  z.has_medium_range = flags.enabled("ZUseMediumPageSizeRange");
  z.medium_page = medium_page(setup);
  setup.gc_threads = threads_for(flags, "ParallelGCThreads", 0.6, setup);
  setup.concurrent_threads =
      threads_for(flags, "ConcGCThreads", z.has_dynamic_workers || z.is_generational ? 0.25 : 0.125, setup);
  share_threads(flags, setup);
  if (zgc::keeps_a_reserve.has(setup.jdk))
    z.reserve = std::min(small_page * std::max(setup.gc_threads, setup.concurrent_threads) + z.medium_page,
                         setup.max_heap);

  setup.soft_max_heap = soft_max_heap(flags, setup, z.is_generational && !has_heap_flag ? 0.9 : 1);
  constexpr Releases uncommits{13};
  setup.uncommit = {.is_asked_for = uncommits.has(setup.jdk) && flags.enabled("ZUncommit"),
                    .delay = from_seconds(flags.real("ZUncommitDelay"))};
  return {setup, [](Vm& vm, JavaFlags& given) { return std::make_unique<zgc::ZCollector>(vm, given); }};
}

}  // namespace gcsmith
