#include "app/corpus/sample.h"

#include <fmt/format.h>

#include "app/size_limit.h"
#include "emitters/json/event_writer.h"
#include "scenarios/scenario_file.h"

namespace gcsmith {
namespace {

constexpr Bytes largest_log = kibibytes(256);

std::string jvm_table(const RunSettings& settings) {
  return fmt::format("\n[jvm]\n{}\ncpus = {}\nmemory = \"{}GB\"\nflags = \"{}\"\n",
                     settings.vm == VmKind::hotspot ? fmt::format("jdk = {}", settings.jdk)
                                                    : fmt::format("vm = \"{}\"", name_of(settings.vm)),
                     settings.host.cpus, settings.host.memory / gibibytes(1),
                     fmt::join(settings.java_options, " "));
}

}  // namespace

Sample::Sample(const Recipe& its_recipe)
    : recipe(its_recipe),
      scenario(random_scenario(recipe.story(), recipe.heap(), recipe.seed)),
      settings(recipe.settings()) {
  scenario.toml += jvm_table(settings);
  const std::string file_name = recipe.name() + ".toml";
  const Scenario parsed = parse_scenario(scenario.toml, file_name);
  const Hazards hazards = recipe.hazards();
  prepare_for(hazards, parsed, settings);
  Simulation simulation(parsed, settings);
  run = simulation.describe(file_name);

  PassageList list;
  const HazardChain chain(hazards, simulation, parsed, settings, list);
  SizeLimit limit(chain.input().text(), largest_log);
  Diagnosis diagnosis;
  EventFanOut sinks({&chain.input(), &limit, &diagnosis});
  simulation.run(sinks, limit.is_reached());

  passages = std::move(list.passages);
  wordings = chain.input().text().wordings_used();
  points = diagnosis.conclude().points;
  if (hazards.empty()) return;
  run.hazards.emplace_back(hazards.front()->name);
  if (chain.missed().empty()) hazard = hazards.front();
}

std::string Sample::command(std::string_view scenario_file, std::string_view stem) const {
  return fmt::format(
      "gcsmith run {7} --seed {1} --duration {2} --size {3}KB{4}{5} --truth {0}.truth.jsonl {6} {0}.log",
      stem, recipe.seed, scenario.duration, largest_log / kibibytes(1),
      run.hazards.empty() ? "" : " --hazard ", fmt::join(run.hazards, ""),
      settings.log_is_a_file ? "-o" : ">", scenario_file);
}

Expectation expectation_of(std::span<const Passage> passages) {
  Expectation expectation;
  for (const Passage& passage : passages) {
    for (const PlacedEvent& event : passage.events) expectation.add(event);
  }
  return expectation;
}

std::string text_of(std::span<const Passage> passages) {
  std::string text;
  for (const Passage& passage : passages) {
    for (const Line& line : passage.lines) text += line.text;
  }
  return text;
}

double tolerance_ms(Dialect dialect, std::int64_t pauses) {
  // OpenJ9 cuts its microseconds off; HotSpot rounds them, or up to JDK 8 their tenths.
  constexpr auto nanoseconds = std::to_array<std::int64_t>({0, 50, 500, 1000});
  return in_ms(Duration{nanoseconds.at(index_of(dialect)) * pauses});
}

void write_expected(JsonLines& json, const Expectation& expectation, Dialect dialect) {
  write_expectation(json, expectation);
  json.object("tolerance", [&] {
    json("pause_total_ms",
         tolerance_ms(dialect, expectation.certain.pause_count + expectation.doubtful.pause_count));
    json("pause_max_ms", tolerance_ms(dialect, 1));
  });
}

}  // namespace gcsmith
