// What real JVMs of 8, 11, 17, 21 and 25 did with these options.

#include "scenarios/scenario_file.h"
#include "sim/flags/launcher.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::StartsWith;

// The path of each output; that of the console is empty.
std::vector<std::string> outputs_of(int jdk, std::string_view flags) {
  const Scenario nothing;
  const Simulation jvm(nothing, {.jdk = jdk, .java_options = split_arguments(flags)});
  std::vector<std::string> paths;
  for (const LogPlan& log : jvm.logs()) paths.push_back(log.path);
  return paths;
}

TEST(StartUp, RefusesWhatThatJdkRefuses) {
  struct Case {
    int jdk;
    std::string flags, message;
  };
  const std::vector<Case> cases{
      {8, "-XX:+UseG1GC -XX:MaxHeapFreeRatio=20", "MinHeapFreeRatio (40) must be less than or equal to"},
      {25, "-XX:+UseZGC -XX:MaxHeapFreeRatio=20", "MinHeapFreeRatio (40) must be less than or equal to"},
      {21, "-XX:+UseParallelGC -XX:MaxHeapFreeRatio=50", "accepted"},
      {17, "-XX:ParallelGCThreads=2 -XX:ConcGCThreads=4", "ConcGCThreads (4) must be less than or equal to"},
      {21, "-XX:ParallelGCThreads=2 -XX:ConcGCThreads=4", "accepted"},
      {9, "-XX:+UseParNewGC", "not possible to combine the ParNew young collector with any collector other"},
      {21, "-XX:+AggressiveHeap -XX:+UseG1GC", "Multiple garbage collectors selected"},
      {8, "-Xmx0x10000000", "Invalid maximum heap size"},
      {8, "-Xms777m -XX:InitialHeapSize=300m", "accepted"},
      {8, "-XX:+UseParallelGC -XX:MaxHeapFreeRatio=20",
       "MinHeapFreeRatio (40) must be less than or equal to"},
      {17, "-XX:TLABSize=1k", "MinTLABSize (2048) must be less than or equal to TLABSize (1024)"},
      {21, "-XX:+UseShenandoahGC -XX:+UnlockDiagnosticVMOptions -XX:-ShenandoahCASBarrier", "GC mode needs"},
      {21, "-XX:MinHeapSize=1g -Xms256m", "accepted"},
      {11, "-XX:+UseConcMarkSweepGC -XX:ConcGCThreads=9", "ConcGCThreads (9) must be less than or equal to"},
      {21, "-Xmx128m -XX:SoftMaxHeapSize=512m", "SoftMaxHeapSize must be less than or equal to"},
      {21, "-Xss100k", "Specify at least 136k"},
      {21, "-serverx", "Unrecognized option: -serverx"},
      {11, "-Djava.ext.dirs=/opt/ext", "would not start: -Djava.ext.dirs is not supported."},
      {8, "-Xloggc:gc+1.log", "Invalid file name for use with -Xloggc"},
      {8, "-Xloggc:gc-%p-%p.log", "Invalid file name for use with -Xloggc"},
      {8, "'-Xloggc:my logs/gc-%p-%t.log'", "accepted"},
      {17, "-Xlog:gc:stdout::filecount=3", "accepted"},
      {21, "-Xlog:gc:stdout::filecount=3", "Invalid option 'filecount' for log output (stdout)."},
      {21, "-Xlog:gc:gc.log::filecount=1k", "filecount must be in range"},
      {21, "-Xlog:gc:file=", "Error opening log file ''"},
      {21, "-Xlog:async:stall", "Invalid tag 'async' in log selection."},
      {25, "-Xlog:async:stall", "accepted"},
  };
  for (const Case& each : cases)
    EXPECT_THAT(refusal_of(nothing_happens, each.jdk, each.flags), HasSubstr(each.message)) << each.flags;
}

TEST(StartUp, VerboseGcIsNotXlogGc) {
  EXPECT_THAT(outputs_of(11, "-verbose:gc -Xloggc:a.log"), ElementsAre("a.log", ""));
  EXPECT_THAT(outputs_of(21, "-verbose:gc -Xloggc:a.log"), ElementsAre("a.log"));
  EXPECT_EQ(simulate(nothing_happens, 11, "-verbose:gc -Xlog:disable").log, "");
  EXPECT_THAT(simulate(nothing_happens, 21, "-verbose:gc -Xlog:disable").log, HasSubstr("[gc] Using G1"));
  for (const int jdk : {11, 21})
    EXPECT_THAT(simulate(nothing_happens, jdk, "-Xlog:safepoint::tags -verbose:gc").log,
                StartsWith("[gc] Using G1"));
}

TEST(StartUp, AWarningAboutTheOldFlagsReachesTheFilesThatAreOpen) {
  EXPECT_THAT(simulate(nothing_happens, 21, "-Xlog:gc:a.log:none -XX:+PrintGCDetails").log,
              StartsWith("-XX:+PrintGCDetails is deprecated."));
  EXPECT_THAT(simulate(nothing_happens, 21, "-Xloggc:b.log -Xlog:gc:a.log:none").log, StartsWith("Using G1"));
}

TEST(StartUp, AFileIsNamedAfterTheHostOn25) {
  EXPECT_THAT(outputs_of(21, "-Xlog:gc:gc-%hn.log"), ElementsAre("gc-%hn.log"));
  EXPECT_THAT(outputs_of(25, "-Xlog:gc:gc-%hn.log"), ElementsAre("gc-app-1.log"));
}

TEST(StartUp, AggressiveHeapIsParallelOnHalfOfTheMemory) {
  const JvmSetup setup = simulate(nothing_happens, 21, "-XX:+AggressiveHeap").setup;
  EXPECT_EQ(setup.collector, CollectorKind::parallel);
  EXPECT_EQ(setup.initial_heap, gibibytes(8));
  EXPECT_EQ(setup.max_heap, gibibytes(8));
}

TEST(StartUp, EpsilonAlignsItsHeapToAPageAndShenandoahToARegion) {
  const auto heap_of = [](const std::string& collector) {
    return simulate(nothing_happens, 17, "-Xmx300000k -XX:+UnlockExperimentalVMOptions " + collector)
        .setup.max_heap;
  };
  EXPECT_EQ(heap_of("-XX:+UseEpsilonGC"), Bytes{307'200'000});
  EXPECT_EQ(heap_of("-XX:+UseShenandoahGC"), Bytes{307'232'768});
}

TEST(StartUp, AFlagWithoutEffectIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"-XX:+UseSerialGC -XX:G1HeapRegionSize=4m", "-XX:G1HeapRegionSize=4194304 needs -XX:+UseG1GC"},
      {"-XX:+IgnoreUnrecognizedVMOptions -XX:+UseG1", "JDK 21 ignores -XX:+UseG1, because of"},
      {"-XX:PretenureSizeThreshold=1m", "-XX:PretenureSizeThreshold=1048576 is not modelled for the g1"},
      {"-Dsun.rmi.dgc.server.gcInterval=60000", "-Dsun.rmi.dgc.server.gcInterval is not modelled"},
      {"-Xlog:gc:a.log -Xlog:gc:a.log::filecount=2", "Output options for existing outputs are ignored."},
  };
  for (const auto& [flags, message] : cases)
    EXPECT_THAT(simulate(nothing_happens, 21, flags).warnings, Contains(HasSubstr(message)));
  EXPECT_THAT(simulate(nothing_happens, 8, "-XX:+UseGCLogFileRotation").warnings,
              Contains(HasSubstr("GC log rotation is turned off")));
}

}  // namespace
}  // namespace gcsmith
