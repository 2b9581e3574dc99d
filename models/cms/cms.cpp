// The flags that CMS sets for itself. Source: arguments.cpp (set_cms_and_parnew_gc_flags), cmsArguments.cpp.

#include "models/cms/cms.h"

#include "models/cms/cms_collector.h"
#include "models/parnew/parnew.h"
#include "models/shared/heap_ergonomics.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

struct Defaults {
  int since;
  std::int64_t max_threshold;
};
constexpr std::array<Defaults, 2> defaults{{{6, 4}, {7, 6}}};

// Young is kept small enough for its workers to copy quickly.
void size_young(const JvmSetup& setup, JavaFlags& flags) {
  if (flags.given("MaxNewSize") || flags.given("NewRatio")) return;
  const auto choose = [&](std::string_view flag, Bytes size) {
    flags.set_ergonomic(flag, std::to_string(size.count));
  };
  const std::int64_t ratio = flags.number("NewRatio");
  const Bytes heap = align_down(flags.size("MaxHeapSize"), setup.heap_alignment);
  const Bytes for_workers = scaled(flags.size("CMSYoungGenPerWorker"),
                                   1.3 * static_cast<double>(std::max<std::int64_t>(setup.gc_threads, 1)));
  const Bytes preferred =
      align_up(std::min(heap / (ratio + 1), align_down(for_workers, heap_word)), kibibytes(4));
  const Bytes young = flags.given("NewSize") ? flags.size("NewSize") : preferred;
  choose("MaxNewSize", std::max(young, preferred));
  if (setup.min_heap <= young) return;
  if (!flags.given("NewSize")) choose("NewSize", young);
  if (!flags.given("OldSize")) choose("OldSize", std::min(young * ratio, heap - young));
}

void choose_tenuring(JavaFlags& flags) {
  if (flags.given("SurvivorRatio")) return;
  if (!flags.given("MaxTenuringThreshold")) {
    flags.set_ergonomic("MaxTenuringThreshold", std::to_string(row_for(flags.jdk(), defaults).max_threshold));
  } else if (flags.number("MaxTenuringThreshold") == 0) {
    flags.set_ergonomic("SurvivorRatio", "1024");
  }
}

}  // namespace

CollectorPlan plan_cms(JavaFlags& flags, const Host& host) {
  JvmSetup setup = size_heap(flags, host);
  setup.collector = CollectorKind::cms;
  if (flags.enabled_or("UseParNewGC", true)) {
    if (flags.exists("UseParNewGC")) flags.set_ergonomic("UseParNewGC", "true");
    use_par_new(setup, flags, "UseConcMarkSweepGC");
  } else if (has_unified_logging(setup.jdk)) {
    throw Refusal("It is not possible to combine the DefNew young collector with the CMS collector.");
  } else {
    warn_of_deprecation(flags, "Using the DefNew young collector with the CMS collector");
  }
  if (flags.enabled("CMSIncrementalMode")) warn_of_deprecation(flags, "Using incremental CMS");
  const std::int64_t marking_threads =
      checked_thread_count(flags.number_or("ConcGCThreads", (setup.gc_threads + 3) / 4));
  if (marking_threads > setup.gc_threads && has_unified_logging(setup.jdk)) {
    throw Refusal("ConcGCThreads ({}) must be less than or equal to ParallelGCThreads ({})", marking_threads,
                  setup.gc_threads);
  }
  if (flags.enabled("CMSConcurrentMTEnabled") && marking_threads > 1)
    setup.concurrent_threads = marking_threads;
  for (const std::string& option : flags.listing()) {
    for (const std::string_view flag : {"UseCMSCompactAtFullCollection", "CMSFullGCsBeforeCompaction"}) {
      if (option.find(flag) != std::string::npos) warn_of_deprecation(flags, flag, ".");
    }
  }
  size_young(setup, flags);
  choose_tenuring(flags);
  if (!flags.given("OldPLABSize")) flags.set_ergonomic("OldPLABSize", "16");
  return plan_two_generations<CmsCollector>(setup, flags);
}

}  // namespace gcsmith
