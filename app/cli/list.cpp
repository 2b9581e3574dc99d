#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/corpus/recipe.h"
#include "app/modelled_flags.h"
#include "emitters/hazards/catalog.h"
#include "models/collectors.h"
#include "models/openj9/options.h"
#include "scenarios/builtin.h"
#include "scenarios/scenario_file.h"
#include "sim/openj9_notes.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith list [scenarios|collectors|flags|hazards|axes]

Lists the built-in scenarios, the collectors, the GC flags that are modelled, the hazards, or the
values that corpus and fuzz choose from.

  gcsmith list flags
)";

std::string scenario_lines() {
  std::string lines;
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    lines += fmt::format("{:<25}{}\n", builtin.name, parse_scenario(builtin.text, builtin.name).description);
  }
  return lines;
}

std::string collector_lines() {
  std::string lines;
  for (const CollectorEntry& entry : collectors()) {
    lines += fmt::format("{:<12}-XX:+{}\n", entry.name, entry.flag);
  }
  for (const std::string_view policy : openj9::policy_names)
    lines += fmt::format("{0:<12}-Xgcpolicy:{0}, with --vm openj9\n", policy);
  return lines;
}

std::string hazard_lines() {
  std::string lines;
  for (const HazardKind& kind : hazard_kinds())
    lines += fmt::format("{:<15}{}{}{}\n", kind.name, kind.description, kind.needs.empty() ? "" : "; needs ",
                         kind.needs);
  return lines;
}

std::string flag_lines() {
  std::string lines;
  for (const auto& [name, where] : modelled_flags()) {
    lines += fmt::format("{:<45} {:<39} JDK {}\n", name, fmt::format("{}", fmt::join(where.collectors, ", ")),
                         fmt::join(where.jdks, ", "));
  }
  for (const std::string_view name : openj9::option_names()) lines += fmt::format("{:<46}OpenJ9\n", name);
  return lines;
}

}  // namespace

ExitStatus list(const Arguments& arguments) {
  const auto options = Options::read(arguments, usage, {});
  if (!options) return done;
  const std::string topic = fmt::format("{}", fmt::join(options->operands(), " "));
  if (topic.empty()) {
    print("Scenarios:\n" + scenario_lines() + "\nCollectors:\n" + collector_lines());
  } else if (topic == "scenarios") {
    print(scenario_lines());
  } else if (topic == "collectors") {
    print(collector_lines());
  } else if (topic == "flags") {
    print(flag_lines());
  } else if (topic == "hazards") {
    print(hazard_lines());
  } else if (topic == "axes") {
    for (const Axis axis : all_axes)
      print(fmt::format("{:<12}{}\n", name_of(axis), fmt::join(values_of(axis), " ")));
  } else {
    throw InputError("there is no list of {}; there are scenarios, collectors, flags, hazards and axes",
                     topic);
  }
  return done;
}

}  // namespace gcsmith::cli
