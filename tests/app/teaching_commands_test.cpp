#include <fmt/core.h>

#include "tests/support/shell.h"

namespace gcsmith {
namespace {

using testing::ContainsRegex;

class Teaching : public Shell {};

TEST_F(Teaching, ExplainsPastedLinesOnceInFull) {
  write("in",
        "[GC (Allocation Failure) [PSYoungGen: 4096K->512K(4608K)] 5120K->2560K(15872K), 0.3000000 secs] "
        "[Times: user=0.02 sys=0.00, real=0.30 secs]\n"
        "[GC (Allocation Failure) [PSYoungGen: 4608K->512K(4608K)] 6656K->2560K(15872K), 0.0020000 "
        "secs]\n\033[2Jhello\n");
  const std::string out = sh("gcsmith explain < in").out;
  EXPECT_THAT(out, HasSubstr("1MB moved from young to old"));
  EXPECT_THAT(out, ContainsRegex("512K young generation in use after"));
  EXPECT_THAT(out, HasSubstr("the host held the JVM up"));
  EXPECT_THAT(out, HasSubstr("line 2, as before"));
  EXPECT_THAT(out, Not(HasSubstr("\033")));
  EXPECT_THAT(sh("gcsmith explain in --line 2 --lang zh").out, ContainsRegex("4608K GC 前新生代占用大小"));
  EXPECT_EQ(sh("gcsmith explain in --line 9").status, 2);
}

TEST_F(Teaching, DiagnosesALogOfEachCollectorAsItsScenarioIs) {
  const std::string healthy =
      "duration = '60s'\n[[allocation]]\nrate = '100MB/s'\nsize = '200B'\nlifetime = { exponential = '10ms' "
      "}\n";
  write("healthy.toml", healthy);
  write("leak.toml", healthy + "[[allocation]]\nrate = '5MB/s'\nsize = '200B'\nlifetime = 'forever'\n");
  for (const char* jvm :
       {"-- -XX:+UseSerialGC", "-- -XX:+UseParallelGC", "--jdk 8 -- -XX:+UseConcMarkSweepGC",
        "-- -XX:+UseG1GC", "-- -XX:+UseZGC", "-- -XX:+UseShenandoahGC", "--vm openj9 --"}) {
    const auto diagnose = [&](const char* name) {
      return sh(fmt::format("gcsmith run {}.toml {} -Xms256m -Xmx256m | gcsmith explain --diagnosis", name,
                            jvm))
          .out;
    };
    EXPECT_THAT(diagnose("healthy"), HasSubstr("Nothing here calls for a change")) << jvm;
    EXPECT_THAT(diagnose("leak"), HasSubstr("Memory leak")) << jvm;
  }
  write("starved.toml", healthy + "[[slowdown]]\ncpu_share = '1%'\n");
  EXPECT_THAT(sh("gcsmith explain starved.toml --diagnosis -- -Xmx256m -XX:+UseSerialGC").out,
              HasSubstr("Starved host"));
}

TEST_F(Teaching, WordsTheEvidenceByTheWholeHeapAndByItsCount) {
  EXPECT_THAT(sh("gcsmith run slow-leak -- -XX:+UseZGC -Xmx2g | gcsmith explain --diagnosis").out,
              HasSubstr("in a heap of 2GB"));
  EXPECT_THAT(sh("gcsmith explain textbook").out, HasSubstr("One pause took"));
}

TEST_F(Teaching, AReportWorksInABrowser) {
  write("probe.js", project_file("tests/app/report_probe.js"));
  write("<img src=x>.log", "0.010: [GC (</script><img src=//a/b>)  900K->800K(9000K), 0.0010000 secs]\n" +
                               real_log("jdk8-parallel-heap"));
  for (const auto& [subject, window] : {std::pair("'<img src=x>.log'", "390,800"),
                                        {"humongous-buffers --duration 1m", "1280,900"},
                                        {"fragmentation --duration 5m --lang zh", "390,800"},
                                        {"gencon", "1280,900"},
                                        {"cache --duration 5m -- -XX:+UseZGC", "1280,900"}}) {
    const Outcome outcome = sh(fmt::format(
        "gcsmith report -o r.html {} && (echo '<script>'; cat probe.js; echo '</script>') >> r.html && "
        "HOME=$PWD chromium --headless $(test $(id -u) = 0 && echo --no-sandbox) --disable-gpu "
        "--no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update --user-data-dir=profile "
        "--enable-logging=stderr "
        "--window-size={} --virtual-time-budget=4000 --dump-dom r.html | grep -o -m1 '<title>[^<]*'",
        subject, window));
    EXPECT_EQ(outcome.out, "<title>failed:\n") << subject;
    EXPECT_THAT(outcome.err, Not(HasSubstr(":CONSOLE"))) << subject;
  }
}

TEST_F(Teaching, AReportOfALongLogIsSmallAndHasItsWorstPause) {
  ASSERT_EQ(sh("gcsmith run web-service --size 30MB -o gc.log && gcsmith report gc.log -o r.html").status, 0);
  const std::string page = read("r.html");
  const std::string worst =
      sh("grep -o 'Pause.* [0-9.]*ms$' gc.log | awk '{print $NF}' | sort -n | tail -1 | tr -d '\\n'").out;
  EXPECT_LT(page.size(), 5'000'000);
  EXPECT_NE(page.find(' ' + worst), std::string::npos) << worst;
  EXPECT_THAT(sh("gcsmith report gc.log -o gc.log").err, HasSubstr("that is an input"));
}

TEST_F(Teaching, AReportOfALongLogOfZgcStillHasItsHeap) {
  EXPECT_GT(std::stoi(sh("gcsmith run web-service --size 30MB -o gc.log -- -XX:+UseZGC && "
                         "gcsmith report gc.log -o r.html && grep -o '\"freed\":' r.html | wc -l")
                          .out),
            500);
}

TEST_F(Teaching, ARunThatDiesNeverRanksBest) {
  const std::string out =
      sh("gcsmith compare web-service --duration 5m --vary collector=epsilon,serial,cms --vary heap=1g").out;
  EXPECT_THAT(out, ContainsRegex("epsilon heap=1g[^\n]*out of memory at [0-9.]+s in 3 of 3 seeds\n"));
  EXPECT_THAT(out, ContainsRegex("serial heap=1g[^\n]*best throughput, shortest pauses\n"));
  EXPECT_THAT(out, ContainsRegex("cms heap=1g +does not start"));
  EXPECT_THAT(sh("gcsmith compare textbook --csv -- -Xmn8m -- --jdk 17 -Xmn9m").out,
              ContainsRegex("\n'-Xmn8m,[^\n]*\n'--jdk 17 -Xmn9m,"));
}

}  // namespace
}  // namespace gcsmith
