#include "sim/diagnosis/remedy_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/flags/flag_values.h"
#include "sim/flags/override.h"

namespace gcsmith {

Bytes round_size(Bytes size) {
  // A log's capacity leaves out a survivor space, and a little more is no reason for the next step.
  const Bytes least = std::max(scaled(size, 0.99), mebibytes(4));
  const Bytes power{static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(least.count)))};
  return round_up(least, power / 4);
}

std::string flag_size(Bytes size) {
  return size.count % gibibytes(1).count == 0 ? fmt::format("{}g", size / gibibytes(1))
                                              : fmt::format("{}m", size / mebibytes(1));
}

bool RemedyList::runs(std::initializer_list<CollectorKind> collectors) const {
  return std::ranges::count(collectors, jvm.collector) > 0;
}

std::optional<std::int64_t> RemedyList::number(std::string_view flag) const {
  const std::optional<std::uint64_t> value = parse_java_size(jvm.flag(flag));
  return value ? std::optional(whole_bytes(static_cast<double>(*value)).count) : std::nullopt;
}

bool RemedyList::is_set(const std::string& option) const {
  if (option.starts_with("-XX:+")) return jvm.flag(std::string_view(option).substr(5)) == "true";
  const std::size_t equals = option.find('=');
  if (!option.starts_with("-XX:") || equals == std::string::npos)
    return std::ranges::count(jvm.flags, option) > 0;
  const std::optional<std::uint64_t> value = parse_java_size(jvm.flag(option.substr(4, equals - 4)));
  return value && value == parse_java_size(option.substr(equals + 1));
}

void RemedyList::offer(std::string_view key, const std::vector<std::string>& flags, Quantities figures) {
  Remedy remedy{key, {}, std::move(figures)};
  for (const std::string& option : flags) {
    const bool may_be_missing =
        is_missing_from(jvm.jdks.since, option) || is_missing_from(jvm.jdks.until, option);
    if (option.starts_with("-XX:") && (may_be_missing || is_openj9() || !jvm.is_hotspot)) return;
    if (!is_set(option)) remedy.flags.push_back(option);
  }
  const auto only_unlocks = [](const std::string& option) { return option.starts_with("-XX:+Unlock"); };
  if (!std::ranges::all_of(remedy.flags, only_unlocks)) all.push_back(std::move(remedy));
}

void RemedyList::offer_untried(std::string_view key, const std::vector<std::string>& flags) {
  const std::size_t before = all.size();
  offer(key, flags);
  if (all.size() > before) all.back().can_be_simulated = false;
}

std::vector<std::string> RemedyList::heap_flags(Bytes heap) const {
  std::vector<std::string> flags{"-Xmx" + flag_size(heap)};
  if (jvm.initial_heap && jvm.initial_heap.agrees_with(jvm.max_heap))
    flags.insert(flags.begin(), "-Xms" + flag_size(heap));
  return flags;
}

void RemedyList::offer_memory(std::string_view key, Bytes heap, const std::vector<std::string>& more) {
  if (!jvm.heap()) return;
  std::vector<std::string> flags = heap_flags(heap);
  flags.insert(flags.end(), more.begin(), more.end());
  const bool fits = !jvm.memory || heap <= scaled(*jvm.memory, 0.85);
  offer(fits ? key : "larger_host", flags, fits ? Quantities{} : Quantities{*jvm.memory});
}

void RemedyList::offer_heap(std::string_view key, double factor) {
  offer_memory(key, round_size(scaled(jvm.heap(), factor)), {});
}

void RemedyList::offer_young(std::string_view key, std::int64_t factor) {
  using enum CollectorKind;
  // G1 and the concurrent collectors size young themselves, unless a flag has fixed it.
  const Bytes fixed{number("NewSize").value_or(0)};
  const Bytes young = runs({g1})                                      ? fixed
                      : runs({serial, parallel, parnew, cms, gencon}) ? jvm.largest_young
                                                                      : Bytes{};
  if (!young) {
    // All of the heap grows then, which soon costs more than it is worth.
    offer_heap(key, std::min(static_cast<double>(factor), all.empty() ? 3.0 : 6.0));
    return;
  }
  const Bytes larger = round_size(std::min(young * factor, jvm.heap() * (all.empty() ? 2 : 5)));
  offer_memory(key, round_size(jvm.heap() + larger - young), {"-Xmn" + flag_size(larger)});
}

void RemedyList::offer_collector(CollectorKind collector) {
  // The releases in which each is fit for production.
  constexpr Releases with_g1{7};
  constexpr Releases with_zgc{15};
  constexpr Releases asking_for_generations{21, 22};
  const auto all_have = [this](Releases releases) {
    return releases.has(jvm.jdks.since) && releases.has(jvm.jdks.until);
  };
  if (collector == CollectorKind::parallel) offer("parallel", {"-XX:+UseParallelGC"});
  if (collector == CollectorKind::g1 && all_have(with_g1)) offer("g1", {"-XX:+UseG1GC"});
  if (collector != CollectorKind::zgc || !all_have(with_zgc)) return;
  all_have(asking_for_generations) ? offer("zgc", {"-XX:+UseZGC", "-XX:+ZGenerational"})
                                   : offer("zgc", {"-XX:+UseZGC"});
}

}  // namespace gcsmith
