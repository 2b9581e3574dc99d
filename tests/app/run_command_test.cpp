#include "tests/support/shell.h"

namespace gcsmith {
namespace {

using RunCommand = Shell;
using testing::ContainsRegex;
using testing::StartsWith;

TEST_F(RunCommand, WritesALogThatParsesAndValidates) {
  const Outcome run =
      sh("gcsmith run web-service --jdk 8 -o gc.log --truth gc.jsonl -- -Xmx1g -XX:+PrintGCDetails");
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(
      run.err,
      ContainsRegex("^gcsmith: web-service for 1h .* JDK 8, parallel collector, heap 256MB to 1GB[^\n]*\n$"));
  EXPECT_THAT(sh("gcsmith validate gc.log --truth gc.jsonl").out, StartsWith("valid: "));
  const std::string summary = sh("gcsmith parse - --summary < gc.log").out;
  EXPECT_THAT(summary, ContainsRegex(R"("full_count":[0-9]+,"unparsed_lines":0,"skipped_lines":0)"));
  EXPECT_THAT(read("gc.jsonl"), HasSubstr("\"summary\":" + summary.substr(0, summary.find(','))));
  EXPECT_EQ(sh("sed -i '5d' gc.log; gcsmith validate gc.log --truth gc.jsonl").status, 1);
}

TEST_F(RunCommand, OutOfMemoryIsAFinishedRun) {
  const Outcome run = sh("gcsmith run class-loader-leak --duration 1m -o gc.log");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err,
              HasSubstr("\njava.lang.OutOfMemoryError: Metaspace\ngcsmith: the simulated JVM got through 5"));
}

TEST_F(RunCommand, BadInputGetsOneMessageAndLeavesTheOutputAlone) {
  write("gc.log", "precious");
  write("bad.toml", "duraton = '1s'");
  for (const std::string arguments :
       {"bad.toml", "missing.toml", "textbok", ".", "textbook -- -Xmx1x", "textbook -Xmx1g",
        "textbook --seed=-1", "textbook --se 1", "textbook --jdk 99", "textbook --duration soon",
        "textbook --truth no/such/folder", "textbook --truth gc.log", "textbook -- @missing",
        "textbook --vm graal", "textbook --start now --end now", "textbook --out-dir d",
        "textbook --pace fast", "textbook --pace 1x --truth no/such/folder", ""}) {
    const Outcome run = sh("gcsmith run -o gc.log " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, ContainsRegex("^gcsmith: [^\n]+\n$")) << arguments;
  }
  EXPECT_EQ(read("gc.log"), "precious");
  EXPECT_EQ(files(), "bad.toml gc.log ");
}

TEST_F(RunCommand, NeverWritesToAnInputOrToAPathInTheFlags) {
  write("app.log", "precious");
  ASSERT_EQ(sh("gcsmith show textbook > s.toml; ln s.toml link; echo -Xmx64m > args").status, 0);
  const std::string scenario = read("s.toml");
  EXPECT_EQ(sh("gcsmith run s.toml -o link").status, 2);
  EXPECT_EQ(sh("gcsmith run s.toml -o args -- @args").status, 2);
  EXPECT_THAT(sh("gcsmith run s.toml -- -Xloggc:app.log").out, HasSubstr("[GC (Allocation Failure)"));
  EXPECT_EQ(read("s.toml"), scenario);
  EXPECT_EQ(read("app.log"), "precious");
}

TEST_F(RunCommand, KeepsOtherFlagsOutOfTheTruth) {
  ASSERT_EQ(sh("gcsmith run textbook -o gc.log --truth gc.jsonl -- -Dpassword=hunter2").status, 0);
  EXPECT_THAT(read("gc.log") + read("gc.jsonl"), Not(HasSubstr("hunter2")));
}

TEST_F(RunCommand, AFullDiskIsAnErrorAndAClosedPipeAQuietEnd) {
  const Outcome full = sh("gcsmith run textbook -o /dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("cannot write /dev/full: No space left on device"));
  write("gc.log", "precious");
  EXPECT_EQ(sh("ulimit -f 100; gcsmith run web-service -o gc.log").status, 2);
  EXPECT_EQ(read("gc.log"), "precious");
  const Outcome piped = sh("set -o pipefail; gcsmith run web-service --duration 3000d | head -1");
  EXPECT_EQ(piped.status, 0);
  EXPECT_THAT(piped.err, ContainsRegex("^[^\n]+seed 1\n$"));
}

TEST_F(RunCommand, AnInterruptedRunLeavesNothingBehind) {
  for (const std::string output : {"-o gc.log", "--out-dir ."}) {
    ASSERT_EQ(sh("gcsmith run idle-service --duration 3000d " + output +
                 " & until [ -n \"$(ls -A)\" ]; do sleep 0.01; done; kill $!; wait")
                  .status,
              0);
    EXPECT_EQ(files(), "") << output;
  }
}

TEST_F(RunCommand, CompressesAndNoticesACutFile) {
  const std::string plain = sh("gcsmith run cache -o gc.log && gcsmith parse gc.log").out;
  for (const std::string ending : {".gz", ".zst"}) {
    EXPECT_EQ(sh(fmt::format("gcsmith run cache -o gc{0} && gcsmith parse gc{0}", ending)).out, plain);
    EXPECT_THAT(sh(fmt::format("head -c -3 gc{0} > cut{0}; gcsmith parse --summary cut{0}", ending)).err,
                HasSubstr("cut short"));
  }
}

TEST_F(RunCommand, TheLastApplicationTimeOfAJvmThatCrashesIsThatOfItsLastStop) {
  const Outcome outcome =
      sh("gcsmith run textbook -o gc.log --truth gc.jsonl -- -Xmx10m -Xms10m -Xmn4m "
         "-XX:+CrashOnOutOfMemoryError "
         "-XX:-PrintGC -XX:+PrintGCApplicationConcurrentTime && gcsmith validate gc.log --truth gc.jsonl");
  EXPECT_THAT(outcome.err, HasSubstr("OutOfMemoryError"));
  EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(RunCommand, InAFolderHonoursNamesAndRotation) {
  const std::string command =
      "gcsmith run web-service --duration 4h --out-dir d -- "
      "-Xlog:gc*:/var/log/gc-%t.log::filecount=2,filesize=100k -Xlog:safepoint:../s.log";
  EXPECT_THAT(sh(command).err, HasSubstr("rotation overwrote lines 1 to "));
  EXPECT_EQ(files("d"),
            "gc-2025-01-01_00-00-00.log gc-2025-01-01_00-00-00.log.0 gc-2025-01-01_00-00-00.log.1 s.log ");
  EXPECT_NEAR(static_cast<double>(read("d/gc-2025-01-01_00-00-00.log.0").size()), 102'500, 100);
  EXPECT_THAT(sh(command).err, HasSubstr("give --force"));
  EXPECT_EQ(sh(replaced(command, "--out-dir", "--force --out-dir")).status, 0);
}

TEST_F(RunCommand, RotatesALegacyLogWithItsNotices) {
  const std::string command =
      "gcsmith run web-service --jdk 8 --out-dir d --truth t.jsonl -- -Xloggc:/var/log/gc.log "
      "-XX:+PrintGCDetails -XX:+UseGCLogFileRotation -XX:GCLogFileSize=20k -XX:NumberOfGCLogFiles=";
  EXPECT_EQ(sh(command + "9").status, 0);
  EXPECT_THAT(files("d"), StartsWith("gc.log.0 gc.log.1 "));
  EXPECT_THAT(files("d"), testing::EndsWith(".current "));
  EXPECT_THAT(read("d/gc.log.0"),
              testing::EndsWith(" GC log file has reached the maximum size. Saved as /var/log/gc.log.0\n"));
  EXPECT_THAT(read("d/gc.log.1"),
              ContainsRegex("^2025-01-01 00:..:.. GC log file created /var/log/gc.log.1\nOpenJDK"));
  EXPECT_THAT(sh("gcsmith validate d/* --truth t.jsonl").out, StartsWith("valid: "));
  EXPECT_EQ(sh("rm -r d; " + replaced(command, "--jdk 8", "--jdk 6") + "2").status, 0);
  EXPECT_EQ(files("d"), "gc.log.0 gc.log.1 ");
  EXPECT_THAT(sh("rm -r d; " + command + "1").err, HasSubstr("rotation overwrote lines 1 to "));
  EXPECT_THAT(read("d/gc.log"), StartsWith("File /var/log/gc.log rotated at 2025-01-01 "));
}

TEST_F(RunCommand, RotatesAnOpenJ9LogByCycles) {
  EXPECT_EQ(sh("gcsmith run gencon --duration 10s --out-dir d --truth t.jsonl -- "
               "-Xverbosegclog:/var/gc-%Y.xml,9,40")
                .status,
            0);
  EXPECT_THAT(files("d"), StartsWith("gc-2025.xml.001 gc-2025.xml.002 "));
  EXPECT_THAT(read("d/gc-2025.xml.001"), testing::EndsWith("</verbosegc>\n"));
  EXPECT_THAT(read("d/gc-2025.xml.002"), StartsWith("<?xml"));
  EXPECT_THAT(sh("gcsmith validate d/* --truth t.jsonl").out, StartsWith("valid: "));
}

TEST_F(RunCommand, EndsAtTheDateGiven) {
  const std::string log = sh("gcsmith run web-service --duration 6h --end 2026-05-01T18:00+02:00").out;
  EXPECT_THAT(log.substr(log.rfind("\n[")), StartsWith("\n[2026-05-01T18:00:00.000+0200]"));
}

TEST_F(RunCommand, PutsALeakAtAStatedTime) {
  ASSERT_EQ(sh("gcsmith run slow-leak --duration 3h --start 2026-05-01T13:00Z --set leak.from=14:00 -o "
               "gc.log --truth gc.jsonl")
                .status,
            0);
  EXPECT_THAT(read("gc.jsonl"),
              HasSubstr(R"("date":"2026-05-01T14:00:00.000+00:00"},"action":"start_stream","name":"leak")"));
}

TEST_F(RunCommand, StopsAtASizeWithAWholeLog) {
  ASSERT_EQ(sh("gcsmith run web-service --size 5MB -o gc.log --truth gc.jsonl && gcsmith validate gc.log "
               "--truth gc.jsonl")
                .status,
            0);
  EXPECT_NEAR(static_cast<double>(read("gc.log").size()), (5 << 20) + 3000, 3000);
}

TEST_F(RunCommand, APacedLogGrowsInPlaceAfterItsBackfill) {
  // The backfill ends within a minute of the start, and the next collection is hours away at this pace.
  const Outcome run = sh(R"(gcsmith run idle-service --pace 0.001x --backfill 1m -o gc.log &
      until grep -q System.gc gc.log; do sleep 0.01; done; kill -0 $! && kill $!)");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(read("gc.log"), Not(HasSubstr("gc,heap,exit")));
  EXPECT_EQ(sh("gcsmith run textbook --pace 100x").out, sh("gcsmith run textbook").out);
}

TEST_F(RunCommand, AFileWithoutGcOutputIsAnError) {
  write("notes.txt", "hello\n");
  EXPECT_THAT(sh("gcsmith parse notes.txt").err, HasSubstr("no GC output in notes.txt"));
  EXPECT_EQ(sh("gcsmith validate notes.txt").status, 2);
}

}  // namespace
}  // namespace gcsmith
