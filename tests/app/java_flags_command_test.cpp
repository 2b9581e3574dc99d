#include "app/gcsmith.h"
#include "tests/support/shell.h"

namespace gcsmith {
namespace {

class PastedFlags : public Shell {
 protected:
  // What it says on standard error.
  [[nodiscard]] std::string run(const std::string& arguments) const {
    const Outcome outcome = sh("gcsmith run " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.err;
  }
};

TEST_F(PastedFlags, ChooseTheCollectorAndTheHeap) {
  write("flags.rc", "+UseSerialGC\n");
  write("vm.opts", "-XX:+UseSerialGC\n");
  write("args.txt", "-XX:VMOptionsFile=vm.opts\n");
  for (const std::string line :
       {"java -jar -Xmx200m -XX:+UseSerialGC app.jar", "'JAVA_OPTS=\"-Xmx200m -XX:+UseSerialGC\"'",
        "'-Dfoo=bar -Xmx200m -XX:+UseSerialGC'",
        "JAVA_TOOL_OPTIONS=-XX:+UseSerialGC java -mx200m -jar app.jar", "-XX:Flags=flags.rc -Xmx200m",
        "@args.txt -Xmx200m", "-XX:+UseSerialGC -XX:MaxRAM=800m -Xms200m"}) {
    EXPECT_THAT(run("web-service --duration 1s -- " + line),
                testing::AllOf(HasSubstr("serial collector, heap 200MB,"), Not(HasSubstr("warning"))));
  }
}

TEST_F(PastedFlags, WhatTakesNoEffectIsNamed) {
  EXPECT_THAT(run("textbook -- java -jar app.jar -Xmx1g"),
              HasSubstr("warning: java hands what follows the jar"));
  EXPECT_THAT(run("textbook --jdk 21 -- -Xlog:gc:a.log::filecount=2 -Xlog:gc*:b.log"),
              testing::AllOf(HasSubstr("only the first is written"), HasSubstr("the log is not rotated")));
  std::string warnings;
  simulate({.scenario = "textbook",
            .flags = "-XX:+UseNUMA $MORE",
            .warn = [&](std::string_view warning) { warnings += warning; }},
           [](std::string_view) {});
  EXPECT_THAT(warnings,
              testing::AllOf(HasSubstr("-XX:+UseNUMA is not modelled"), HasSubstr("$MORE has no value")));
}

TEST_F(PastedFlags, AnotherCollectorLeavesTheScenariosOwnFlagsOut) {
  EXPECT_THAT(run("quiet-cms --duration 1s --jdk 21 -- -XX:+UseG1GC"), HasSubstr("g1 collector"));
}

TEST_F(PastedFlags, OpenJ9ReadsItsOptionsFileAndNamesTheLogAfterTheProcess) {
  write("j9.opts", "-Xgcpolicy:optthruput\n-Xverbosegclog:gc.%p.xml\n");
  EXPECT_THAT(run("gencon --duration 1s --out-dir d -- -Xoptionsfile=j9.opts"),
              HasSubstr("optthruput collector"));
  EXPECT_THAT(files("d"), testing::MatchesRegex("gc\\.[0-9]+\\.xml "));
}

}  // namespace
}  // namespace gcsmith
