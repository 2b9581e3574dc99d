#include <nlohmann/json.hpp>

#include "tests/support/shell.h"

namespace gcsmith {
namespace {

using nlohmann::json;

class ParseCommand : public Shell {
 protected:
  [[nodiscard]] json summary(const std::string& logs) const {
    const Outcome outcome = sh("gcsmith parse --summary " + logs);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
  }
};

TEST_F(ParseCommand, MeasuresWhatTheScenarioDid) {
  write("s.toml",
        "duration = '200s'\n[[step]]\nat = '0s'\nallocate = '1KB'\ncount = 40960\nname = 'kept'\n"
        "[[allocation]]\nrate = '100MB/s'\nsize = '100B'\nlifetime = '1ms'\n");
  ASSERT_EQ(sh("gcsmith run s.toml --jdk 17 -o gc.log -- -XX:+UseSerialGC -Xms512m -Xmx512m").status, 0);
  const json figures = summary("gc.log");
  EXPECT_EQ(figures["collector"], "serial");
  EXPECT_EQ(figures["jdk_min"], 17);
  EXPECT_NEAR(figures["span_s"], 200, 3);
  EXPECT_NEAR(figures["allocation_mb_per_s"], 100, 5);
  EXPECT_NEAR(figures["live_set_bytes"], 42 << 20, 4 << 20);
  EXPECT_LE(figures["pause_p50_ms"], figures["pause_p99_ms"]);
  EXPECT_EQ(sh("gcsmith parse --csv gc.log | tail -n +2 | wc -l").out, figures["pause_count"].dump() + '\n');
}

TEST_F(ParseCommand, ReadsARotatedSetInOrderOfTime) {
  ASSERT_EQ(sh("gcsmith run web-service --duration 10m -o whole.log -- -Xlog:gc:file=gc.log && mkdir set && "
               "split -n l/3 whole.log part && gzip -c partaa > set/gc.log.2.gz && cp partab set/gc.log.0 && "
               "cp partac set/gc.log.1")
                .status,
            0);
  EXPECT_EQ(sh("gcsmith parse set").out, sh("gcsmith parse whole.log").out);
  EXPECT_EQ(sh("gcsmith validate set/*").status, 0);
  EXPECT_THAT(sh("gcsmith validate set/gc.log.1 set/gc.log.2.gz").out, HasSubstr("gap"));
}

TEST_F(ParseCommand, OpensAZipArchive) {
  write("gc.log", real_log("jdk17-parallel-heap"));
  ASSERT_EQ(sh("cmake -E tar cf logs.zip --format=zip gc.log").status, 0);
  EXPECT_EQ(summary("logs.zip"), summary("gc.log"));
}

TEST_F(ParseCommand, ListsWhatItDidNotUnderstandByShape) {
  write("gc.log", real_log("jdk17-parallel-heap") + "order 17 saved\norder 4711 saved\n");
  const json skipped = summary("gc.log")["skipped"];
  ASSERT_EQ(skipped.size(), 1);
  EXPECT_EQ(skipped[0]["count"], 2);
}

TEST_F(ParseCommand, RefusesAFileWithoutGcOutput) {
  write("app.log", "started\n");
  const Outcome outcome = sh("gcsmith parse app.log");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no GC output"));
}

}  // namespace
}  // namespace gcsmith
