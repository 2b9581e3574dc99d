#include "app/hazard_chain.h"

#include <boost/range/adaptor/reversed.hpp>

#include "app/size_limit.h"
#include "emitters/legacy/options.h"
#include "sim/flags/override.h"
#include "sim/input_error.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

bool includes(const Hazards& hazards, std::string_view name) {
  return std::ranges::find(hazards, name, &HazardKind::name) != hazards.end();
}

LogTraits traits_of(const Simulation& simulation, const RunSettings& settings) {
  const LogPlan& log = simulation.logs().front();
  const Dialect of_hotspot = has_unified_logging(settings.jdk) ? Dialect::unified : Dialect::legacy;
  return {settings.vm == VmKind::hotspot ? of_hotspot : Dialect::openj9, settings.jdk,
          simulation.setup().collector, log.decorators,
          settings.log_is_a_file || log.kind == LogOutput::Kind::file};
}

void ask_for_rotation(RunSettings& settings) {
  std::vector<std::string>& options = settings.java_options;
  if (settings.vm != VmKind::hotspot) {
    options.emplace_back("-Xverbosegclog:gc.xml,99,5");
    return;
  }
  if (has_unified_logging(settings.jdk)) return;
  if (std::ranges::none_of(options, is_logging_option)) {
    for (const std::string_view flag : usual_print_flags) options.push_back("-XX:+" + std::string(flag));
  }
  options.insert(options.begin(), {"-Xloggc:gc.log", "-XX:+UseGCLogFileRotation", "-XX:NumberOfGCLogFiles=99",
                                   "-XX:GCLogFileSize=8K"});
}

std::string rotating_path(const Hazards& hazards, const Simulation& simulation) {
  return includes(hazards, "rotation") ? simulation.logs().front().path : "";
}

// Its log is held in memory, so it is short.
std::vector<Passage> play_other_jvm(Scenario scenario, RunSettings settings, bool overlaps) {
  scenario.duration = std::min<Duration>(scenario.duration, 1h);
  scenario.overrun = {};
  ++settings.seed;
  const auto lead = std::chrono::floor<std::chrono::milliseconds>(scenario.duration / 5) + 3s;
  settings.start =
      overlaps ? ZonedDate{settings.start.instant - lead, settings.start.offset}
               : start_to_end_at({settings.start.instant - 4s, settings.start.offset}, scenario, settings);
  Simulation simulation(scenario, settings);
  PassageList list;
  PassageCutter cutter(simulation.logs().front().make_writer, "", list);
  SizeLimit limit(cutter.text(), mebibytes(4));
  EventFanOut sinks({&cutter, &limit});
  simulation.run(sinks, limit.is_reached());
  return std::move(list.passages);
}

}  // namespace

Hazards hazards_named(const std::vector<std::string>& names) {
  Hazards hazards;
  for (const std::string& name : names) hazards.push_back(&find_hazard(name));
  std::ranges::sort(hazards);
  hazards.erase(std::unique(hazards.begin(), hazards.end()), hazards.end());
  for (const auto& [one, other] :
       {std::pair("restart", "merge"), {"bom", "bom-utf16"}, {"line-wrapper", "docker-json"}}) {
    if (includes(hazards, one) && includes(hazards, other))
      throw InputError("give the hazard {} or {}, not both", one, other);
  }
  return hazards;
}

void prepare_for(const Hazards& hazards, const Scenario& scenario, RunSettings& settings) {
  for (const HazardKind* kind : hazards) {
    if (kind->destination != Destination::any)
      settings.log_is_a_file = kind->destination == Destination::file;
  }
  if (includes(hazards, "rotation")) ask_for_rotation(settings);
  if (includes(hazards, "zone-offset") && settings.start == RunSettings{}.start) {
    const Date end_of_summer = std::chrono::sys_days{std::chrono::year{2025} / 10 / 26} + 1h;
    settings.start = {end_of_summer - std::chrono::floor<std::chrono::milliseconds>(
                                          std::min<Duration>(scenario.duration / 4 + 500ms, 50min)),
                      2h};
  }
}

HazardChain::HazardChain(const Hazards& hazards, const Simulation& simulation, const Scenario& scenario,
                         const RunSettings& settings, PassageSink& end) {
  const LogTraits log = traits_of(simulation, settings);
  const auto other_jvm = [&](bool overlaps) { return play_other_jvm(scenario, settings, overlaps); };
  PassageSink* next = &end;
  for (const HazardKind* each : boost::adaptors::reverse(hazards)) {
    const HazardKind& kind = *each;
    if (!can_strike(kind, log))
      throw InputError("the hazard {} cannot happen to this log: it needs {}", kind.name, kind.needs);
    const Random random(settings.seed, Purpose::hazards,
                        static_cast<std::uint64_t>(&kind - hazard_kinds().data()));
    next = links_.emplace_back(&kind, kind.make({kind.name, log, random, *next, other_jvm})).second.get();
  }
  cutter_ = std::make_unique<PassageCutter>(simulation.logs().front().make_writer,
                                            rotating_path(hazards, simulation), *next);
}

Hazards HazardChain::missed() const {
  Hazards missed;
  for (const auto& [kind, hazard] : links_) {
    if (!hazard->has_struck()) missed.push_back(kind);
  }
  return missed;
}

}  // namespace gcsmith
