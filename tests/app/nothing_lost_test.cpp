// A refused command changes no file, a signal loses no finding, and no input takes the program down.

#include <fmt/core.h>

#include <csignal>

#include "tests/support/shell.h"

namespace gcsmith {
namespace {

class NothingLost : public Shell {
 protected:
  [[nodiscard]] std::string everything() const {
    return sh("find . | sort; find . -type f | sort | xargs md5sum").out;
  }
};

TEST_F(NothingLost, ARefusedCommandChangesNoFile) {
  ASSERT_EQ(sh("mkdir -p d/findings d/junit.xml e && for f in mine truth d/gc.log d/g.log d/g.log.0 "
               "d/findings.txt e/findings.txt; do echo -Xmx20m > $f; done")
                .status,
            0);
  const std::string before = everything();
  const std::string paced = "run textbook --pace 1000x ";
  const std::string fuzz = "fuzz --jdk 17 --collector serial --runs 1 --force ";
  for (const std::string& command : std::vector<std::string>{
           paced + "--hazard negative-time -o mine --truth truth",
           paced + "--hazard negative-time -o new --truth newer", paced + "-o no/such --truth truth",
           paced + "--out-dir d --force --truth no/such",
           paced + "--out-dir d --force -- -Xlog:gc:file=g.log -Xlog:safepoint:file=findings",
           "run textbook --out-dir new/folder --truth no/such",
           "run textbook --out-dir new -- -Xlog:gc:file=g.log -Xlog:safepoint:file=g.log.1",
           "report truth -o mine", "fit truth -o mine", "compare textbook -o mine -- @mine",
           "replay textbook --java no-such-java -o mine", "corpus --out-dir new --jdk 17 --collector cms",
           fuzz + "--out-dir new --seeds --parser 'false {}'", fuzz + "--out-dir new --seeds --parser cat",
           fuzz + "--out-dir new --known mine --parser 'cat {}'", fuzz + "--out-dir d --parser 'cat {}'",
           fuzz + "--out-dir e --time 1us --parser 'cat {}'"}) {
    EXPECT_EQ(sh("gcsmith " + command).status, 2) << command;
    EXPECT_EQ(everything(), before) << command;
  }
}

TEST_F(NothingLost, APacedLogReplacesALongerOne) {
  EXPECT_EQ(sh("seq 100000 > a.log; gcsmith run textbook --pace 1000x -o a.log && "
               "gcsmith run textbook -o b.log && cmp a.log b.log")
                .status,
            0);
}

TEST_F(NothingLost, ForceReplacesTheWholeOfAnEarlierRingAndNothingElse) {
  for (const std::string_view pace : {"", "--pace 1000000x"}) {
    const auto run = [&](std::string_view time, std::string_view flags) {
      return sh(fmt::format("gcsmith run web-service --duration {} --force --out-dir d {} {}", time, pace,
                            flags))
          .status;
    };
    ASSERT_EQ(sh("rm -rf d; mkdir d; touch d/g.log.2024 d/g.log.bak d/other.log.0").status, 0);
    ASSERT_EQ(run("5m", "-- '-Xlog:gc*:file=g.log::filecount=12,filesize=2k'"), 0);
    ASSERT_THAT(files("d"), HasSubstr("g.log.11"));
    ASSERT_EQ(run("5m",
                  "--jdk 8 -- -Xloggc:g.log -XX:+PrintHeapAtGC -XX:+UseGCLogFileRotation "
                  "-XX:NumberOfGCLogFiles=2 -XX:GCLogFileSize=8k"),
              0);
    EXPECT_THAT(files("d"),
                testing::MatchesRegex("g.log.0[.a-z]* g.log.1[.a-z]* g.log.2024 g.log.bak other.log.0 "));
    ASSERT_EQ(run("1s", "-- -Xlog:gc:file=g.log"), 0);
    EXPECT_EQ(files("d"), "g.log g.log.2024 g.log.bak other.log.0 ");
  }
}

TEST_F(NothingLost, AForcedCorpusKeepsNoTemplatesOfTheOldOne) {
  ASSERT_EQ(
      sh("gcsmith corpus --out-dir c --count 1 --templates && gcsmith corpus --out-dir c --count 1 --force")
          .status,
      0);
  EXPECT_THAT(files("c"), Not(HasSubstr(".lines.jsonl")));
}

// The parser crashes on two logs after the probe's, and then sends the signal and hangs.
TEST_F(NothingLost, ASignalKeepsTheFindingsSoFar) {
  write("parser",
        "echo >> calls; n=$(wc -l < calls)\n"
        "test $n -eq 1 && exec gcsmith parse --summary $1\n"
        "test $n -eq 2 && kill -SEGV $$\n"
        "test $n -eq 3 && kill -ABRT $$\n"
        "kill -$SIGNAL $PPID; kill -$SIGNAL $PPID; exec sleep 60\n");
  for (const int signal : {SIGINT, SIGTERM}) {
    const Outcome outcome =
        sh(fmt::format("rm -rf z calls tmp; mkdir tmp; SIGNAL={} TMPDIR=tmp env --default-signal gcsmith "
                       "fuzz --jobs 1 --jdk 17 "
                       "--collector serial --hazard none --logging details --time 10m --out-dir z --parser "
                       "'exec sh parser {{}}'"
                       " & wait $!; echo status $?",
                       signal));
    EXPECT_THAT(outcome.out, HasSubstr(fmt::format("2 new findings, 0 known\nstatus {}", 128 + signal)));
    EXPECT_EQ(sh("ls z/findings/crash-signal-{11,6}_*/gc.log z/junit.xml").status, 0);
    EXPECT_THAT(read("z/findings.txt"), Not(HasSubstr("hang")));
    EXPECT_EQ(files("tmp"), "");
  }
}

TEST_F(NothingLost, AKeyOfManyPartsIsRefused) {
  std::string key = "a";
  for (int part = 0; part < 40'000; ++part) key += ".a";
  for (const std::string& text : {key + " = 1", "[" + key + "]", "x = {" + key + " = 1}",
                                  "'#'." + key + " = 1", R"(x = { y = """a"""", )" + key + " = 1}"}) {
    write("deep.toml", "\n" + text);
    EXPECT_EQ(sh("gcsmith run deep.toml").err, "gcsmith: deep.toml:2: a key has at most 8 parts\n");
  }
  EXPECT_EQ(sh("gcsmith run slow-leak --set 'leak.rate={" + key + "=1}'").status, 2);
  write("dots.toml", "description = \"\\\"" + key + "\" # " + key + "\nduration = '1s'");
  EXPECT_EQ(sh("gcsmith run dots.toml").status, 0);
}

TEST_F(NothingLost, AScenarioThatWouldTakeMinutesToReadIsRefused) {
  for (const auto& [entry, refusal] : {std::pair("t{0}.x = 1\nt{0}.y = 1\n", "100000 dots in its keys"),
                                       {"[[t{0}]]\n[[t{0}]]\n", "1000 different [[headers]]"},
                                       {"[[slowdown]]\nfrom = '{0}us'\n", "10000 slowdowns"}}) {
    std::string text = "duration = '1s'\n";
    for (int index = 0; index < 60'000; ++index) text += fmt::format(fmt::runtime(entry), index);
    write("s.toml", text);
    EXPECT_THAT(sh("gcsmith run s.toml").err, HasSubstr(std::string("has at most ") + refusal));
  }
  EXPECT_THAT(sh("gcsmith run slow-leak --set leak.name=" + std::string(1001, 'x')).err,
              HasSubstr("name: has at most 1000 bytes"));
}

TEST_F(NothingLost, ARingOfBillionsOfFilesCostsNothing) {
  EXPECT_EQ(sh("timeout 20 gcsmith run web-service --duration 1m --jdk 8 --out-dir d -- -Xloggc:g.log "
               "-XX:+PrintHeapAtGC -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=2000000000 "
               "-XX:GCLogFileSize=8k && ls d/g.log.0")
                .status,
            0);
}

TEST_F(NothingLost, AParsersAnswerIsFoundAfterAnyAmountOfBrokenJson) {
  write("parser", "yes '{\"a\":' | head -n 200000; gcsmith parse --summary $1\n");
  const Outcome outcome =
      sh("timeout 60 gcsmith fuzz --jdk 17 --collector serial --hazard none --logging details --runs 2 "
         "--out-dir z "
         "--parser 'sh parser {}'");
  EXPECT_THAT(outcome.out, HasSubstr("2 runs, 8 values compared, 0 runs failed")) << outcome.err;
}

}  // namespace
}  // namespace gcsmith
