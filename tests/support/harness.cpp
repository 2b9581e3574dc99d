#include "tests/support/harness.h"

#include <filesystem>
#include <regex>
#include <sstream>

#include "app/files/input_file.h"
#include "emitters/json/event_writer.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "sim/flags/override.h"
#include "validators/validator.h"

namespace gcsmith {

void Recording::on(const Stop& event) {
  stops.push_back(event);
  collections.insert(collections.end(), event.collections.begin(), event.collections.end());
}

std::vector<Collection> Recording::of_kind(CollectionKind kind) const {
  std::vector<Collection> some = collections;
  std::erase_if(some, [&](const Collection& collection) { return collection.kind != kind; });
  return some;
}

std::size_t Recording::count(Cause cause) const {
  return static_cast<std::size_t>(std::ranges::count(collections, cause, &Collection::cause));
}

Duration Recording::paused() const {
  Duration total{};
  for (const Collection& collection : collections)
    total += collection.nested ? Duration{} : *collection.duration;
  return total;
}

Simulated simulate(std::string_view toml, int jdk, std::string_view flags, RunSettings settings) {
  const Scenario scenario = parse_scenario(toml, "test.toml");
  settings.jdk = jdk;
  settings.vm = scenario.jvm.vm.value_or(settings.vm);
  settings.java_options = overridden(scenario.jvm.flags, split_arguments(flags));
  Simulation simulation(scenario, settings);
  Simulated run;
  StringSink log;
  StringSink truth;
  const auto writer = simulation.logs().front().make_writer(log);
  TruthWriter truth_writer(truth, {.scenario = "test"}, *writer);
  EventFanOut sinks({writer.get(), &truth_writer, &run});
  simulation.run(sinks);
  writer->text().flush();
  truth_writer.flush();
  run.setup = simulation.setup();
  run.start.setup = nullptr;
  run.log = std::move(log.text);
  run.truth = std::move(truth.text);
  run.warnings = simulation.warnings();
  return run;
}

std::string refusal_of(std::string_view toml, int jdk, std::string_view flags) {
  try {
    simulate(toml, jdk, flags);
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
}

Recording read_log(std::string_view log) {
  Recording events;
  LogReader reader(events);
  reader.read("log", log);
  reader.finish();
  return events;
}

std::string validate(std::string_view log, const std::string& truth) {
  std::istringstream stream(truth);
  std::optional<EventFile> file;
  if (!truth.empty()) file.emplace(stream, "truth");
  Validator validator(file ? &*file : nullptr);
  validator.read("log", log);
  validator.finish();
  std::string report;
  for (const std::string& line : validator.report()) report += line + '\n';
  if (validator.counts().skipped > 0) report += fmt::format("{} skipped\n", validator.counts().skipped);
  return report;
}

std::string project_file(const std::string& path) {
  return read_whole_file(GCSMITH_SOURCE_DIR "/" + path, 1U << 24U);
}

std::string real_log(const std::string& name) {
  return project_file("tests/fixtures/logs/" + name + ".log.gz");
}

std::vector<std::string> real_log_names() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(GCSMITH_SOURCE_DIR "/tests/fixtures/logs")) {
    names.push_back(file.path().stem().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::logic_error(fmt::format("the text has no '{}'", from));
  return text.replace(at, from.size(), to);
}

std::string replaced_everywhere(const std::string& text, const std::string& pattern,
                                const std::string& replacement) {
  return std::regex_replace(text, std::regex(pattern), replacement);
}

}  // namespace gcsmith
