#include "sim/flags/launcher.h"
#include "sim/flags/override.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using Words = std::vector<std::string>;
using testing::Contains;
using testing::ElementsAre;

struct Refused {
  int jdk;
  std::string flags, message;
};

TEST(JavaFlags, WhatAJdkRefusesIsRefusedInItsWords) {
  const std::vector<Refused> cases{
      {8, "-XX:+UseSerialGC -XX:+UseG1GC", "Conflicting collector combinations"},
      {8, "-XX:+UseZGC", "Unrecognized VM option 'UseZGC' (these flags are accepted with --jdk 14 to 25)"},
      {8, "-Xlog:gc", "Unrecognized option: -Xlog:gc"},
      {8, "-Xms512m -Xmx256m", "Initial heap size set to a larger value than the maximum heap size"},
      {8, "-Xmx1k", "Too small initial heap"},
      {8, "-Xmx256mb", "Invalid maximum heap size: -Xmx256mb"},
      {8, "-XX:MaxTenuringThreshold=17", "MaxTenuringThreshold of 17 is invalid; must be between 0 and 15"},
      {8, "-XX:+PrintGCDetail", "Did you mean '(+/-)PrintGCDetails'?"},
      {8, "-XX:MaxRAMPercentage=75", "Improperly specified VM option 'MaxRAMPercentage=75'"},
      {8, "-XX:MetaspaceSize=128k", "Too small initial Metaspace size"},
      {8, "-XX:+UseSerialGC -Xmn1k", "GC triggered before VM initialization completed"},
      {8, "-XX:+UseSerialGC -XX:MinHeapFreeRatio=80",
       "MinHeapFreeRatio (80) must be less than or equal to MaxHeapFreeRatio (70)"},
      {11, "-XX:+PrintGCDateStamps", "--jdk 6 to 8)"},
      {17, "-XX:+UseSerialGC -XX:+UseG1GC", "Multiple garbage collectors selected"},
      {17, "-XX:-UseG1GC", "Garbage collector not selected"},
      {17, "-XX:+UseEpsilonGC", "is experimental and must be enabled via -XX:+UnlockExperimentalVMOptions"},
      {17, "-Xmx1m", "Too small maximum heap"},
      {17, "-XX:MaxTenuringThreshold=17",
       "uintx MaxTenuringThreshold=17 is outside the allowed range [ 0 ... 16 ]"},
      {17, "-XX:MaxPermSize=128m", "Unrecognized VM option 'MaxPermSize=128m'"},
      {17, "-Xlog:gcc", "Invalid tag 'gcc' in log selection."},
      {17, "-Xlog:gc=loud", "Invalid level 'loud' in log selection."},
      {17, "-Xlog:gc::colour", "Invalid decorator 'colour'."},
      {17, "-Xlog:gc:file=gc.log::filecount=x", "filecount must be in range [0, 1000]"},
      {21, "-XX:UseG1GC", "Missing +/- setting for VM option 'UseG1GC'"},
      {21, "-XX:+NewRatio", "Unexpected +/- setting in VM option 'NewRatio'"},
      {21, "-XX:NewRatio=two", "Improperly specified VM option 'NewRatio=two'"},
      {25, "-XX:OldSize=64m", "Unrecognized VM option 'OldSize=64m'"},
  };
  for (const Refused& each : cases)
    EXPECT_THAT(refusal_of(nothing_happens, each.jdk, each.flags), HasSubstr(each.message)) << each.flags;
}

TEST(JavaFlags, ACollectorThatIsNotModelledIsRefusedByName) {
  EXPECT_THAT(refusal_of(nothing_happens, 6, "-XX:+UseG1GC"), HasSubstr("G1 is modelled from JDK 7 on"));
  EXPECT_THAT(refusal_of(nothing_happens, 17, "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=passive"),
              HasSubstr("the passive mode of Shenandoah is not modelled"));
}

TEST(JavaFlags, TheJvmsWarningsArePassedOn) {
  EXPECT_THAT(simulate(nothing_happens, 8, "-XX:MaxPermSize=128m").warnings,
              ElementsAre("JDK 8 says: ignoring option MaxPermSize=128m; support was removed in 8.0"));
  const Simulated run = simulate(nothing_happens, 21, "-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn128m -Xlog:gc");
  EXPECT_THAT(run.warnings, Contains(HasSubstr("A new max generation size of 65472k will be used.")));
  EXPECT_THAT(run.log, HasSubstr("[warning][gc,ergo] NewSize was set larger than initial heap size"));
}

TEST(JavaFlags, OnlyGcFlagsThatAreNotModelledGetAWarning) {
  EXPECT_THAT(simulate(nothing_happens, 17,
                       "-XX:+UseSerialGC -server -Dx=y -Xss1m -XX:+TieredCompilation -XX:-UseLargePages")
                  .warnings,
              IsEmpty());
  EXPECT_THAT(simulate(nothing_happens, 17, "-XX:+UseSerialGC -XX:+UseNUMA").warnings,
              ElementsAre(HasSubstr("-XX:+UseNUMA is not modelled")));
  EXPECT_EQ(
      refusal_of(nothing_happens, 17, "-XX:+Nonsense -XX:+UseSerialGC -XX:+IgnoreUnrecognizedVMOptions"),
      "accepted");
}

TEST(Launcher, TakesAPastedCommandLineAndArgumentFiles) {
  const ReadFile read = [](const std::string& path) {
    EXPECT_EQ(path, "jvm.options");
    return "\xEF\xBB\xBF# heap\r\n-Xmx1g \\\r\n  \"-Dname=a b\"\r\n\r\n-XX:+UseSerialGC # one thread\r\n";
  };
  EXPECT_EQ(jvm_options({"/usr/bin/java", "-cp", "a.jar", "@jvm.options", "com.example.Main", "--port", "80"},
                        read),
            (Words{"-Xmx1g", "-Dname=a b", "-XX:+UseSerialGC"}));
  EXPECT_EQ(jvm_options({"java -Xms1g -Xmx2g -jar app.jar -Xmx9g"}, read), (Words{"-Xms1g", "-Xmx2g"}));
  EXPECT_THROW(jvm_options({"Xmx1g", "-XX:+UseSerialGC"}, read), InputError);
}

TEST(Override, TheCommandLineReplacesCollectorLoggingAndContradictingSizes) {
  const Words preset{"-Xms2g", "-Xmx2g", "-XX:+UseParallelGC", "-XX:+PrintGCDetails", "-XX:NewRatio=3"};
  EXPECT_EQ(overridden(preset, {"-XX:+UseSerialGC", "-Xlog:gc", "-Xmx1g"}),
            (Words{"-Xmx2g", "-XX:NewRatio=3", "-XX:+UseSerialGC", "-Xlog:gc", "-Xmx1g"}));
  EXPECT_EQ(overridden(preset, {}), preset);
}

}  // namespace
}  // namespace gcsmith
