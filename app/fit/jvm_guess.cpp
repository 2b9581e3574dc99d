#include "app/fit/jvm_guess.h"

#include <fmt/core.h>

#include <cmath>

#include "app/corpus/axes.h"
#include "app/corpus/recipe.h"
#include "sim/flags/override.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using enum CollectorKind;

std::string size_flag(std::string_view name, Bytes size) {
  return size < mebibytes(64) ? fmt::format("{}{}k", name, size / kibibytes(1))
                              : fmt::format("{}{}m", name, (size + kibibytes(512)) / mebibytes(1));
}

// The commonest JDK that has the collector and could have written the log, or else the nearest that has it.
int jdk_for(const axes::Collector& collector, const Provenance& provenance) {
  const auto newest = static_cast<int>(provenance.newest_jdk() ? *provenance.newest_jdk() : newest_jdk);
  const auto distance = [&](const axes::Jvm& jvm) {
    return collector.releases.has(jvm.jdk)
               ? std::max({static_cast<int>(*provenance.oldest_jdk()) - jvm.jdk, jvm.jdk - newest, 0})
               : 1000;
  };
  return std::ranges::min_element(axes::jvms, {}, distance)->jdk;
}

// Nothing but a name and a number gets through.
bool is_plain_flag(std::string_view flag) {
  const std::size_t equals = flag.find('=');
  const std::string_view value = equals == std::string_view::npos ? "0" : flag.substr(equals + 1);
  return flag.starts_with("-XX:") && !is_logging_option(flag) && !value.empty() && is_digit(value.front()) &&
         value.find_first_not_of("0123456789.kKmMgG") == std::string_view::npos;
}

// Those of the log's own flags that bear on GC, and that gcsmith models.
void add_stated_flags(GuessedJvm& jvm, std::string_view listing) {
  constexpr std::size_t most_tried = 300;
  const std::vector<std::string_view> stated = split(listing, ' ');
  for (const std::string_view flag : std::span(stated).first(std::min(stated.size(), most_tried))) {
    if (!is_plain_flag(flag) || std::ranges::count(jvm.flags, flag) > 0) continue;
    GuessedJvm with = jvm;
    with.flags.emplace_back(flag);
    if (!starts(with)) with.flags.insert(with.flags.begin(), std::string(axes::unlock));
    if (!starts(with)) continue;
    const Scenario idle;
    const Simulation before(idle, settings_of(jvm));
    const Simulation after(idle, settings_of(with));
    if (after.warnings().size() <= before.warnings().size() &&
        after.describe("").gc_flags != before.describe("").gc_flags)
      jvm = with;
  }
}

// What a generational collector reports as its capacity lacks one survivor space.
Bytes survivor_space(const Bearings& log, CollectorKind collector, Bytes capacity) {
  if (collector != serial && collector != parallel && collector != cms && collector != parnew) return {};
  if (log.survivor_capacity) return whole_bytes(log.survivor_capacity.value());
  return log.young_capacity ? whole_bytes(log.young_capacity.value() / (collector == parallel ? 7 : 9))
                            : capacity / 29;
}

void add_young_candidates(JvmGuess& guess, const Bearings& log, CollectorKind collector) {
  const Bytes survivor = survivor_space(log, collector, log.capacity);
  const Bytes young = log.young_capacity ? log.largest_young + survivor
                                         : whole_bytes(log.eden.value() * (collector == g1 ? 1.05 : 1.25));
  if (!young) return;
  const std::string fixed = size_flag("-Xmn", young);
  guess.candidates.push_back({fixed});
  if (collector == g1 || is_of_openj9(collector)) return;
  if (log.young_capacity && log.eden && collector != parallel) {
    // Eden is what is allocated between two collections.
    const Bytes rest = log.survivor_capacity ? survivor : log.largest_young - whole_bytes(log.eden.value());
    const auto parts = static_cast<std::int64_t>(
        std::lround(ratio(log.largest_young - rest, std::max(rest, kibibytes(64)))));
    guess.candidates.push_back({size_flag("-Xmn", log.largest_young + rest),
                                fmt::format("-XX:SurvivorRatio={}", std::max<std::int64_t>(parts, 1))});
  }
  if (collector == parallel) guess.candidates.push_back({fixed, "-XX:-UseAdaptiveSizePolicy"});
}

void add_candidates(JvmGuess& guess, const Bearings& log, CollectorKind collector) {
  add_young_candidates(guess, log, collector);
  if (log.max_threshold > 0 && collector != gencon)
    guess.candidates.push_back({fmt::format("-XX:MaxTenuringThreshold={}", log.max_threshold)});
  if (collector == cms && log.marking_occupancy) {
    guess.candidates.push_back({fmt::format("-XX:CMSInitiatingOccupancyFraction={}",
                                            static_cast<int>(log.marking_occupancy.value() * 97)),
                                "-XX:+UseCMSInitiatingOccupancyOnly"});
  }
  if (collector == cms && !log.has_parallel_young && log.young_capacity)
    guess.candidates.push_back({"-XX:-UseParNewGC"});
  if (collector == cms || collector == g1) guess.candidates.push_back({"-XX:+ExplicitGCInvokesConcurrent"});
  for (const int percent : {20, 70}) {
    if (collector == g1)
      guess.candidates.push_back({fmt::format("-XX:InitiatingHeapOccupancyPercent={}", percent)});
  }
  if (log.last_metaspace > mebibytes(20) && !is_of_openj9(collector))
    guess.candidates.push_back({size_flag(
        has_perm_gen(guess.jvm.jdk) ? "-XX:PermSize=" : "-XX:MetaspaceSize=", log.last_metaspace * 3 / 2)});
}

void size_heap(JvmGuess& guess, const Bearings& log, CollectorKind collector) {
  GuessedJvm& jvm = guess.jvm;
  const Bytes seen =
      log.capacity ? log.capacity + survivor_space(log, collector, log.capacity) : log.most_used * 5 / 4;
  const bool has_grown = log.first_capacity < scaled(log.capacity, 0.85);
  const bool is_stated = log.start.max_heap || log.start.flags.find("MaxHeapSize=") != std::string::npos;
  if (!is_stated && (has_grown || !log.capacity)) guess.unknowns.push_back(Unknown::max_heap);
  jvm.heap = std::max(log.start.max_heap ? *log.start.max_heap : seen, mebibytes(4));
  const Bytes first = has_grown      ? scaled(jvm.heap, ratio(log.first_capacity, log.capacity))
                      : log.capacity ? seen
                                     : jvm.heap;
  jvm.flags.push_back(size_flag(
      "-Xms", std::clamp(log.start.initial_heap ? *log.start.initial_heap : first, mebibytes(2), jvm.heap)));
  jvm.flags.push_back(size_flag("-Xmx", jvm.heap));
  jvm.memory = std::max(log.start.memory ? *log.start.memory : gibibytes(16), jvm.heap * 5 / 4);
  if (has_perm_gen(jvm.jdk) && jvm.jdk > 0 && log.last_metaspace > mebibytes(50))
    jvm.flags.push_back(size_flag("-XX:MaxPermSize=", log.last_metaspace * 2));
}

}  // namespace

RunSettings settings_of(const GuessedJvm& jvm) {
  RunSettings settings{.jdk = jvm.jdk, .java_options = jvm.flags, .vm = jvm.vm};
  settings.host.cpus = jvm.cpus;
  settings.host.memory = jvm.memory;
  return settings;
}

bool starts(const GuessedJvm& jvm) {
  try {
    const Scenario idle;
    const Simulation simulation(idle, settings_of(jvm));
  } catch (const InputError&) {
    return false;
  }
  return true;
}

JvmGuess guess_jvm(const Bearings& bearings, const Provenance& provenance) {
  JvmGuess guess;
  GuessedJvm& jvm = guess.jvm;
  CollectorKind collector = provenance.collector();
  if (collector == unknown) {
    guess.unknowns.push_back(Unknown::collector);
    const bool has_steady_capacity = bearings.capacity == bearings.first_capacity;
    collector = provenance.dialect == Dialect::openj9 ? gencon : has_steady_capacity ? serial : parallel;
  }
  const bool has_two_forms = collector == CollectorKind::zgc || collector == CollectorKind::shenandoah;
  const std::size_t value =
      value_named(Axis::collector, std::string(name_of(collector)) +
                                       (has_two_forms && bearings.is_generational ? "-generational" : ""));
  jvm.vm = is_of_openj9(collector) ? VmKind::openj9 : VmKind::hotspot;
  jvm.jdk = jdk_for(axes::collectors.at(value), provenance);
  jvm.flags = collector_flags(value, jvm.jdk);

  const std::int64_t busy = bearings.parallelism && collector != serial
                                ? std::lround(std::ceil(bearings.parallelism.value() * 1.1))
                                : 4;
  jvm.cpus = std::clamp<std::int64_t>(
      bearings.start.cpus ? *bearings.start.cpus
                          : std::max({bearings.workers, bearings.workers > 0 ? 1 : busy, std::int64_t{2}}),
      1, 4096);
  if (!bearings.start.cpus) guess.unknowns.push_back(Unknown::cpus);
  size_heap(guess, bearings, collector);
  add_stated_flags(jvm, bearings.start.flags);
  const Scenario idle;
  const Bytes usual_region = Simulation(idle, settings_of(jvm)).setup().g1.region;
  jvm.region = bearings.region ? bearings.region : std::max(usual_region, mebibytes(1));
  if (collector == g1 && jvm.region != usual_region)
    jvm.flags.push_back(size_flag("-XX:G1HeapRegionSize=", jvm.region));
  // A log that lists its flags implies no others.
  if (bearings.start.flags.empty()) add_candidates(guess, bearings, collector);
  return guess;
}

}  // namespace gcsmith
