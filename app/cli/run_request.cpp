#include "app/cli/run_request.h"

#include <filesystem>

#include "app/files/input_file.h"
#include "emitters/records/dates.h"
#include "scenarios/builtin.h"
#include "scenarios/quantities.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "sim/flags/override.h"
#include "sim/measured.h"
#include "sim/text.h"

namespace gcsmith::cli {
namespace {

constexpr std::size_t largest_argument_file = std::size_t{16} << 20U;

ZonedDate parse_moment(std::string_view text) {
  return lower_case(text) == "now" ? ZonedDate{now()} : parse_date(text);
}

// A file wins over a built-in scenario of the same name.
Scenario load_scenario(const std::string& name, const Arguments& settings, Arguments& input_files) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(name, error);
  const auto builtin = find_builtin_scenario(name);
  if (builtin && !std::filesystem::is_regular_file(status))
    return parse_scenario(builtin->text, builtin->name, settings);
  if (name != "-" && !std::filesystem::exists(status) && name.find_first_of("./") == std::string::npos) {
    std::vector<std::string_view> names;
    for (const BuiltinScenario& each : builtin_scenarios()) names.push_back(each.name);
    throw InputError(
        "'{}' is neither a file nor a built-in scenario; did you mean '{}'? See gcsmith list scenarios", name,
        nearest(name, names));
  }
  input_files.push_back(name == "-" ? "/dev/stdin" : name);
  return parse_scenario(read_whole_file(name, largest_scenario_file), name, settings);
}

}  // namespace

Date now() { return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()); }

RunRequest::RunRequest(const Options& options, const Arguments& java_words, bool log_is_a_file,
                       const std::optional<std::string>& scenario_text) {
  if (options.operands().empty())
    throw InputError("name a scenario: a file, or one of gcsmith list scenarios");
  if (options.operands().size() > 1 && !scenario_text)
    throw InputError("unexpected '{}'; java flags go after --", options.operands()[1]);
  options.forbid_together("start", "end");

  name = std::filesystem::path(options.operands().front()).filename().string();
  scenario = scenario_text ? parse_scenario(*scenario_text, name, options.all("set"))
                           : load_scenario(options.operands().front(), options.all("set"), input_files);
  scenario.duration = options.as("duration", parse_time).value_or(scenario.duration);

  settings = settings_from(scenario.jvm);
  settings.vm = options.as("vm", parse_vm).value_or(settings.vm);
  settings.jdk = static_cast<int>(options.integer("jdk", 1, 99).value_or(settings.jdk));
  settings.host.cpus = options.integer("cpus", 1, 4096).value_or(settings.host.cpus);
  settings.host.memory = options.as("memory", parse_size).value_or(settings.host.memory);
  if (settings.host.memory < mebibytes(16))
    throw InputError("the simulated host needs at least 16MB of memory");
  settings.seed = static_cast<std::uint64_t>(options.integer("seed", 0, Count::limit - 1).value_or(1));
  settings.log_is_a_file = log_is_a_file;
  settings.in_container = options.has("container");
  writes_every_log = options.has("out-dir");

  settings.start = options.as("start", parse_moment).value_or(settings.start);
  end = options.as("end", parse_moment);
  if (const auto zone = options.as("zone", parse_zone)) (end ? *end : settings.start).offset = *zone;

  settings.java_options = java_options(java_words, settings, false);
  asks_for_rotation = std::ranges::any_of(settings.java_options, is_rotation_option);
}

std::vector<std::string> RunRequest::launched(const Arguments& words, const RunSettings& jvm,
                                              bool may_read_files) {
  const ReadFile read_file = [&](const std::string& path) {
    if (!may_read_files)
      throw InputError("{}: [jvm] flags cannot name the file {}; give it after --", name, path);
    if (!option_files_.contains(path)) {
      input_files.push_back(path);
      option_files_.emplace(path, read_whole_file(path, largest_argument_file));
    }
    return option_files_.at(path);
  };
  Launch result = launch(words, {read_file, jvm.jdk, jvm.vm != VmKind::hotspot});
  std::erase_if(result.remarks,
                [this](const std::string& remark) { return !remarks_told_.insert(remark).second; });
  warn(result.remarks);
  return std::move(result.options);
}

std::vector<std::string> RunRequest::java_options(const Arguments& java_words, const RunSettings& jvm,
                                                  bool may_differ) {
  const JvmDefaults& defaults = scenario.jvm;
  // A scenario may come from anyone, so its flags do not get to name files to read.
  std::vector<std::string> preset = launched(defaults.flags, jvm, false);
  // Of flags that were written for the other VM, only the heap's bounds carry over.
  if ((jvm.vm == VmKind::hotspot) != (defaults.vm.value_or(VmKind::hotspot) == VmKind::hotspot))
    std::erase_if(preset, [](const std::string& option) {
      return !option.starts_with("-Xmx") && !option.starts_with("-Xms");
    });
  if (may_differ && jvm.vm == VmKind::hotspot)
    std::erase_if(preset, [&](const std::string& option) {
      return is_logging_option(option) || is_missing_from(jvm.jdk, option);
    });
  return overridden(std::move(preset), launched(java_words, jvm, true));
}

std::string set_up_of(const JvmSetup& setup) {
  const std::string heap =
      setup.initial_heap == setup.max_heap
          ? in_words(setup.max_heap)
          : fmt::format("{} to {}", in_words(setup.initial_heap), in_words(setup.max_heap));
  const std::string vm = is_of_openj9(setup.collector) ? "OpenJ9" : fmt::format("JDK {}", setup.jdk);
  return fmt::format("{}, {} collector, heap {}, {} CPUs", vm, name_of(setup.collector), heap,
                     setup.available_cpus);
}

void warn(const std::vector<std::string>& warnings) {
  constexpr std::size_t most_shown = 30;
  for (std::size_t index = 0; index < std::min(warnings.size(), most_shown); ++index)
    tell("gcsmith: warning: " + warnings[index]);
  if (warnings.size() > most_shown)
    tell(fmt::format("gcsmith: and {} more warnings", warnings.size() - most_shown));
}

void tell_set_up(const RunRequest& request, const Simulation& simulation) {
  tell(fmt::format("gcsmith: {} for {} from {} on {}, seed {}", request.name,
                   in_words(request.scenario.duration), rfc3339(request.settings.start),
                   set_up_of(simulation.setup()), request.settings.seed));
  warn(simulation.warnings());
  if (request.writes_every_log) return;
  if (const std::size_t count = simulation.logs().size(); count > 1)
    warn({fmt::format("the flags ask for {} logs, and only the first is written; run --out-dir writes all",
                      count)});
  if (request.asks_for_rotation) warn({"the log is not rotated; run --out-dir rotates it as the flags say"});
}

void RunRequest::settle_start() {
  if (end) settings.start = start_to_end_at(*end, scenario, settings);
}

}  // namespace gcsmith::cli
