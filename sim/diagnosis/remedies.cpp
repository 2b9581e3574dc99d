#include "sim/diagnosis/remedies.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/diagnosis/remedy_list.h"

namespace gcsmith {
namespace {

using enum CollectorKind;

Bytes power_of_two_above(Bytes size) {
  return {static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(size.count) + 1))};
}

void for_a_leak(RemedyList& list) {
  list.advise(list.is_openj9() ? "dumps.openj9" : list.jvm.jdks.since < 7 ? "dumps.jmap" : "dumps");
}

void for_a_full_heap(RemedyList& list, std::string_view key) {
  list.offer_heap(key, 2);
  list.offer_heap(key, 4);
}

void for_metadata(RemedyList& list, const Point& point) {
  if (point.variant == "growing") {
    list.advise(list.jvm.jdks.since < 8 ? "class_loaders.jmap" : "class_loaders");
    return;
  }
  const std::string_view space = has_perm_gen(list.jvm.jdks.until) ? "Perm" : "Metaspace";
  const std::int64_t limit = list.number(fmt::format("Max{}Size", space)).value_or(0);
  const Bytes threshold{list.number(fmt::format("{}Size", space)).value_or(0)};
  const Bytes seen = std::max({list.jvm.largest_metaspace, threshold, mebibytes(64)});
  for (const std::int64_t factor : {2, 8}) {
    const Bytes size = round_size(seen * factor);
    std::vector<std::string> flags{fmt::format("-XX:{}Size={}", space, flag_size(size))};
    if (space == "Perm" || point.variant == "limit" || (limit > 0 && limit < size.count))
      flags.push_back(fmt::format("-XX:Max{}Size={}", space, flag_size(std::max(size * 2, Bytes{limit}))));
    list.offer("metaspace", flags);
  }
}

void for_humongous_objects(RemedyList& list) {
  const JvmFacts& jvm = list.jvm;
  constexpr Releases with_larger_regions{18};
  constexpr std::int64_t usual_regions = 2048;
  constexpr std::int64_t fewest_regions = 32;
  const Bytes region = jvm.region ? *jvm.region : std::max(jvm.heap() / usual_regions, mebibytes(1));
  const Bytes largest = std::min(mebibytes(with_larger_regions.has(jvm.jdks.since) ? 512 : 32),
                                 power_of_two_above(jvm.heap() / fewest_regions) / 2);
  const auto offer = [&](std::string_view key, Bytes size, Quantities figures) {
    if (size > region && size <= largest)
      list.offer(key, {"-XX:G1HeapRegionSize=" + flag_size(size)}, std::move(figures));
  };
  if (jvm.largest_humongous) {
    offer("region.known", power_of_two_above(jvm.largest_humongous * 2), {jvm.largest_humongous});
  } else {
    const Bytes first = std::min(power_of_two_above(region * 4), largest);
    offer("region", first, {first / 2});
    if (largest > first) offer("region", largest, {largest / 2});
  }
  list.offer_heap("heap.humongous", 2);
}

void for_late_marking(RemedyList& list) {
  list.offer_heap("headroom", 2);
  if (list.runs({cms})) {
    constexpr std::int64_t usual = 70;
    const std::int64_t start = list.number("CMSInitiatingOccupancyFraction").value_or(100);
    const std::int64_t earlier =
        std::clamp<std::int64_t>(start - 15, std::min<std::int64_t>(start, 30), usual);
    list.offer("earlier", {fmt::format("-XX:CMSInitiatingOccupancyFraction={}", earlier),
                           "-XX:+UseCMSInitiatingOccupancyOnly"});
  }
  if (list.runs({g1}) && list.number("G1ReservePercent").value_or(0) < 25)
    list.offer("reserve", {"-XX:G1ReservePercent=25"});
  list.offer_heap("headroom", 4);
}

void for_stalls(RemedyList& list) {
  list.offer_heap("headroom", 2);
  if (list.runs({zgc}) && !list.jvm.has_generations && list.jvm.jdks.until < 23)
    list.offer("generations", {"-XX:+ZGenerational"});
  list.offer_heap("headroom", 4);
}

void for_promotion(RemedyList& list) {
  const Count threshold = list.jvm.max_tenuring_threshold;
  if (threshold && *threshold < 4) list.offer("tenuring", {"-XX:MaxTenuringThreshold=15"}, {*threshold});
  list.offer_young("young", 3);
  list.offer_young("young", 8);
}

void for_requests(RemedyList& list, const Point& point) {
  if (point.variant == "concurrent") {
    list.advise("remove_call");
    return;
  }
  if (list.runs({g1, cms, shenandoah}))
    list.offer("concurrent_requests", {"-XX:+ExplicitGCInvokesConcurrent"});
  list.offer("no_requests", {list.is_openj9() ? "-Xdisableexplicitgc" : "-XX:+DisableExplicitGC"});
  if (list.all.empty()) list.advise("remove_call");
}

void for_the_locker(RemedyList& list, const Point& point) {
  const std::int64_t retries =
      std::max<std::int64_t>(list.number("GCLockerRetryAllocationCount").value_or(0) * 10, 100);
  constexpr int last_with_retries = 24;
  JvmFacts of_the_warning = list.jvm;
  of_the_warning.jdks = {std::max(list.jvm.jdks.since, 8), std::min(list.jvm.jdks.until, last_with_retries)};
  RemedyList more(of_the_warning);
  if (point.variant == "retries")
    more.offer_untried("retries", {"-XX:+UnlockDiagnosticVMOptions",
                                   fmt::format("-XX:GCLockerRetryAllocationCount={}", retries)});
  list.all = more.all;
  list.advise("critical_sections");
}

void for_references(RemedyList& list) {
  constexpr Releases on_for_g1{11};
  constexpr Releases on_for_parallel{17};
  const int jdk = list.jvm.jdks.since;
  const bool is_on_by_default =
      (list.runs({g1}) && on_for_g1.has(jdk)) || (list.runs({parallel}) && on_for_parallel.has(jdk));
  if (!list.runs({serial}) && (!is_on_by_default || list.jvm.flag("ParallelRefProcEnabled") == "false"))
    list.offer("parallel_references", {"-XX:+ParallelRefProcEnabled"});
  list.advise("fewer_references");
}

void for_slow_safepoints(RemedyList& list, const Point& point) {
  const auto delay =
      std::max(static_cast<std::int64_t>(point.stretch.largest * 10 / 2) * 100, std::int64_t{50});
  list.offer_untried("safepoint_timeout",
                     {"-XX:+SafepointTimeout", fmt::format("-XX:SafepointTimeoutDelay={}", delay)});
  if (list.all.empty()) list.advise("slow_threads");
}

void for_long_pauses(RemedyList& list, const Point& point) {
  if (!point.variant.empty()) {
    list.advise(point.variant == "stop" ? "other_stop" : "tools");
    return;
  }
  if (list.runs({serial, parallel, parnew, cms})) list.offer_collector(g1);
  if (const std::int64_t goal = list.number("MaxGCPauseMillis").value_or(0); list.runs({g1}) && goal > 200)
    list.offer("pause_goal", {"-XX:MaxGCPauseMillis=200"});
  if (list.runs({serial, parallel, g1})) list.offer_collector(zgc);
  if (list.runs({gencon})) list.offer("concurrent_scavenge", {"-Xgc:concurrentScavenge"});
  if (list.runs({optthruput, optavgpause})) list.offer("gencon", {"-Xgcpolicy:gencon"});
  if (list.all.empty()) list.advise("shorter_pauses");
}

// Collections become rarer as young grows, and what each has to copy stays much the same.
void for_overhead(RemedyList& list, const Point& point) {
  constexpr double wanted = 0.08;
  const double share = std::min(point.stretch.share(), 0.99);
  const auto factor = static_cast<std::int64_t>(std::clamp(share / (1 - share) / wanted, 3.0, 12.0));
  const std::int64_t cpus = *list.jvm.cpus;
  list.offer_young("rarer", factor);
  if (list.runs({serial}) && cpus > 1) list.offer_collector(parallel);
  if (!list.runs({serial}) && 2 * list.number("ParallelGCThreads").value_or(cpus) <= cpus && cpus > 1)
    list.offer("threads", {fmt::format("-XX:ParallelGCThreads={}", cpus)});
  list.offer_young("rarer", 3 * factor);
}

}  // namespace

std::vector<Remedy> remedies_for(const Point& point) {
  if (point.consequence_of) return {};
  RemedyList list(point.jvm);
  switch (point.problem) {
    case Problem::out_of_memory:
      point.variant == name_of(Ending::metaspace) || point.variant == name_of(Ending::perm_gen)
          ? for_metadata(list, {.variant = "limit"})
          : for_a_full_heap(list, "heap");
      break;
    case Problem::leak: for_a_leak(list); break;
    case Problem::never_collected: list.offer_collector(g1); break;
    case Problem::heap_exhausted: for_a_full_heap(list, "heap"); break;
    case Problem::full_gc_storm: for_a_full_heap(list, "rarer"); break;
    case Problem::metaspace: for_metadata(list, point); break;
    case Problem::starved_host: list.advise(point.variant == "kernel" ? "kernel" : "host"); break;
    case Problem::fragmentation:
      list.runs({g1}) ? for_humongous_objects(list) : list.offer_collector(g1);
      list.offer_heap("heap.pieces", 2);
      break;
    case Problem::late_marking: for_late_marking(list); break;
    case Problem::stalls: for_stalls(list); break;
    case Problem::premature_promotion: for_promotion(list); break;
    case Problem::humongous_churn: for_humongous_objects(list); break;
    case Problem::explicit_gc: for_requests(list, point); break;
    case Problem::gc_locker: for_the_locker(list, point); break;
    case Problem::reference_processing: for_references(list); break;
    case Problem::slow_safepoint: for_slow_safepoints(list, point); break;
    case Problem::long_pause: for_long_pauses(list, point); break;
    case Problem::high_overhead: for_overhead(list, point); break;
  }
  // Without sizes in the log, no value can be given.
  if (list.all.empty()) list.advise("more_heap");
  return std::move(list.all);
}

}  // namespace gcsmith
