#pragma once

// The library's way in: a scenario and java flags become a JVM that can be run once.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "emitters/log_writer.h"
#include "emitters/run_description.h"
#include "emitters/unified/xlog.h"
#include "sim/reason.h"
#include "sim/workload/scenario.h"

namespace gcsmith {

struct RunSettings {
  int jdk = 21;  // of HotSpot
  Host host;
  std::uint64_t seed = 1;
  ZonedDate start{std::chrono::sys_days{std::chrono::year{2025} / 1 / 1}};
  std::vector<std::string> java_options;  // complete: a scenario's own are not added
  bool log_is_a_file = false;             // as if the JVM had been told to log to one
  VmKind vm = VmKind::hotspot;
  bool in_container = false;  // whose limits are the host's CPUs and memory
};

// The defaults, with the JVM and the host that a scenario gives. Its flags are not added.
RunSettings settings_from(const JvmDefaults& scenario);

// One of the logs that the flags ask for.
struct LogPlan {
  LogOutput::Kind kind = LogOutput::Kind::standard_output;
  std::string path, pid;  // the path as the flags give it, and what its %p stands for
  std::int64_t file_count = 0;
  Bytes file_size;
  bool marks_open_file = false;  // with `.current`
  bool writer_rotates = false;   // as up to JDK 8, where the log tells of it
  std::function<std::unique_ptr<LogWriter>(ByteSink&)> make_writer;
  Decorators decorators;  // up to JDK 8, the date and the uptime
};

class Simulation {
 public:
  // Throws InputError for what the JVM or gcsmith refuses. The scenario must outlive the simulation.
  Simulation(const Scenario& scenario, const RunSettings& settings);
  ~Simulation();

  [[nodiscard]] const JvmSetup& setup() const;
  [[nodiscard]] const JavaFlags& flags() const;

  // The JVM's own and gcsmith's.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  // Never empty. The first is the main log: the first file, or else the console.
  [[nodiscard]] const std::vector<LogPlan>& logs() const { return logs_; }

  // The header of its truth.
  [[nodiscard]] RunDescription describe(const std::string& scenario_name) const;

  // Makes the model add its reasons to the list and, if asked, survey G1's regions around each pause.
  void record_reasons(Reasons& reasons, bool surveys_regions);
  JvmExit run(EventSink& sink, const bool& stop_requested = false);

 private:
  struct Parts;

  void name_what_is_ignored();
  void plan_logs(const RunSettings& settings);
  void plan_openj9_log(const RunSettings& settings);

  RunSettings settings_;
  std::unique_ptr<Parts> parts_;
  std::vector<std::string> warnings_;
  std::vector<LogPlan> logs_;
};

// The start at which the run ends at that date. It takes a trial run or two, since pauses add to its length.
ZonedDate start_to_end_at(const ZonedDate& end, const Scenario& scenario, RunSettings settings);

}  // namespace gcsmith
