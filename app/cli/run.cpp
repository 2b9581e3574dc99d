#include <charconv>

#include "app/cli/progress.h"
#include "app/cli/run_outputs.h"
#include "app/pacing.h"
#include "app/size_limit.h"
#include "emitters/records/dates.h"
#include "scenarios/quantities.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith run SCENARIO [OPTIONS] [-- JAVA_FLAGS]

Plays a scenario (a TOML file or a built-in name) on a simulated JVM and writes its GC log.
With no logging flag, the log has full detail. Paths inside java flags are never written to.

  gcsmith run web-service --duration 24h --end now -o gc.log --truth gc.jsonl
  gcsmith run cache --jdk 8 -- -Xmx4g -XX:+UseSerialGC -XX:+PrintGCDetails
)";

constexpr auto output_options = std::to_array<Option>({
    {"output,o", "FILE", "write the log here, not to standard output; .gz and .zst compress"},
    {"out-dir", "DIR", "write the files that the java flags name, with rotation, in this folder"},
    {"force", nullptr, "overwrite files in that folder"},
    {"truth", "FILE", "write what happened, exactly, as JSON Lines"},
    {"hazard", "NAME", "let this happen to the log; see gcsmith list hazards", true},
    {"size", "SIZE", "end when the log is this large; without --duration, run until it is"},
    {"pace", "SPEED", "write in scaled real time, such as 1x or 10x"},
    {"backfill", "TIME", "with --pace, write this much at once first; the JVM starts that long ago"},
});

double parse_speed(std::string_view text) {
  double speed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), speed);
  const std::string_view unit(end, text.data() + text.size());
  if (error != std::errc{} || (!unit.empty() && unit != "x" && unit != "X") ||
      !(speed >= 0.001 && speed <= 1e9)) {
    throw InputError("expected a speed such as 1x, 10x or 0.5x, not '{}'", text);
  }
  return speed;
}

Destinations read_destinations(const Options& options) {
  options.forbid_together("output", "out-dir");
  options.forbid_together("size", "end");
  options.forbid_together("hazard", "out-dir");
  if (options.has("backfill") && !options.has("pace")) throw InputError("--backfill needs --pace");
  const Destinations destinations{
      options.text("output"),
      options.text("out-dir"),
      options.text("truth"),
      options.has("force"),
      options.has("pace") ? OutputFile::Mode::write_directly : OutputFile::Mode::replace_when_done,
      hazards_named(options.all("hazard"))};
  for (const std::string& path : {destinations.log.value_or(""), destinations.truth.value_or("")}) {
    if (options.has("pace") && (path.ends_with(".gz") || path.ends_with(".zst"))) {
      throw InputError("--pace writes line by line, so {} cannot be compressed", path);
    }
  }
  return destinations;
}

void tell_ending(const JvmExit& exit, const Scenario& scenario) {
  constexpr auto errors =
      words("", "", "Java heap space", "GC overhead limit exceeded", "Metaspace", "PermGen space");
  if (exit.ending == Ending::normal) return;
  tell(fmt::format("java.lang.OutOfMemoryError: {}", errors[index_of(exit.ending)]));
  tell(fmt::format("gcsmith: the simulated JVM got through {} of {}, at an uptime of {}",
                   in_words(*exit.application_time), in_words(scenario.duration), in_words(*exit.at.uptime)));
}

}  // namespace

ExitStatus run(const Arguments& arguments) {
  const auto [own, java_words] = split_at_dashes(arguments);
  const auto options = Options::read(own, usage, joined(run_options, output_options));
  if (!options) return done;

  const Destinations destinations = read_destinations(*options);
  const bool to_standard_output = !destinations.folder && destinations.log.value_or("-") == "-";
  const std::optional<Bytes> size = options->as("size", parse_size);
  const std::optional<double> speed = options->as("pace", parse_speed);
  const Duration backfill = options->as("backfill", parse_time).value_or(Duration{});
  RunRequest request(*options, java_words, !to_standard_output);
  if (options->has("backfill") && !options->has("start")) {
    request.settings.start.instant = now() - std::chrono::floor<std::chrono::milliseconds>(backfill);
  }
  if (size && !options->has("duration")) stretch_to_size(request.scenario, request.settings, *size);
  request.settle_start();
  prepare_for(destinations.hazards, request.scenario, request.settings);

  Simulation simulation(request.scenario, request.settings);
  RunOutputs outputs(destinations, request, simulation);
  tell_set_up(request, simulation);

  std::vector<EventSink*> sinks = outputs.sinks();
  Pacer pacer(speed.value_or(1), backfill, [&] { outputs.flush(); });
  SizeLimit limit(outputs.main_log(), size.value_or(unlimited));
  std::optional<Progress> progress;
  if (speed) sinks.insert(sinks.begin(), &pacer);
  if (size) sinks.push_back(&limit);
  if (Progress::is_wanted(to_standard_output))
    sinks.push_back(&progress.emplace(outputs.main_log(), request.scenario.duration, size));
  EventFanOut all(sinks);
  const JvmExit exit = simulation.run(sinks.size() == 1 ? *sinks.front() : all, limit.is_reached());
  progress.reset();

  warn(outputs.commit());
  if (size && !limit.is_reached())
    warn({fmt::format("the run ended with the log at {}", in_words(outputs.main_log().size()))});
  tell_ending(exit, request.scenario);
  return done;
}

}  // namespace gcsmith::cli
