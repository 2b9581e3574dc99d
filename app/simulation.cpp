#include "app/simulation.h"

#include <fmt/format.h>

#include <algorithm>

#include "emitters/legacy/writer.h"
#include "emitters/openj9/log_path.h"
#include "emitters/openj9/writer.h"
#include "emitters/unified/decorated_text.h"
#include "emitters/unified/modelled_tags.h"
#include "emitters/unified/writer.h"
#include "models/collectors.h"
#include "models/openj9/openj9.h"
#include "models/shared/address_space.h"
#include "sim/engine.h"
#include "sim/flags/command_line.h"
#include "sim/flags/option_kinds.h"
#include "sim/flags/override.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

bool has_logging_flags(const RunSettings& settings) {
  return std::ranges::any_of(settings.java_options, is_logging_option);
}

// Whether that JDK would start, as far as gcsmith can tell.
bool accepts(int jdk, const RunSettings& settings) {
  try {
    JavaFlags flags = parse_java_flags(jdk, settings.java_options);
    if (has_unified_logging(jdk)) configure_logging(flags, true);
    plan_jvm(flags, settings.host);
  } catch (const Refusal&) {
    return false;
  } catch (const InputError&) {
    return true;
  }
  return true;
}

// Such as "8 or 11 to 17".
std::string jdks_that_accept(const RunSettings& settings) {
  std::vector<std::string> ranges;
  for (int jdk = oldest_jdk; jdk <= newest_jdk; ++jdk) {
    if (!accepts(jdk, settings)) continue;
    const int first = jdk;
    while (jdk < newest_jdk && accepts(jdk + 1, settings)) ++jdk;
    ranges.push_back(first == jdk ? std::to_string(jdk) : fmt::format("{} to {}", first, jdk));
  }
  return fmt::format("{}", fmt::join(ranges, " or "));
}

[[noreturn]] void explain_refusal(const Refusal& refusal, const RunSettings& settings) {
  const std::string others = accepts(settings.jdk, settings) ? "" : jdks_that_accept(settings);
  throw Refusal("JDK {} would not start: {}{}", settings.jdk, refusal.what(),
                others.empty() ? "" : fmt::format(" (these flags are accepted with --jdk {})", others));
}

std::optional<openj9::Options> read_openj9_options(const RunSettings& settings) {
  if (settings.vm == VmKind::hotspot) return std::nullopt;
  return openj9::parse_options(settings.java_options, settings.host, settings.in_container);
}

JvmSetup placed(JvmSetup setup, JavaFlags& flags, const RunSettings& settings) {
  if (settings.vm == VmKind::hotspot) {
    lay_out_address_space(setup, flags, settings.seed);
  } else {
    setup.openj9.is_of_2019 = settings.vm == VmKind::openj9_2019;
    setup.openj9.arguments = settings.java_options;
  }
  return setup;
}

std::optional<LogConfiguration> read_logging(JavaFlags& flags, const RunSettings& settings) {
  if (settings.vm != VmKind::hotspot || !has_unified_logging(flags.jdk())) return std::nullopt;
  return configure_logging(flags, has_logging_flags(settings));
}

}  // namespace

struct Simulation::Parts {
  Parts(const Scenario& scenario, const RunSettings& settings)
      : openj9(read_openj9_options(settings)),
        flags(openj9 ? JavaFlags(RunSettings{}.jdk)
                     : parse_java_flags(settings.jdk, settings.java_options, &unrecognized)),
        logging(read_logging(flags, settings)),
        plan(openj9 ? plan_openj9(*openj9, flags, settings.host) : plan_jvm(flags, settings.host)),
        vm(placed(plan.setup, flags, settings), flags, scenario.application, settings.seed, settings.start),
        collector(plan.build(vm, flags)),
        engine(scenario, vm, *collector, flags) {
    vm.setup.notices = flags.notices;
  }

  std::optional<openj9::Options> openj9;
  std::vector<std::string> unrecognized;
  JavaFlags flags;
  std::optional<LogConfiguration> logging;
  CollectorPlan plan;
  Vm vm;
  std::unique_ptr<Collector> collector;
  Engine engine;
};

Simulation::Simulation(const Scenario& scenario, const RunSettings& settings) : settings_(settings) {
  if (settings.vm == VmKind::hotspot && (settings.jdk < oldest_jdk || settings.jdk > newest_jdk))
    throw InputError("JDK {} is not modelled; choose one from {} to {}", settings.jdk, oldest_jdk,
                     newest_jdk);
  try {
    parts_ = std::make_unique<Parts>(scenario, settings);
  } catch (const Refusal& refusal) {
    if (settings.vm != VmKind::hotspot) throw InputError("OpenJ9 would not start: {}", refusal.what());
    explain_refusal(refusal, settings);
  }
  parts_->openj9 ? plan_openj9_log(settings) : plan_logs(settings);
  std::vector<std::string> said;
  for (const Notice& notice : flags().notices)
    said.push_back(fmt::format("JDK {} says: {}", settings.jdk, notice.text));
  warnings_.insert(warnings_.begin(), said.begin(), said.end());
  name_what_is_ignored();
  std::ranges::unique_copy(parts_->engine.unreached(), std::back_inserter(warnings_));
}

Simulation::~Simulation() = default;

const JvmSetup& Simulation::setup() const { return parts_->vm.setup; }

const JavaFlags& Simulation::flags() const { return parts_->flags; }

// Other flags are left out: they change nothing, and a pasted command line may hold secrets.
RunDescription Simulation::describe(const std::string& scenario_name) const {
  RunDescription run{scenario_name, static_cast<std::int64_t>(settings_.seed),
                     parts_->openj9 ? parts_->openj9->gc_options : flags().gc_listing()};
  std::ranges::copy_if(settings_.java_options, std::back_inserter(run.logging_flags), is_logging_option);
  return run;
}

void Simulation::record_reasons(Reasons& reasons, bool surveys_regions) {
  Vm& vm = parts_->vm;
  vm.timeline.record_reasons(reasons);
  vm.setup.notes.decisions = vm.setup.reports_free_chunks = true;
  vm.setup.notes.region_table |= surveys_regions;
}

JvmExit Simulation::run(EventSink& sink, const bool& stop_requested) {
  return parts_->engine.run(sink, stop_requested);
}

void Simulation::name_what_is_ignored() {
  const std::string_view collector = name_of(setup().collector);
  for (const std::string& option : parts_->unrecognized) {
    warnings_.push_back(fmt::format("JDK {} ignores {}, because of -XX:+IgnoreUnrecognizedVMOptions",
                                    settings_.jdk, without_private_text(option)));
  }
  for (const std::string& option : parts_->openj9 ? parts_->openj9->ignored : flags().ignored()) {
    const std::string_view owner = parts_->openj9 ? "" : collector_flag_for(option);
    warnings_.push_back(
        !owner.empty() && !parts_->flags.enabled(owner)
            ? fmt::format("{} needs -XX:+{}, and has no effect on the {} collector", option, owner, collector)
            : fmt::format("{} is not modelled for the {} collector, and is ignored",
                          without_private_text(option), collector));
  }
  for (const std::string& option : settings_.java_options) {
    if (option.starts_with("-Dsun.rmi.dgc.") && without_private_text(option).ends_with(".gcInterval")) {
      warnings_.push_back(
          fmt::format("{} is not modelled; a scenario's steps can call System.gc() as RMI does",
                      without_private_text(option)));
    } else if (option == "-XX:-UseContainerSupport" && settings_.in_container) {
      warnings_.push_back(option +
                          " shows the JVM the whole machine; give its size with --cpus and --memory");
    }
  }
}

void Simulation::plan_openj9_log(const RunSettings& settings) {
  const openj9::Options& options = *parts_->openj9;
  for (const std::string& notice : options.notices) warnings_.push_back("OpenJ9 says: " + notice);
  const OpenJ9LogOptions layout{options.cycles_per_file, options.sees_memory_limit};
  const bool rotates = options.log_files > 0;
  logs_.push_back({.kind = options.log_path ? LogOutput::Kind::file : LogOutput::Kind::standard_error,
                   .path = openj9_log_path(options.log_path.value_or(""), rotates,
                                           ProcessIdentity(settings.seed).pid, settings.start),
                   .file_count = options.log_files,
                   .file_size = rotates ? unlimited : Bytes{},
                   .writer_rotates = true,
                   .make_writer = [layout](ByteSink& sink) { return make_openj9_writer(layout, sink); }});
}

void Simulation::plan_logs(const RunSettings& settings) {
  using Kind = LogOutput::Kind;
  const std::int64_t pid = ProcessIdentity(settings.seed).pid;
  JavaFlags& flags = parts_->flags;
  if (!parts_->logging) {
    const LegacyOptions options =
        legacy_options(flags, setup().collector, has_logging_flags(settings), settings.log_is_a_file);
    parts_->vm.setup.reports_free_chunks = options.free_list_detail > 0;
    parts_->vm.setup.notes = {options.size_policy, options.regions, options.liveness};
    if (options.free_list_detail > 1)
      warnings_.emplace_back("PrintFLSStatistics above 1 is modelled without the demand for each size");
    logs_.push_back({.kind = !flags.log_file.value_or("").empty() ? Kind::file : Kind::standard_output,
                     .path = flags.log_file.value_or(""),
                     .pid = fmt::format("pid{}", pid),
                     .file_count = options.file_count,
                     .file_size = options.file_size,
                     .marks_open_file = flags.jdk() >= 7,
                     .writer_rotates = true,
                     .make_writer = [options](ByteSink& sink) { return make_legacy_writer(options, sink); }});
    logs_.back()
        .decorators.set(index_of(Decorator::time), options.dates)
        .set(index_of(Decorator::uptime), options.uptimes);
    return;
  }

  LogConfiguration& logging = *parts_->logging;
  if (std::string warning = unmodelled_tags(logging, setup()); !warning.empty())
    warnings_.push_back(std::move(warning));
  std::vector<LogOutput> outputs = logging.outputs;
  std::rotate(outputs.begin(), outputs.begin() + 2, outputs.end());
  Channels on_any_output;
  for (const LogOutput& output : outputs) on_any_output |= output.channels();
  parts_->vm.setup.notes = notes_for(on_any_output);
  if (on_any_output.none()) {
    warnings_.emplace_back("the -Xlog flags select no GC output");
    outputs.resize(1);
  } else {
    std::erase_if(outputs, [](const LogOutput& output) { return output.channels().none(); });
  }

  for (LogOutput& output : outputs) {
    const bool is_console =
        output.kind == Kind::standard_output && !(settings.log_is_a_file && logs_.empty());
    if (is_console && logging.warns_on_standard_output) {
      output.selections.insert(output.selections.begin(), {.wildcard = true, .level = Level::warning});
    }
    if (output.kind == Kind::standard_output && !is_console) output.option_warnings.clear();
    const UnifiedOptions options{setup().collector, output.channels(),      on_any_output,
                                 output.decorators, output.option_warnings, settings.seed};
    logs_.push_back(
        {output.kind, with_host_name(output.path, settings.jdk, ProcessIdentity(settings.seed).hostname),
         std::to_string(pid), output.kind == Kind::file ? output.file_count : 0, output.file_size, false,
         false, [options](ByteSink& sink) { return make_unified_writer(options, sink); }, output.decorators});
  }
}

RunSettings settings_from(const JvmDefaults& scenario) {
  RunSettings settings;
  settings.vm = scenario.vm.value_or(settings.vm);
  settings.jdk = scenario.jdk.value_or(settings.jdk);
  settings.host.cpus = scenario.cpus.value_or(settings.host.cpus);
  settings.host.memory = scenario.memory.value_or(settings.host.memory);
  return settings;
}

ZonedDate start_to_end_at(const ZonedDate& end, const Scenario& scenario, RunSettings settings) {
  using std::chrono::milliseconds;
  constexpr int usual_trials = 6;
  constexpr int most_trials = 20;
  settings.start = {end.instant - std::chrono::floor<milliseconds>(scenario.duration), end.offset};
  // A scenario with times of day runs differently from each start. Take the one that comes closest from
  // below.
  ZonedDate best = settings.start;
  milliseconds least_early = milliseconds::max();
  for (int trial = 0; trial < (least_early == milliseconds::max() ? most_trials : usual_trials); ++trial) {
    EventSink nowhere;
    const milliseconds early = end.instant - Simulation(scenario, settings).run(nowhere).at.date().instant;
    if (early >= milliseconds{} && early < least_early) {
      best = settings.start;
      least_early = early;
    }
    if (early == milliseconds{}) break;
    settings.start.instant += early;
  }
  return best;
}

}  // namespace gcsmith
