#include <nlohmann/json.hpp>

#include "tests/support/shell.h"

namespace gcsmith {
namespace {

class FitCommand : public Shell {
 protected:
  void expect_alike(const std::string& real, const std::string& simulated, double tolerance) const {
    const auto a = nlohmann::json::parse(sh(real + " | gcsmith parse - --summary").out);
    const auto b = nlohmann::json::parse(sh(simulated + " | gcsmith parse - --summary").out);
    for (const char* key : {"collection_count", "mean_after_gc_bytes"})
      EXPECT_NEAR(b[key].get<double>() / a[key].get<double>(), 1, tolerance) << key << " of " << real;
  }

  const std::string churn =
      "duration = '20s'\nallocation = [\n{ rate = '150MB/s', size = '256B', lifetime = '20ms' },\n"
      "{ rate = '20MB/s', size = '512B', lifetime = { uniform = ['1s', '4s'] } }]\n";
};

TEST_F(FitCommand, ReproducesRealLogs) {
  for (const std::string name : {"jdk17-parallel-heap", "jdk8-g1", "jdk8-serial-heap"}) {
    write("gc.log", real_log(name));
    ASSERT_EQ(sh("gcsmith fit gc.log -o s.toml").status, 0);
    expect_alike("cat gc.log", "gcsmith run s.toml", 0.12);
  }
}

TEST_F(FitCommand, PredictsAnotherHeapAndCollector) {
  write("true.toml", churn);
  ASSERT_EQ(
      sh("gcsmith run true.toml -- -XX:+UseSerialGC -Xms256m -Xmx256m | gcsmith fit - -o s.toml").status, 0);
  for (const std::string flags :
       {" -- -XX:+UseSerialGC -Xms400m -Xmx400m", " -- -XX:+UseParallelGC -Xms256m -Xmx256m"})
    expect_alike("gcsmith run true.toml" + flags, "gcsmith run s.toml" + flags, 0.25);
}

TEST_F(FitCommand, KeepsOnlyNumbersAndGcFlags) {
  write("true.toml", churn);
  ASSERT_EQ(sh("gcsmith run true.toml --jdk 8 -o a.log -- -XX:+UseConcMarkSweepGC -Xmx256m "
               "-XX:CMSInitiatingOccupancyFraction=55")
                .status,
            0);
  write("secret.log", replaced(read("a.log"), "flags: ",
                               "flags: -XX:HeapDumpPath=/srv/secret -XX:OnError=secret -Dkey=secret "));
  ASSERT_EQ(sh("gcsmith fit secret.log -o s.toml").status, 0);
  EXPECT_THAT(read("s.toml"), HasSubstr("-XX:CMSInitiatingOccupancyFraction=55"));
  EXPECT_THAT(read("s.toml"), Not(testing::ContainsRegex("secret|2025-")));
}

TEST_F(FitCommand, DoesNotTakeANativeImageForHotSpot) {
  write("gc.log", "[1.400s] GC(1) Pause Incremental GC (Collect on allocation) 25.50M->6.00M 2.100ms\n");
  EXPECT_THAT(sh("gcsmith fit gc.log -o s.toml").err, HasSubstr("native image"));
}

TEST_F(FitCommand, SaysWhatTheLogCouldNotTell) {
  EXPECT_THAT(sh("gcsmith run textbook | gcsmith fit - -o s.toml").err, HasSubstr("too short to fit"));
  EXPECT_EQ(files(), "");
  write("true.toml", churn);
  const Outcome outcome =
      sh("gcsmith run true.toml -o gc.log -- -XX:+UseSerialGC -Xms1g -Xmx1g && gcsmith compare gc.log --vary "
         "heap=1x,2x");
  EXPECT_THAT(outcome.out, HasSubstr("Old was never collected"));
}

TEST_F(FitCommand, ReplaysOnARealJvmAndWritesNoPathOfItsFlags) {
  write("s.toml",
        "duration = '1s'\nallocation = [{ rate = { ramp = ['50MB/s', '150MB/s'] }, size = '256B', lifetime = "
        "{ exponential = '30ms' } }]\n");
  const std::string flags = " -- -XX:+UseSerialGC -Xms32m -Xmx32m -Xlog:gc:file=$PWD/named.log";
  const Outcome outcome = sh("gcsmith replay s.toml --java java -o real.log" + flags);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(files(), "real.log s.toml ");
  expect_alike("cat real.log", "gcsmith run s.toml --jdk 17" + flags, 0.25);
  EXPECT_THAT(sh("gcsmith replay class-loader-leak --duration 1s --java java -o x.log").err,
              HasSubstr("cannot be replayed: classes"));
}

}  // namespace
}  // namespace gcsmith
