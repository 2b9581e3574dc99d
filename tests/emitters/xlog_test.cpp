#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using testing::ContainsRegex;
using testing::MatchesRegex;
using testing::StartsWith;

std::string log_with(std::string_view logging, int jdk = 17, bool to_file = false) {
  return simulate(project_file("tests/fixtures/mini.toml"), jdk,
                  fmt::format("-Xmx32m -XX:+UseSerialGC {}", logging), {.log_is_a_file = to_file})
      .log;
}

TEST(Xlog, SelectsByTagsWildcardsAndLevels) {
  EXPECT_THAT(log_with("-Xlog:gc"), Not(HasSubstr("gc,")));
  EXPECT_THAT(log_with("-Xlog:gc*"),
              testing::AllOf(HasSubstr("gc,heap"), Not(HasSubstr("gc,age")), Not(HasSubstr("safepoint"))));
  EXPECT_THAT(log_with("-Xlog:gc*,gc+heap*=off"),
              testing::AllOf(HasSubstr("gc,cpu"), Not(HasSubstr("gc,heap"))));
  EXPECT_THAT(log_with("-Xlog:age*=debug"), testing::AllOf(HasSubstr("Desired"), Not(HasSubstr("- age"))));
  EXPECT_EQ(log_with("-Xlog:HEAP+GC=Info"), log_with("-Xlog:gc+heap"));
  EXPECT_EQ(log_with("-Xlog:gc* -Xlog:disable -verbose:gc"), log_with("-Xlog:gc"));
  EXPECT_EQ(log_with("-Xlog:gc+start"), "");
}

TEST(Xlog, PrintsDecoratorsInTheJvmsOrder) {
  const std::string log = log_with(
      "-Xlog:gc::tags,level,tid,pid,hostname,uptimenanos,timenanos,uptimemillis,timemillis,uptime,utctime,"
      "time");
  EXPECT_THAT(
      log.substr(0, log.find('\n')),
      MatchesRegex(
          R"((\[2025-01-01T00:00:00\.0[0-9]{2}\+0000\]){2}\[0\.0[0-9]{2}s\]\[17356896000[0-9]{2}ms\]\[[0-9]+ms\])"
          R"(\[[0-9]{13,}ns\]\[[0-9]{7,8}ns\]\[app-1\]\[[0-9]+\]\[[0-9]+\]\[info\]\[gc\] Using Serial)"));
  EXPECT_EQ(log_with("-Xlog:gc::u,l,tg"), log_with("-Xlog:gc"));
  EXPECT_THAT(log_with("-Xlog:gc::none"), StartsWith("Using Serial\nGC(0) Pause"));
}

TEST(Xlog, ColumnsWidenAndStayWide) {
  EXPECT_THAT(log_with("-Xlog:gc,gc+cpu::tags"),
              ContainsRegex("^.gc. Using Serial\n.gc. GC.0.[^\n]*\n.gc,cpu. [^\n]*\n.gc    . GC.1."));
}

TEST(Xlog, TheFirstFileIsTheLog) {
  EXPECT_EQ(log_with("-Xlog:safepoint '-Xlog:gc:file=\"C:a.log\":tags' -Xlog:gc*:b.log"),
            log_with("-Xlog:gc::tags"));
}

TEST(Xlog, TheOldFlagsAreMappedWithAWarningOnTheConsole) {
  EXPECT_THAT(log_with("-XX:+PrintGCDetails"),
              HasSubstr("[warning][gc] -XX:+PrintGCDetails is deprecated. Will use -Xlog:gc* instead.\n"));
  EXPECT_EQ(log_with("-XX:+PrintGCDetails -Xloggc:gc.log"), log_with("-Xlog:gc*"));
}

TEST(Xlog, DebugLinesThatAreNotModelledAreNamed) {
  EXPECT_THAT(simulate(nothing_happens, 17, "-Xlog:gc+ergo*=debug,gc+phases=debug,gc").warnings,
              testing::ElementsAre(testing::EndsWith(": gc+ergo+refine")));
}

TEST(LegacyLog, AFileHasTheBannerAndUptimes) {
  EXPECT_THAT(log_with("-XX:+PrintGC", 8), StartsWith("[GC (Allocation Failure)  "));
  EXPECT_THAT(log_with("-XX:+PrintGC", 8, true),
              HasSubstr("\nCommandLine flags: -XX:InitialHeapSize=33554432 -XX:MaxHeapSize=33554432 "
                        "-XX:+PrintGC -XX:+PrintGCTimeStamps "
                        "-XX:+UseCompressedClassPointers -XX:+UseCompressedOops -XX:+UseSerialGC \n0."));
}

}  // namespace
}  // namespace gcsmith
