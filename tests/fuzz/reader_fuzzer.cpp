// Feeds libFuzzer's bytes to one of the readers, chosen by GCSMITH_FUZZ_TARGET. Only InputError may come out.

#include <cstdlib>

#include "app/log_summary.h"
#include "app/simulation.h"
#include "emitters/json/event_writer.h"
#include "emitters/pause_table.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "validators/validator.h"

namespace gcsmith {
namespace {

void read_log(std::string_view text) {
  DiscardingSink nowhere;
  Overview overview;
  EventWriter events(nowhere);
  PauseTable table(nowhere);
  EventFanOut sinks({&overview, &events, &table});
  LogReader reader(sinks);
  reader.read("log", text);
  reader.finish();
  write_summary(nowhere, overview, reader);

  Validator validator;
  validator.read("log", text);
  validator.finish();
}

void read_scenario(std::string_view text) {
  const Scenario scenario = parse_scenario(text, "scenario");
  const Simulation simulation(scenario, {});
}

// The first byte picks the JDK, or OpenJ9.
void read_flags(std::string_view text) {
  constexpr auto jdks = std::to_array({0, 6, 7, 8, 11, 17, 21, 25});
  if (text.empty()) return;
  const int jdk = jdks[static_cast<unsigned char>(text.front()) % jdks.size()];
  const Scenario idle;
  const Simulation simulation(idle, {.jdk = jdk,
                                     .java_options = jvm_options(split_arguments(text.substr(1)),
                                                                 [](const std::string&) { return ""; }),
                                     .vm = jdk == 0 ? VmKind::openj9 : VmKind::hotspot});
}

}  // namespace
}  // namespace gcsmith

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gcsmith;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets any
  static const char* const chosen = std::getenv("GCSMITH_FUZZ_TARGET");
  static const std::string_view target = chosen != nullptr ? chosen : "";
  try {
    (target == "scenario" ? read_scenario : target == "flags" ? read_flags : read_log)({data, size});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
