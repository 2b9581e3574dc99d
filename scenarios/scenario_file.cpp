#include "scenarios/scenario_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scenarios/key_limits.h"
#include "scenarios/quantities.h"
#include "scenarios/settings.h"
#include "scenarios/shapes.h"
#include "sim/flags/launcher.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_streams = 100'000;
constexpr std::size_t most_slowdowns = 10'000;
constexpr std::int64_t most_objects_in_a_step = 1'000'000'000'000;
// An array's header, and the reference that holds it.
constexpr Bytes array_overhead{40};
// Steps load their classes in loaders of about this size.
constexpr Bytes usual_loader = kibibytes(64);
constexpr Bytes smallest_loader = kibibytes(1);

template <class Enum>
Enum read_word(const TomlValue& value, std::span<const Enum> choices) {
  const std::string word = lower_case(value.text());
  std::vector<std::string_view> names;
  for (const Enum choice : choices) {
    if (name_of(choice) == word) return choice;
    names.push_back(name_of(choice));
  }
  value.fail(fmt::format("expected one of {}, not \"{}\"", fmt::join(names, ", "), word));
}

Reference read_reference(const TomlTable& table) {
  using enum Reference;
  const auto value = table.find("reference");
  return value ? read_word<Reference>(*value, std::array{strong, soft, weak, finalized, phantom}) : strong;
}

std::optional<When> read_when(const TomlTable& table, std::string_view key) {
  const auto value = table.find(key);
  return value ? std::optional(value->as(parse_when)) : std::nullopt;
}

std::string read_text(const TomlTable& table, std::string_view key) {
  const auto value = table.find(key);
  return value ? value->text() : "";
}

// Each part of a mixture, and each event that it causes, has a copy.
std::string read_name(const TomlTable& table) {
  constexpr std::size_t longest = 1000;
  std::string name = read_text(table, "name");
  if (name.size() > longest) table.get("name").fail(fmt::format("has at most {} bytes", longest));
  return name;
}

// Overwrites `target` if the key is present.
template <class T, class Parse>
void read_into(T& target, const TomlTable& table, std::string_view key, Parse parse) {
  if (const auto value = table.find(key)) target = value->as(parse);
}

void read_stream(const TomlValue& entry, bool of_classes, std::vector<Stream>& streams) {
  const TomlTable table = entry.table(
      words("name", "description", "rate", "noise", "size", "lifetime", "reference", "from", "until"));
  Stream stream{.name = read_name(table),
                .origin = entry.origin(),
                .from = read_when(table, "from").value_or(When{}),
                .until = read_when(table, "until")};
  const Rate rate = read_rate(table.get("rate"));
  read_into(stream.noise, table, "noise", parse_share);
  const std::vector<Weighted> lifetimes = read_lifetimes(table.get("lifetime"));
  for (const Weighted& size : read_sizes(table.get("size"))) {
    if (of_classes && size.distribution.moment(1) < as_double(smallest_loader)) {
      table.get("size").fail("a class loader takes at least 1KB");
    }
    for (const Weighted& lifetime : lifetimes) {
      stream.rate = rate.times(size.share * lifetime.share);
      stream.objects = {size.distribution, lifetime.distribution, read_reference(table), of_classes};
      streams.push_back(stream);
    }
  }
  if (streams.size() > most_streams)
    entry.fail(fmt::format("a scenario has at most {} streams", most_streams));
}

void read_step_objects(const TomlTable& table, Step& step) {
  if (const auto lifetime = table.find("lifetime")) {
    const std::vector<Weighted> parts = read_lifetimes(*lifetime);
    if (parts.size() != 1) lifetime->fail("a step takes one distribution, not a mixture");
    step.objects.lifetime = parts[0].distribution;
  }
  step.objects.reference = read_reference(table);
  Bytes size = table.get(name_of(step.action)).as(parse_size);
  if (step.action == Action::allocate) {
    if (const auto count = table.find("count")) step.count = count->integer(0, most_objects_in_a_step);
    size += array_overhead;
  } else {
    table.forbid("count", "load_classes");
    step.objects.are_classes = true;
    step.count = std::clamp<std::int64_t>(size / usual_loader, 1, 10'000);
    size = std::max(size / step.count, smallest_loader);
  }
  step.objects.size = Distribution::fixed(as_double(align_up(size, heap_word)));
}

// Gives nothing for a step that is switched off with `false`.
std::optional<Step> read_step(const TomlValue& entry) {
  using enum Operation;
  const TomlTable table = entry.table(words("at", "every", "until", "name", "description", "allocate",
                                            "load_classes", "count", "lifetime", "reference", "free",
                                            "system_gc", "heap_dump", "heap_inspection", "safepoint"));
  const std::string_view action = table.one_of(names_of<Action>);
  Step step{
      .name = read_name(table),
      .origin = entry.origin(),
      .action = static_cast<Action>(std::ranges::find(names_of<Action>, action) - names_of<Action>.begin()),
      .until = read_when(table, "until")};
  read_into(step.every, table, "every", parse_time);
  if (step.every && *step.every < 1ms) table.get("every").fail("must be at least 1ms");
  if (!step.every && step.until) table.get("until").fail("needs `every`");
  step.at = step.every && !table.find("at") ? When{.time = *step.every} : table.get("at").as(parse_when);

  const TomlValue argument = table.get(action);
  if (step.action == Action::allocate || step.action == Action::load_classes) {
    read_step_objects(table, step);
    return step;
  }
  for (const std::string_view key : {"count", "lifetime", "reference"}) table.forbid(key, action);
  if (step.action == Action::free) {
    step.name = argument.text();
  } else if (step.action == Action::safepoint) {
    step.operation =
        read_word<Operation>(argument, std::array{thread_dump, find_deadlocks, cleanup, revoke_bias});
  } else if (!argument.boolean()) {
    return std::nullopt;
  }
  return step;
}

Slowdown read_slowdown(const TomlValue& entry) {
  const TomlTable table = entry.table(words("name", "description", "from", "until", "cpu_speed", "cpu_share",
                                            "swapped", "time_to_safepoint"));
  Slowdown slowdown{read_name(table), entry.origin(), read_when(table, "from").value_or(When{}),
                    read_when(table, "until")};
  Conditions& conditions = slowdown.conditions;
  read_into(conditions.cpu_speed, table, "cpu_speed",
            [](std::string_view text) { return parse_percentage(text, 10'000); });
  read_into(conditions.cpu_share, table, "cpu_share", parse_share);
  read_into(conditions.swapped, table, "swapped", parse_share);
  read_into(conditions.time_to_safepoint, table, "time_to_safepoint", parse_time);
  if (std::min(conditions.cpu_speed, conditions.cpu_share) < 0.01) entry.fail("the CPU cannot be below 1%");
  if (conditions.time_to_safepoint > 10min) table.get("time_to_safepoint").fail("is at most 10m");
  return slowdown;
}

// Start-up is three streams that end early.
void read_start_up(const TomlValue& entry, std::vector<Stream>& streams) {
  const TomlTable table = entry.table(words("takes", "garbage", "keeps", "classes"));
  const When end{.time = table.get("takes").as(parse_time)};
  if (end.time < 1ms) table.get("takes").fail("must be at least 1ms");
  const auto add = [&](std::string_view key, Objects objects) {
    if (const auto total = table.find(key)) {
      const Rate rate{.shape = Rate::Shape::total, .low = as_double(total->as(parse_size))};
      streams.push_back(
          {.name = "startup", .origin = entry.origin(), .rate = rate, .objects = objects, .until = end});
    }
  };
  const Distribution small = Distribution::uniform(24, 256);
  add("garbage", {.size = small, .lifetime = Distribution::exponential(0.03)});
  add("keeps", {.size = small});
  add("classes", {.size = Distribution::fixed(as_double(usual_loader)), .are_classes = true});
}

Application read_application(const TomlValue& entry) {
  const TomlTable table = entry.table(
      words("threads", "old_writes", "duplicate_strings", "jni_critical_share", "jni_critical_length"));
  Application application;
  if (const auto threads = table.find("threads")) application.threads = threads->integer(1, 100'000);
  read_into(application.old_writes_per_second, table, "old_writes", parse_count_per_second);
  read_into(application.duplicate_strings, table, "duplicate_strings", parse_share);
  read_into(application.jni_critical_share, table, "jni_critical_share", parse_share);
  read_into(application.jni_critical_length, table, "jni_critical_length", parse_time);
  if (application.jni_critical_length > 10min) table.get("jni_critical_length").fail("is at most 10m");
  return application;
}

JvmDefaults read_jvm(const TomlValue& entry) {
  const TomlTable table = entry.table(words("vm", "jdk", "flags", "cpus", "memory"));
  JvmDefaults jvm;
  read_into(jvm.vm, table, "vm", parse_vm);
  if (const auto jdk = table.find("jdk")) jvm.jdk = static_cast<int>(jdk->integer(1, 99));
  if (const auto cpus = table.find("cpus")) jvm.cpus = cpus->integer(1, 4096);
  read_into(jvm.memory, table, "memory", parse_size);
  if (const auto flags = table.find("flags")) {
    for (const TomlValue& item : flags->is_array() ? flags->items() : std::vector{*flags}) {
      std::ranges::move(split_arguments(item.text()), std::back_inserter(jvm.flags));
    }
  }
  return jvm;
}

void check_frees(const Scenario& scenario) {
  std::set<std::string_view> names;
  for (const Stream& stream : scenario.streams) names.insert(stream.name);
  for (const Step& step : scenario.steps) {
    if (step.action == Action::allocate || step.action == Action::load_classes) names.insert(step.name);
  }
  for (const Step& step : scenario.steps) {
    if (step.action == Action::free && (step.name.empty() || !names.contains(step.name))) {
      throw InputError("{}: free: nothing named \"{}\" is allocated", step.origin, step.name);
    }
  }
}

Scenario read_scenario(const toml::table& document) {
  const TomlTable top = TomlValue(document, {})
                            .table(words("description", "duration", "unknown", "jvm", "application",
                                         "startup", "allocation", "classes", "step", "slowdown"));
  const auto entries = [&](std::string_view key) {
    const auto list = top.find(key);
    return list ? list->items() : std::vector<TomlValue>{};
  };
  Scenario scenario{.description = read_text(top, "description"),
                    .duration = top.get("duration").as(parse_time)};
  if (const auto jvm = top.find("jvm")) scenario.jvm = read_jvm(*jvm);
  if (const auto application = top.find("application")) scenario.application = read_application(*application);
  for (const TomlValue& entry : entries("allocation")) read_stream(entry, false, scenario.streams);
  for (const TomlValue& entry : entries("classes")) read_stream(entry, true, scenario.streams);
  if (const auto start_up = top.find("startup")) read_start_up(*start_up, scenario.streams);
  for (const TomlValue& entry : entries("step")) {
    if (auto step = read_step(entry)) scenario.steps.push_back(std::move(*step));
  }
  for (const TomlValue& entry : entries("slowdown")) {
    if (scenario.slowdowns.size() == most_slowdowns)
      entry.fail(fmt::format("a scenario has at most {} slowdowns", most_slowdowns));
    scenario.slowdowns.push_back(read_slowdown(entry));
  }
  for (const TomlValue& entry : entries("unknown")) {
    const auto* const name = std::ranges::find(names_of<Unknown>, entry.text());
    if (name == names_of<Unknown>.end())
      entry.fail(fmt::format("did you mean '{}'?", nearest(entry.text(), names_of<Unknown>)));
    scenario.unknowns.push_back(static_cast<Unknown>(name - names_of<Unknown>.begin()));
  }
  check_frees(scenario);
  return scenario;
}

}  // namespace

Scenario parse_scenario(std::string_view text, std::string_view file_name,
                        const std::vector<std::string>& settings) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError("{}:1: this file is UTF-16; save it as UTF-8", file_name);
  }
  check_key_limits(text, file_name);
  toml::table document;
  try {
    document = toml::parse(text, file_name);
  } catch (const toml::parse_error& error) {
    throw InputError("{}:{}: not valid TOML: {}", file_name, error.source().begin.line, error.description());
  }
  for (const std::string& setting : settings) apply_setting(document, setting);
  return read_scenario(document);
}

}  // namespace gcsmith
