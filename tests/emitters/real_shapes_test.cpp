// With its numbers taken out, each line of a real log is one that gcsmith writes, and the other way round.

#include <set>

#include "sim/text.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

// Which collection another thread's record lands in, and whether a cycle is in time, differ from run to run.
bool depends_on_timing(std::string_view line) {
  return std::ranges::any_of(
      words("abortable", "concurrent mode", "]9: [CMS", "]9: #9: [CMS", "]9: #9: [Tenured",
            "limits:", "generation size"),
      [&](std::string_view sign) { return line.find(sign) != std::string_view::npos; });
}

std::set<std::string> shapes_of(const std::string& log) {
  std::set<std::string> shapes;
  const std::string plain =
      replaced_everywhere(log.substr(log.find("GC", log.find("\n0."))),
                          R"(0x[0-9a-f]+| {2,}\d+(?=%|:| bytes| total)| ?\d+(?=%)|\d[\d.]*)", "9");
  for (const std::string_view line : split(plain, '\n')) {
    if (!depends_on_timing(line)) shapes.emplace(line);
  }
  return shapes;
}

struct Case {
  std::string name, flags;
};

// The share of the lines of one log whose shape the other has.
double share_known(const std::string& log, const std::string& other) {
  const auto plain = [](const std::string& text) {
    return replaced_everywhere(text, R"( *(0x[0-9a-f]+|\d[\d.]*[BKM]?)| +\])", "9");
  };
  const std::string theirs = plain(other);
  const std::string ours = plain(log);
  const std::vector<std::string_view> all = split(theirs, '\n');
  const std::set<std::string_view> known(all.begin(), all.end());
  const std::vector<std::string_view> lines = split(ours, '\n');
  const auto count =
      std::ranges::count_if(lines, [&](std::string_view line) { return known.contains(line); });
  return static_cast<double>(count) / static_cast<double>(lines.size());
}

TEST(RealShapes, AreThoseOfZgcAndShenandoah) {
  const std::string zgc = "-XX:+UnlockExperimentalVMOptions -XX:+UseZGC";
  const std::string shenandoah = "-XX:+UseShenandoahGC";
  for (const Case& each : std::vector<Case>{
           {"jdk11-zgc", zgc},
           {"jdk17-zgc", zgc},
           {"jdk25-zgc", zgc},
           {"jdk17-shenandoah", shenandoah},
           {"jdk25-shenandoah", shenandoah},
           {"jdk25-shenandoah-generational", shenandoah + " -XX:ShenandoahGCMode=generational"}}) {
    const std::string ours =
        simulate(project_file("tests/fixtures/short.toml"), std::stoi(each.name.substr(3)),
                 each.flags + " -Xms64m -Xmx64m", {.host = {2}, .log_is_a_file = true})
            .log;
    EXPECT_GT(share_known(ours, real_log(each.name)), 0.93) << each.name;
    EXPECT_GT(share_known(real_log(each.name), ours), 0.93) << each.name;
  }
}

TEST(RealShapes, AreThoseOfG1) {
  const auto expect_alike = [](const std::string& name, int jdk, const std::string& scenario,
                               const std::string& flags, double share) {
    const std::string ours = simulate(project_file("tests/fixtures/" + scenario), jdk,
                                      "-XX:+UseG1GC " + flags, {.host = {2}, .log_is_a_file = true})
                                 .log;
    EXPECT_GT(share_known(ours, real_log(name)), share) << name;
    EXPECT_GT(share_known(real_log(name), ours), share) << name;
  };
  for (const int jdk : {8, 11, 17, 21, 25})
    expect_alike(fmt::format("jdk{}-g1", jdk), jdk, "short.toml", "-Xms64m -Xmx64m", 0.98);
  expect_alike("jdk21-g1-debug", 21, "mini.toml",
               "-Xms32m -Xmx32m -Xlog:gc,gc+phases=debug,gc+ihop=debug,gc+ergo+ihop=debug", 0.97);
  expect_alike("jdk8-g1-all", 8, "mini.toml",
               "-Xms16m -Xmx32m -XX:+PrintGCDetails -XX:+PrintAdaptiveSizePolicy -XX:+PrintHeapAtGC "
               "-XX:+UnlockDiagnosticVMOptions -XX:+G1PrintHeapRegions -XX:+G1PrintRegionLivenessInfo "
               "-XX:+UseStringDeduplication -XX:+PrintStringDeduplicationStatistics",
               0.95);
}

TEST(RealShapes, AreThoseOfEachLegacyFlag) {
  const std::string cms = "-XX:+UseConcMarkSweepGC ";
  const std::string all =
      "-XX:+PrintGCDetails -XX:+PrintGCID -XX:+PrintReferenceGC -XX:+PrintAdaptiveSizePolicy "
      "-XX:+PrintTenuringDistribution ";
  for (const Case& each : std::vector<Case>{
           {"cms-all", cms + all +
                           "-XX:+PrintHeapAtGC -XX:PrintFLSStatistics=1 -XX:+CMSScavengeBeforeRemark "
                           "-XX:+PrintGCApplicationConcurrentTime -XX:+PrintGCApplicationStoppedTime"},
           {"cms-defnew", cms + "-XX:+PrintGCDetails -XX:-UseParNewGC -XX:-PrintGCCause"},
           {"cms-brief", cms + "-XX:+PrintGC -XX:+PrintGCID -XX:+CMSScavengeBeforeRemark "
                               "-XX:+PrintTenuringDistribution -XX:+PrintReferenceGC"},
           {"parallel-all", all + "-XX:+UseParallelGC"},
           {"serial-all", all + "-XX:+UseSerialGC"}}) {
    const Simulated run = simulate(project_file("tests/fixtures/short.toml"), 8,
                                   "-Xms64m -Xmx64m " + each.flags, {.host = {2}, .log_is_a_file = true});
    EXPECT_EQ(shapes_of(run.log), shapes_of(real_log("jdk8-" + each.name))) << each.name;
  }
}

}  // namespace
}  // namespace gcsmith
