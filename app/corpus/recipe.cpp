#include "app/corpus/recipe.h"

#include <fmt/format.h>

#include "app/corpus/axes.h"
#include "sim/flags/flag_values.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

bool has_word(std::string_view list, std::string_view word, char separator = ' ') {
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == separator) && (end == list.size() || list[end] == separator)) return true;
  }
  return false;
}

void add_words(std::vector<std::string>& flags, std::string_view list) {
  for (const std::string_view flag : split(list, ' ')) {
    if (!flag.empty()) flags.emplace_back(flag);
  }
}

std::vector<std::string> names_in(const auto& table) {
  std::vector<std::string> names;
  for (const auto& row : table) {
    if constexpr (requires { row.name; }) {
      names.emplace_back(row.name);
    } else {
      names.emplace_back(row);
    }
  }
  return names;
}

// Each use has a sequence of its own, so that changing one axis leaves the other draws alone.
Random draws(const Recipe& recipe, std::uint64_t use) { return {recipe.seed, Purpose::recipes, use}; }

// Whether the log is likely to have a place for the hazard.
bool gives_occasion(const Recipe& recipe, std::string_view hazard) {
  const std::string_view logging = axes::loggings.at(recipe[Axis::logging]).parts;
  const std::string_view story = name_of(recipe.story());
  const bool has_cycles = has_word("churn overload humongous locker references starved", story);
  if (hazard == "torn-line")
    return has_cycles && has_word(logging, "details") && recipe.heap() < gibibytes(1);
  if (hazard == "doubled-stamp")
    return has_cycles && has_word(logging, "details") && has_word(logging, "safepoints") &&
           recipe.value(Axis::decorators) != "none";
  if (hazard == "negative-time" && !has_word(logging, "details")) return false;
  return recipe.story() != Story::idle || has_word("crlf bom bom-utf16", hazard);
}

void add_logging_flags(const Recipe& recipe, std::vector<std::string>& flags) {
  std::vector<std::string_view> selections;
  for (const std::string_view name : recipe.logging_parts()) {
    const axes::LoggingPart& part = *std::ranges::find(axes::logging_parts, name, &axes::LoggingPart::name);
    if (selections.empty() || selections.back() != part.selection) selections.push_back(part.selection);
    if (recipe.dialect() != Dialect::legacy) continue;
    add_words(flags, part.flags);
    if (recipe.jdk() >= 7) add_words(flags, part.flags_from_7);
    if (recipe.jdk() >= 8) add_words(flags, part.flags_from_8);
  }
  // A later selection overrides an earlier one.
  std::stable_partition(selections.begin(), selections.end(),
                        [](std::string_view each) { return each.starts_with("gc*"); });
  if (recipe.dialect() == Dialect::unified) {
    flags.push_back(fmt::format("-Xlog:{}::{}", fmt::join(selections, ","),
                                axes::decorations.at(recipe[Axis::decorators]).unified));
  } else if (recipe.dialect() == Dialect::legacy) {
    const Decorators stamps = recipe.decorators();
    flags.push_back(fmt::format("-XX:{}PrintGCTimeStamps", stamps[index_of(Decorator::uptime)] ? '+' : '-'));
    if (stamps[index_of(Decorator::time)]) flags.emplace_back("-XX:+PrintGCDateStamps");
  }
}

}  // namespace

const std::vector<std::string>& values_of(Axis axis) {
  static const auto all = [] {
    std::vector<std::string> hazards = names_in(hazard_kinds());
    hazards.insert(hazards.begin(), "none");
    return std::array{names_in(axes::jvms),
                      names_in(axes::collectors),
                      names_in(names_of<Story>),
                      names_in(axes::heaps),
                      names_in(axes::loggings),
                      names_in(axes::decorations),
                      hazards};
  }();
  return all.at(index_of(axis));
}

std::size_t value_named(Axis axis, std::string_view name) {
  const std::vector<std::string>& values = values_of(axis);
  const auto found = std::ranges::find(values, lower_case(name));
  if (found == values.end()) throw InputError("'{}' is not one of {}", name, fmt::join(values, ", "));
  return static_cast<std::size_t>(found - values.begin());
}

std::vector<std::string> collector_flags(std::size_t value, int jdk) {
  const axes::Collector& collector = axes::collectors.at(value);
  std::vector<std::string> flags;
  if (collector.kind == CollectorKind::epsilon || collector.kind == CollectorKind::zgc ||
      collector.kind == CollectorKind::shenandoah)
    flags.emplace_back(axes::unlock);
  add_words(flags, collector.flags);
  if (collector.with_more.has(jdk)) add_words(flags, collector.more);
  return flags;
}

int Recipe::jdk() const { return axes::jvms.at((*this)[Axis::jdk]).jdk; }

Dialect Recipe::dialect() const {
  return jdk() == 0 ? Dialect::openj9 : has_unified_logging(jdk()) ? Dialect::unified : Dialect::legacy;
}

Bytes Recipe::heap() const {
  return {static_cast<std::int64_t>(parse_java_size(value(Axis::heap)).value_or(0))};
}

Hazards Recipe::hazards() const {
  return (*this)[Axis::hazard] == 0 ? Hazards{} : Hazards{&hazard_kinds()[(*this)[Axis::hazard] - 1]};
}

bool Recipe::logs_to_a_file() const {
  const Destination needed =
      (*this)[Axis::hazard] == 0 ? Destination::any : hazard_kinds()[(*this)[Axis::hazard] - 1].destination;
  return needed == Destination::any ? !is_tuned || draws(*this, 0).below(4) != 0
                                    : needed == Destination::file;
}

std::vector<std::string_view> Recipe::logging_parts() const {
  return split(axes::loggings.at((*this)[Axis::logging]).parts, ' ');
}

Decorators Recipe::decorators() const {
  static const auto by_value = [] {
    std::array<Decorators, axes::decorations.size()> all;
    for (std::size_t value = 0; value < all.size(); ++value) {
      for (std::size_t index = 0; index < decorator_count; ++index)
        all.at(value)[index] = has_word(axes::decorations.at(value).unified, names_of<Decorator>[index], ',');
    }
    return all;
  }();
  return dialect() == Dialect::openj9 ? Decorators{} : by_value.at((*this)[Axis::decorators]);
}

bool Recipe::is_possible() const {
  const axes::Collector& collector = axes::collectors.at((*this)[Axis::collector]);
  if (!collector.releases.has(jdk())) return false;
  if (dialect() == Dialect::openj9 && ((*this)[Axis::logging] != 0 || (*this)[Axis::decorators] != 0))
    return false;
  if (dialect() == Dialect::legacy && !axes::decorations.at((*this)[Axis::decorators]).is_legacy_too)
    return false;
  // A line for each region of such a heap would be all that the log has room for.
  if (value(Axis::logging) == "trace" && heap() > gibibytes(2)) return false;
  if ((*this)[Axis::hazard] == 0) return true;
  const HazardKind& hazard = hazard_kinds()[(*this)[Axis::hazard] - 1];
  return can_strike(hazard, {dialect(), jdk(), collector.kind, decorators(), logs_to_a_file()}) &&
         gives_occasion(*this, hazard.name);
}

std::string Recipe::name() const {
  std::string text = jdk() == 0 ? "" : "jdk";
  for (const Axis axis : all_axes) {
    const bool tells_nothing = axis >= Axis::logging && (*this)[axis] == 0;
    if (!tells_nothing) text += value(axis) + (axis == Axis::decorators ? "stamps_" : "_");
  }
  return text + std::to_string(seed);
}

std::vector<std::string> Recipe::tuning_flags() const {
  constexpr std::int64_t one_in = 5;
  std::vector<std::string> flags;
  Random random = draws(*this, 1);
  for (const axes::Tuning& tuning : axes::tunings) {
    if (random.below(one_in) == 0 && is_tuned && tuning.releases.has(jdk()) &&
        has_word(tuning.collectors, value(Axis::collector)))
      add_words(flags, tuning.flags);
  }
  add_words(flags, more_flags);
  return flags;
}

RunSettings Recipe::settings() const {
  constexpr auto cpus = std::to_array<std::int64_t>({2, 4, 8, 8, 32});
  Random random = draws(*this, 2);
  RunSettings settings{.jdk = jdk() == 0 ? RunSettings{}.jdk : jdk(),
                       .seed = seed,
                       .log_is_a_file = logs_to_a_file(),
                       .vm = axes::jvms.at((*this)[Axis::jdk]).vm};
  if (is_tuned) settings.host.cpus = cpus.at(static_cast<std::size_t>(random.below(cpus.size())));
  settings.host.memory = std::max(settings.host.memory, heap() * 2);
  std::vector<std::string>& flags = settings.java_options;
  flags = collector_flags((*this)[Axis::collector], jdk());
  const bool grows = story() == Story::spike || (is_tuned && random.below(3) == 0);
  flags.push_back(fmt::format("-Xms{}m", heap() / mebibytes(grows ? 4 : 1)));
  flags.push_back(fmt::format("-Xmx{}m", heap() / mebibytes(1)));
  if (story() == Story::class_leak && jdk() != 0)
    flags.emplace_back(has_perm_gen(jdk()) ? "-XX:MaxPermSize=80m" : "-XX:MaxMetaspaceSize=80m");
  std::ranges::move(tuning_flags(), std::back_inserter(flags));
  add_logging_flags(*this, flags);
  return settings;
}

bool was_checked_on_a_real_jvm(const Recipe& recipe) {
  const bool is_missing_there = recipe.jdk() == 11 && recipe.value(Axis::collector) == "shenandoah";
  return axes::jvms.at(recipe[Axis::jdk]).was_run && !is_missing_there;
}

}  // namespace gcsmith
