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
