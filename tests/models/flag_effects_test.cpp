// A GC flag that gets no warning must change some run, or be listed here with the reason why it cannot.

#include <map>

#include "app/modelled_flags.h"
#include "models/collectors.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "sim/text.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

const std::map<std::string, std::string> without_effect{
    {"UnlockExperimentalVMOptions", "only lets other flags be given"},
    {"UnlockDiagnosticVMOptions", "likewise"},
    {"UseGCLogFileRotation", "needs a folder, so the test of the command line has it"},
    {"UseLargePages", "the simulated host has none, so the JVM warns and goes on without"},
    {"NumberOfGCLogFiles", "likewise"},
    {"GCLogFileSize", "likewise"},
};

// Load that rises and ebbs with a little of everything, a leak that ends in an error, and a long calm.
constexpr std::array<std::string_view, 3> scenarios{
    R"(duration='30s'
allocation=[{rate='90MB/s', size='200B', lifetime={exponential='10ms'}}, {rate='2MB/s', size='1KB', lifetime='1s', reference='soft'},
            {rate='25MB/s', size='600B', lifetime={uniform=['100ms', '3s']}, until='12s'},
            {rate='3MB/s', size={uniform=['100KB', '2MB']}, lifetime='200ms'}]
classes=[{rate='12MB/s', size='64KB', lifetime='6s', until='10s'}, {rate='9MB/s', size='8MB', lifetime='100ms', from='20s'}]
application={jni_critical_share='10%', old_writes='500/s'}
step=[{at='15s', every='1s', until='22s', system_gc=true}, {at='3s', system_gc=true}])",
    R"(duration='15s'
allocation=[{rate='100MB/s', size='256B', lifetime={exponential='5ms'}}, {rate='18MB/s', size='128B', lifetime='forever'}])",
    R"(duration='20m'
allocation=[{rate='2MB/s', size='256B', lifetime={exponential='5ms'}}, {rate='100KB/s', size='1KB', lifetime={exponential='1m'}}])"};

std::vector<std::string> other_values(const FlagSpec& spec) {
  if (spec.type == "bool") return {fmt::format("-XX:+{}", spec.name), fmt::format("-XX:-{}", spec.name)};
  std::vector<std::string> options;
  const std::string_view numbers = spec.type == "double" ? "2.0 70.0 0.9" : "1 3 0 60 100 5000 1m 12m 40m 3g";
  for (const std::string_view value : split(spec.type == "ccstr" ? "compact satb" : numbers, ' ')) {
    options.push_back(fmt::format("-XX:{}={}", spec.name, value));
  }
  return options;
}

std::string log_of(std::string_view scenario, int jdk, const std::string& flags, const Host& host) {
  try {
    const Scenario played = parse_scenario(scenario, "scenario");
    Simulation jvm(played, {.jdk = jdk, .host = host, .java_options = split_arguments(flags)});
    StringSink log;
    const auto writer = jvm.logs().front().make_writer(log);
    jvm.run(*writer);
    writer->text().flush();
    return log.text;
  } catch (const InputError&) {
    return {};
  }
}

bool changes_a_run(const std::string& name, int jdk, std::string_view collector) {
  const auto entry = std::ranges::find_if(
      collectors(), [&](const CollectorEntry& each) { return lower_case(each.name) == collector; });
  const std::string chosen =
      fmt::format("-XX:+UnlockExperimentalVMOptions {} -XX:+{} {} {}",
                  collector >= "shenandoah" ? "-XX:+UnlockDiagnosticVMOptions" : "", entry->flag,
                  jdk == 25 ? entry->other_mode : "", jdk <= 8 ? "-XX:+PrintGC" : "-Xlog:gc*");
  const std::vector<std::pair<std::string, Host>> bases{
      {chosen + " -Xms32m -Xmx160m", {}},
      {chosen + " -Xmx128m -XX:GCTimeLimit=50 -XX:GCHeapFreeLimit=20", {}},
      {chosen + (jdk <= 8 ? " -XX:+PrintGCDetails -XX:+PrintGCApplicationStoppedTime" : " -Xlog:safepoint"),
       {}},
      {chosen + " -Xms32m -Xmx160m -XX:MaxGCPauseMillis=5 -XX:MinMetaspaceFreeRatio=0", {}},
      {chosen, {2, mebibytes(200)}},
      {chosen + (jdk <= 8 ? " -XX:+PrintGCDetails" : "") + " -Xms700m -Xmx700m -XX:+CMSClassUnloadingEnabled",
       {}},
      {chosen + (jdk <= 8 ? " -XX:+PrintGCDetails" : "") + " -Xms128m -Xmx128m -XX:+CMSIncrementalMode", {}},
      {chosen +
           " -XX:+UnlockDiagnosticVMOptions -Xmx128m -XX:MaxGCPauseMillis=9 -XX:+UseStringDeduplication" +
           (jdk > 11 ? " -XX:G1PeriodicGCInterval=900" : ""),
       {}},
      {chosen + " -Xmx160m -XX:ShenandoahGCHeuristics=compact", {}},
      {"-XX:+UnlockExperimentalVMOptions", {}},
      {"-XX:+UnlockExperimentalVMOptions", {1}}};
  for (const auto& [base, host] : bases) {
    for (const std::string_view scenario : scenarios) {
      const std::string before = log_of(scenario, jdk, base, host);
      for (const std::string& option : other_values(find_flag(jdk, name).value_or(FlagSpec{}))) {
        const std::string after = log_of(scenario, jdk, fmt::format("{} {}", base, option), host);
        if (!before.empty() && !after.empty() && after != before) return true;
      }
    }
  }
  return false;
}

TEST(ModelledFlags, EachChangesARunOrHasAReason) {
  const auto flags = modelled_flags();
  EXPECT_GT(flags.size(), 80U);
  for (const auto& flag : flags) {
    if (without_effect.contains(flag.first)) continue;
    const bool changes = std::ranges::any_of(std::array{17, 8, 25, 11, 21, 9, 7, 6}, [&](int jdk) {
      return flag.second.jdks.contains(jdk) &&
             std::any_of(
                 flag.second.collectors.rbegin(), flag.second.collectors.rend(),
                 [&](std::string_view collector) { return changes_a_run(flag.first, jdk, collector); });
    });
    EXPECT_TRUE(changes) << flag.first;
  }
}

}  // namespace
}  // namespace gcsmith
