// Times writing and reading logs on one core, beside `zstd -1` and bare loops on the same text in the same
// run.

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <chrono>

#include "app/simulation.h"
#include "app/size_limit.h"
#include "emitters/json/event_writer.h"
#include "scenarios/builtin.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "sim/flags/override.h"
#include "sim/overview.h"
#include "tests/benchmark/bare_loops.h"
#include "validators/validator.h"

namespace gcsmith {
namespace {

constexpr Bytes log_size = mebibytes(32);
constexpr int repeats = 3;

constexpr std::string_view healthy = R"(
duration = "1000d"
allocation = [
  { rate = "180MB/s", size = { uniform = ["64B", "1KB"] }, lifetime = { exponential = "8ms" } },
  { rate = "1MB/s", size = "512B", lifetime = { exponential = "2s" } },
])";
constexpr std::string_view churning = R"(
duration = "1000d"
allocation = [
  { rate = "30MB/s", size = "512B", lifetime = "forever", until = "1s" },
  { rate = "150MB/s", size = "256B", lifetime = { exponential = "20ms" } },
  { rate = "28MB/s", size = { uniform = ["128B", "2KB"] }, lifetime = { uniform = ["1s", "5s"] } },
])";

constexpr std::string_view churning_at_scale = R"(
duration = "1000d"
jvm = { flags = "-Xms256g -Xmx256g" }
allocation = [
  { rate = "300MB/s", size = "512B", lifetime = "forever", until = "100s" },
  { rate = "1500MB/s", size = "256B", lifetime = { exponential = "2s" } },
  { rate = "280MB/s", size = { uniform = ["128B", "2KB"] }, lifetime = { uniform = ["100s", "500s"] } },
])";

// The best of several tries, in seconds.
template <class Work>
double timed(Work work, int tries = repeats) {
  double best = 1e9;
  for (int each = 0; each < tries; ++each) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, seconds(std::chrono::steady_clock::now() - start));
  }
  return best;
}

constexpr int on_openj9 = 0;  // in place of a JDK

RunSettings settings_for(const Scenario& scenario, int jdk, std::string_view flags) {
  return {.jdk = jdk,
          .java_options = overridden(scenario.jvm.flags, split_arguments(flags)),
          .log_is_a_file = true,
          .vm = jdk == on_openj9 ? VmKind::openj9 : scenario.jvm.vm.value_or(VmKind::hotspot)};
}

void write_log(const Scenario& scenario, const RunSettings& settings, ByteSink& sink,
               bool with_truth = false) {
  Simulation simulation(scenario, settings);
  const auto log = simulation.logs().front().make_writer(sink);
  SizeLimit limit(log->text(), log_size);
  DiscardingSink nowhere;
  TruthWriter truth(nowhere, {}, *log);
  EventFanOut sinks(with_truth ? std::vector<EventSink*>{log.get(), &truth, &limit}
                               : std::vector<EventSink*>{log.get(), &limit});
  simulation.run(sinks, limit.is_reached());
  log->text().flush();
}

void compare_with_zstd(std::string_view name, std::string_view toml, int jdk, std::string_view collector) {
  Scenario scenario = parse_scenario(toml, name);
  scenario.duration = std::chrono::hours{24 * 1000};
  const std::string_view heap = scenario.jvm.flags.empty() ? "-Xms256m -Xmx256m" : "";
  const RunSettings settings = settings_for(
      scenario, jdk, jdk == on_openj9 ? std::string(heap) : fmt::format("{} -XX:+Use{}GC", heap, collector));
  StringSink log;
  write_log(scenario, settings, log);
  std::string compressed(ZSTD_compressBound(log.text.size()), '\0');
  DiscardingSink nowhere;

  const double zstd = timed(
      [&] { ZSTD_compress(compressed.data(), compressed.size(), log.text.data(), log.text.size(), 1); });
  const double run = timed([&] { write_log(scenario, settings, nowhere); });
  const double with_truth = timed([&] { write_log(scenario, settings, nowhere, true); }, 1);
  const double read = timed([&] {
    Overview overview;
    LogReader reader(overview);
    reader.read("log", log.text);
    reader.finish();
  });
  const double validate = timed([&] { Validator().read("log", log.text); }, 1);
  const BareLoops bare(log.text);
  const double formatting = timed([&] { bare.format(); });
  const double scanning = timed([&] { bare.scan(); });
  const auto speed = [&](double time) { return static_cast<double>(log.text.size()) / time / 1e6; };
  fmt::print(
      "| {} | {} | {} | {:.0f} | {:.0f} ({:.2f}, {:.2f}) | {:.0f} ({:.2f}, {:.2f}) | {:.0f} | {:.0f} |\n",
      name, jdk == on_openj9 ? "OpenJ9" : std::to_string(jdk), collector, speed(zstd), speed(run), zstd / run,
      formatting / run, speed(read), zstd / read, scanning / read, speed(with_truth), speed(validate));
}

void count_collections(std::string_view name, Scenario scenario, std::string_view flags) {
  scenario.duration = std::chrono::hours{24};
  Summary summary;
  const double time = timed(
      [&] {
        Simulation simulation(scenario, settings_for(scenario, scenario.jvm.jdk.value_or(21), flags));
        DiscardingSink nowhere;
        const auto log = simulation.logs().front().make_writer(nowhere);
        summary = {};
        EventFanOut sinks({log.get(), &summary});
        simulation.run(sinks);
      },
      2);
  fmt::print("| {} | {} | {:.3f} | {:.0f} |\n", name, summary.collections, time,
             static_cast<double>(summary.collections) / time);
}

Scenario thousand_streams() {
  std::string toml = "duration = \"1s\"\n";
  for (int stream = 1; stream <= 1000; ++stream) {
    toml += fmt::format(
        "[[allocation]]\nrate = \"100KB/s\"\nsize = \"{}B\"\nlifetime = {{ exponential = \"{}ms\" }}\n",
        32 + stream, stream);
  }
  return parse_scenario(toml, "streams");
}

void run_all() {
  fmt::print(
      "| Scenario | JDK | Collector | zstd -1, MB/s | run | parse --summary | run --truth | validate "
      "|\n|---|---|---|---|---|---|---|---|\n");
  for (const auto& [name, toml] :
       {std::pair<std::string_view, std::string_view>("healthy", healthy),
        {"churning", churning},
        {"web-service", find_builtin_scenario("web-service").value_or(BuiltinScenario{}).text}}) {
    for (const int jdk : {8, 21}) {
      for (const std::string_view collector : {"Serial", "Parallel", "G1"})
        compare_with_zstd(name, toml, jdk, collector);
    }
    for (const int jdk : {8, 11}) compare_with_zstd(name, toml, jdk, "ConcMarkSweep");
    for (const int jdk : {17, 25}) {
      for (const std::string_view collector : {"Z", "Shenandoah"})
        compare_with_zstd(name, toml, jdk, collector);
    }
    compare_with_zstd(name, toml, on_openj9, "gencon");
  }
  for (const int jdk : {8, 21}) compare_with_zstd("churning, 256 GB", churning_at_scale, jdk, "G1");
  for (const std::string_view collector : {"Z", "Shenandoah"})
    compare_with_zstd("churning, 256 GB", churning_at_scale, 25, collector);
  fmt::print("\n| A day of | Collections | Seconds | Collections per second |\n|---|---|---|---|\n");
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    if (builtin.name != "textbook" && builtin.name != "concurrent-mode-failure")
      count_collections(builtin.name, parse_scenario(builtin.text, builtin.name), "");
  }
  const Scenario small = parse_scenario(healthy, "healthy");
  count_collections("healthy, terse", small, "-Xms256m -Xmx256m -XX:+UseG1GC -Xlog:gc");
  count_collections("healthy, 16 MB", small, "-Xms16m -Xmx16m -XX:+UseSerialGC");
  count_collections("churning, 1 TB", parse_scenario(churning_at_scale, "churning"),
                    "-Xms1t -Xmx1t -XX:+UseG1GC");
  count_collections("1,000 streams", thousand_streams(), "-Xms2g -Xmx2g -XX:+UseParallelGC");
}

}  // namespace
}  // namespace gcsmith

int main() {
  try {
    gcsmith::run_all();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
