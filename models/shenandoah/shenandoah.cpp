// Source: shenandoahArguments.cpp, shenandoahHeapRegion.cpp and the constructors of the heuristics.

#include "models/shenandoah/shenandoah.h"

#include <bit>

#include "models/shared/heap_ergonomics.h"
#include "models/shared/workers.h"
#include "models/shenandoah/shenandoah_collector.h"
#include "models/shenandoah/traits.h"

namespace gcsmith {
namespace {

Bytes region_size(JavaFlags& flags, Bytes heap) {
  constexpr std::int64_t fewest_regions = 10;
  const Bytes smallest = std::max(flags.size("ShenandoahMinRegionSize"), kibibytes(4));
  const Bytes largest = std::max(flags.size("ShenandoahMaxRegionSize"), smallest);
  const Bytes asked = flags.size("ShenandoahRegionSize");
  const Bytes size =
      asked ? asked
            : std::clamp(heap / std::max<std::int64_t>(flags.number("ShenandoahTargetNumRegions"), 1),
                         smallest, largest);
  if (size < smallest || size > largest || size > heap / fewest_regions) {
    throw Refusal("Invalid -XX:Shenandoah{}RegionSize option: the heap must have {} regions of {}K to {}K",
                  asked ? "" : "Min", fewest_regions, smallest / kibibytes(1), largest / kibibytes(1));
  }
  constexpr std::int64_t most_regions = std::int64_t{1} << 22;
  if (heap / size > most_regions)
    throw InputError("{} regions are above the limit of {}", heap / size, most_regions);
  return {static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size.count)))};
}

void choose_threads(JavaFlags& flags, JvmSetup& setup) {
  const auto threads = [&](std::string_view flag, std::int64_t cpus_each) {
    const std::int64_t count =
        flags.number_or(flag, std::max<std::int64_t>(setup.available_cpus / cpus_each, 1));
    if (count == 0) throw Refusal("Shenandoah expects {0} > 0, check -XX:{0}=#", flag);
    return checked_thread_count(count);
  };
  setup.concurrent_threads = threads("ConcGCThreads", 4);
  setup.gc_threads = threads("ParallelGCThreads", 2);
  if (setup.gc_threads >= setup.concurrent_threads) return;
  if (flags.given("ConcGCThreads") && flags.given("ParallelGCThreads"))
    throw Refusal(
        "Shenandoah expects ConcGCThreads <= ParallelGCThreads, check -XX:ParallelGCThreads, "
        "-XX:ConcGCThreads");
  setup.gc_threads = setup.concurrent_threads =
      flags.given("ConcGCThreads") ? setup.concurrent_threads : setup.gc_threads;
}

bool is_generational(JavaFlags& flags) {
  const std::string_view mode = flags.text("ShenandoahGCMode");
  if (mode == "passive" || (mode == "iu" && flags.exists("ShenandoahIUBarrier")))
    throw InputError("the {} mode of Shenandoah is not modelled", mode);
  if (mode == "satb") return false;
  if (mode != "generational" || !shenandoah::has_generations.has(flags.jdk()))
    throw Refusal("Unknown -XX:ShenandoahGCMode option");
  return true;
}

Heuristics heuristics_of(JavaFlags& flags, bool has_generations) {
  constexpr auto names = words("adaptive", "static", "compact", "aggressive");
  const auto* const name = std::ranges::find(names, flags.text("ShenandoahGCHeuristics"));
  if (name == names.end()) throw Refusal("Unknown -XX:ShenandoahGCHeuristics option");
  const auto heuristics = static_cast<Heuristics>(name - names.begin());
  if (has_generations && heuristics != Heuristics::adaptive)
    throw InputError("generational Shenandoah is modelled with the adaptive heuristics only");
  if (heuristics == Heuristics::aggressive && !flags.enabled("UnlockDiagnosticVMOptions"))
    throw Refusal(
        "Heuristics \"Aggressive\" is diagnostic, and must be enabled via -XX:+UnlockDiagnosticVMOptions.");
  return heuristics;
}

void set_defaults(JavaFlags& flags, JvmSetup& setup) {
  ShenandoahSetup& own = setup.shenandoah;
  const auto choose = [&](std::string_view name, const std::string& value = "true") {
    if (!flags.exists(name) || flags.given(name)) return;
    flags.set_ergonomic(name, value);
    own.chosen_flags.push_back(value == "true" ? fmt::format("+{}", name)
                                               : fmt::format("{}={}", name, value));
  };
  if (own.is_generational) choose("GCTimeRatio", "70");
  if (own.heuristics == Heuristics::aggressive) {
    choose("ShenandoahImmediateThreshold", "100");
    choose("ShenandoahUnloadClassesFrequency", "1");
  }
  choose("ExplicitGCInvokesConcurrent");
  choose("ShenandoahImplicitGCInvokesConcurrent");
  if (own.is_generational) choose("UseCondCardMark");
  if (own.heuristics != Heuristics::compact) return;
  if (setup.min_heap == setup.max_heap) choose("ShenandoahUncommit");
  choose("ShenandoahAlwaysClearSoftRefs");
  choose("ShenandoahAllocationThreshold", "10");
  choose("ShenandoahImmediateThreshold", "100");
  choose("ShenandoahUncommitDelay", "1000");
  choose("ShenandoahGuaranteedGCInterval", "30000");
  choose("ShenandoahGarbageThreshold", "10");
}

}  // namespace

CollectorPlan plan_shenandoah(JavaFlags& flags, const Host& host) {
  JvmSetup setup = size_heap(flags, host, mebibytes(32), kibibytes(4));
  setup.collector = CollectorKind::shenandoah;
  ShenandoahSetup& own = setup.shenandoah;
  choose_threads(flags, setup);
  own.region = setup.space_alignment = region_size(flags, setup.max_heap);
  setup.heap_alignment = std::max(setup.heap_alignment, own.region);
  for (Bytes* bound : {&setup.min_heap, &setup.initial_heap, &setup.max_heap})
    *bound = align_up(*bound, setup.heap_alignment);
  setup.soft_max_heap = soft_max_heap(flags, setup, 1);
  own.is_generational = is_generational(flags);
  own.heuristics = heuristics_of(flags, own.is_generational);
  set_defaults(flags, setup);
  setup.uncommit = {.is_asked_for = flags.enabled("ShenandoahUncommit"),
                    .delay = from_seconds(flags.real("ShenandoahUncommitDelay") / 1000)};
  return {setup, [](Vm& vm, JavaFlags& given) {
            return std::make_unique<shenandoah::ShenandoahCollector>(vm, given);
          }};
}

}  // namespace gcsmith
