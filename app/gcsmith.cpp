#include "app/gcsmith.h"

#include "app/hazard_chain.h"
#include "scenarios/builtin.h"
#include "scenarios/quantities.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "sim/flags/override.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

class Delivery final : public PassageSink {
 public:
  explicit Delivery(const TextSink& log) : log_(log) {}

  void take(Passage passage) override {
    for (const PlacedEvent& event : passage.events) expectation.add(event);
    for (const Line& line : passage.lines) log_(line.text);
  }

  Expectation expectation;

 private:
  const TextSink& log_;
};

}  // namespace

Summary simulate(const Request& request, const TextSink& log, EventSink* events) {
  const auto builtin = find_builtin_scenario(request.scenario);
  Scenario scenario =
      parse_scenario(builtin ? builtin->text : request.scenario, builtin ? builtin->name : "scenario");
  if (!request.duration.empty()) scenario.duration = parse_time(request.duration);
  RunSettings settings = settings_from(scenario.jvm);
  settings.seed = request.seed;
  if (request.jdk != 0) settings.jdk = request.jdk;
  const ReadFile refuse = [](const std::string& path) -> std::string {
    throw InputError("flags cannot name the file {}", path);
  };
  const Launcher launcher{refuse, settings.jdk, settings.vm != VmKind::hotspot};
  const Launch preset = launch(scenario.jvm.flags, launcher);
  const Launch given = launch(split_arguments(request.flags), launcher);
  settings.java_options = overridden(preset.options, given.options);
  const Hazards hazards = hazards_named(request.hazards);
  prepare_for(hazards, scenario, settings);

  Simulation simulation(scenario, settings);
  for (const auto* warnings : {&preset.remarks, &given.remarks, &simulation.warnings()}) {
    if (request.warn) std::ranges::for_each(*warnings, std::cref(request.warn));
  }
  Delivery delivery(log);
  const HazardChain chain(hazards, simulation, scenario, settings, delivery);
  EventSink nowhere;
  EventFanOut sinks({&chain.input(), events != nullptr ? events : &nowhere});
  simulation.run(sinks);
  return delivery.expectation.certain;
}

std::int64_t read(std::string_view log, EventSink& sink) {
  LogReader reader(sink);
  reader.read("log", log);
  reader.finish();
  return reader.counts().unparsed;
}

}  // namespace gcsmith
