#include <fmt/core.h>

#include "tests/support/shell.h"

namespace gcsmith {
namespace {

using testing::ContainsRegex;

class FuzzCommand : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    write("toy.py", project_file("tests/app/toy_parser.py"));
  }
  [[nodiscard]] Outcome fuzz_toy(std::string_view bugs, std::string_view options) const {
    return sh(
        fmt::format("gcsmith fuzz --parser 'python3 toy.py {}' --persistent --timeout 3s --hazard "
                    "none,crlf,decimal-comma {}",
                    bugs, options));
  }
};

TEST_F(FuzzCommand, FindsTenPlantedBugsAndShrinksThem) {
  const Outcome outcome = fuzz_toy(
      "all", "--out-dir r --jdk 11,17,21,25 --collector g1,serial,parallel,zgc,shenandoah --runs 600");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const std::string findings = read("r/findings.txt");
  for (const char* cause : {"wrong: .*hazard:crlf", "crash-ValueError: .*hazard:decimal-comma",
                            "wrong: .*kind:cleanup", "wrong: .*evacuation-failed", "wrong: .*nested:full",
                            "wrong: .*allocation-stall", "wrong: .*pause:over-1s", "hang: .*kind:degenerated",
                            "refusal: .*with:hostname", "crash-OverflowError: .*over-2t"})
    EXPECT_THAT(findings, ContainsRegex(replaced_everywhere(cause, R"(\.\*)", "[^\n]*")));
  EXPECT_LE(std::ranges::count(findings, '\n'), 13) << findings;
  EXPECT_EQ(sh("for log in r/findings/*/gc.log; do gcsmith validate $log > out && "
               "test $(gcsmith parse --csv $log | wc -l) -le 12 || echo $log; done")
                .out,
            "");
  EXPECT_THAT(read("r/junit.xml"), HasSubstr("<failure message=\"the parser"));
}

TEST_F(FuzzCommand, FailsOnlyOnNewFindingsAndRepeatsOne) {
  const std::string options = " --jdk 17,21 --collector g1 --runs 150";
  ASSERT_EQ(fuzz_toy("cleanup", "--out-dir a" + options).status, 1);
  EXPECT_EQ(fuzz_toy("cleanup", "--out-dir b --seed 9 --known a/findings.txt" + options).status, 0);
  EXPECT_EQ(fuzz_toy("cleanup,crlf", "--out-dir c --seed 9 --known a/findings.txt" + options).status, 1);
  EXPECT_EQ(sh("gcsmith fuzz --parser 'python3 toy.py cleanup {}' --repeat a/findings/*").status, 1);
  EXPECT_EQ(sh("gcsmith fuzz --parser 'python3 toy.py none {}' --repeat a/findings/*").status, 0);
  EXPECT_THAT(fuzz_toy("cleanup", "--out-dir a" + options).err, HasSubstr("already there"));
}

TEST_F(FuzzCommand, ReportsWhatAParserDoesNotReadUnlessItIsRequired) {
  const std::string options = " --jdk 8,17 --collector g1 --runs 20";
  const Outcome outcome = fuzz_toy("none", "--out-dir a" + options);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("unsupported: legacy-g1\n"));
  EXPECT_EQ(fuzz_toy("none", "--out-dir b --require legacy" + options).status, 1);
}

TEST_F(FuzzCommand, FindsNothingInItsOwnReaderWhateverThePath) {
  const Outcome outcome = sh(
      R"(mkdir "a b'\$c" && TMPDIR="$PWD/a b'\$c" gcsmith fuzz --parser 'gcsmith parse --summary "{}"' --out-dir r --runs 300)");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("unsupported: none\n300 runs, 1[0-9]{3} values compared"));
}

TEST_F(FuzzCommand, AParserThatReadsNothingIsNoPass) {
  for (const char* parser : {"no-such-parser {}", "true {}", R"(echo {\"pause_count\":0} # {})", "cat"})
    EXPECT_EQ(sh(fmt::format("gcsmith fuzz --parser '{}' --out-dir r --jdk 17", parser)).status, 2) << parser;
}

TEST_F(FuzzCommand, ATimeoutEndsTheWholeProcessGroup) {
  EXPECT_EQ(sh("gcsmith fuzz --parser '(sleep 1; touch alive) & wait # {}' --timeout 100ms --out-dir r --jdk "
               "17 --collector g1")
                .status,
            2);
  EXPECT_EQ(sh("sleep 1.5; test -e alive").status, 1);
}

TEST_F(FuzzCommand, WritesADictionaryAndSeeds) {
  ASSERT_EQ(sh("gcsmith fuzz --seeds --out-dir r --jdk 8 --hazard none").status, 0);
  EXPECT_THAT(read("r/gc.dict"), HasSubstr("\n\"Desired survivor size \"\n"));
  EXPECT_THAT(read("r/seeds/legacy-cms_details_remark.log"), HasSubstr("CMS-remark"));
}

}  // namespace
}  // namespace gcsmith
