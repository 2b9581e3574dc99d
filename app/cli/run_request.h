#pragma once

// The options of every command that takes a scenario.

#include <map>
#include <set>

#include "app/cli/options.h"
#include "app/simulation.h"

namespace gcsmith::cli {

inline constexpr auto run_options = std::to_array<Option>({
    {"jdk", "N", "6, 7, 8, 11, 17, 21 or 25 (21, unless the scenario says)"},
    {"vm", "NAME", "hotspot, openj9, or openj9-2019 for the XML of that year"},
    {"cpus", "N", "CPUs of the simulated host (8)"},
    {"memory", "SIZE", "its memory (16GB)"},
    {"container", nullptr, "the two are a container's limits, under which OpenJ9 has other defaults"},
    {"seed", "N", "the same seed gives the same bytes (1)"},
    {"duration", "TIME", "application time to run for (the scenario's)"},
    {"start", "DATE",
     "when the JVM starts: a date, whose offset is the log's zone, or now (2025-01-01T00:00:00Z)"},
    {"end", "DATE", "when it exits: a date or now"},
    {"zone", "OFFSET", "the log's zone, such as +02:00 (the date's; UTC for now)"},
    {"set", "NAME.KEY=VALUE", "change the scenario's entries of that name, as in leak.from=14:00", true},
});

struct RunRequest {
  // `log_is_a_file` is as in RunSettings. With a `scenario_text`, the operands are the logs that it was
  // fitted to. Throws InputError.
  RunRequest(const Options& options, const Arguments& java_words, bool log_is_a_file,
             const std::optional<std::string>& scenario_text = std::nullopt);

  // The scenario's flags with these on top. `may_differ` leaves out those of its flags that this JVM lacks.
  // Warns, once, of each word that does not reach the JVM.
  std::vector<std::string> java_options(const Arguments& java_words, const RunSettings& jvm, bool may_differ);
  // Call once the scenario's duration is final.
  void settle_start();

  std::string name;
  Scenario scenario;
  RunSettings settings;
  Arguments input_files;
  std::optional<ZonedDate> end;
  bool writes_every_log = false;  // into a folder
  bool asks_for_rotation = false;

 private:
  std::vector<std::string> launched(const Arguments& words, const RunSettings& jvm, bool may_read_files);

  std::map<std::string, std::string> option_files_;  // a pipe can be read only once
  std::set<std::string> remarks_told_;
};

// "JDK 21, g1 collector, heap 1GB, 8 CPUs"
std::string set_up_of(const JvmSetup& setup);
// On standard error, with its warnings.
void tell_set_up(const RunRequest& request, const Simulation& simulation);
void warn(const std::vector<std::string>& warnings);

// The present, for the options that ask for it by name.
Date now();

}  // namespace gcsmith::cli
