// Runs whose own logs are hard to read back, of the kinds that the campaign draws only now and then.

#include <fmt/core.h>

#include "emitters/records/dates.h"
#include "tests/support/shell.h"

namespace gcsmith {
namespace {

class OwnLogs : public Shell {
 protected:
  void expect_valid(std::string_view run, std::string_view seeds = "1") const {
    const Outcome outcome = sh(fmt::format(
        "for seed in {}; do gcsmith run --seed $seed -o a.log --truth a.jsonl {} && "
        "gcsmith validate a.log --truth a.jsonl > out || {{ echo seed $seed; cat out; exit 1; }}; done",
        seeds, run));
    EXPECT_EQ(outcome.status, 0) << run << '\n' << outcome.out << outcome.err;
  }
};

TEST_F(OwnLogs, WhatIsLeftOfACutEventIsDamage) {
  expect_valid(
      "evacuation-failure --duration 20s --jdk 11 --hazard docker-json --hazard cut-head "
      "-- -Xmx520m -Xms520m -Xlog:gc",
      "10");
  expect_valid(
      "batch-job --duration 1m --jdk 8 --hazard cut-head -- -XX:+UseSerialGC -XX:+AlwaysTenure -Xmx3g", "32");
  expect_valid(
      "web-service --duration 20s --jdk 8 --hazard cut-head --hazard cut-tail -- "
      "-XX:+PrintGCApplicationConcurrentTime -XX:+PrintGCDateStamps",
      "{1..10}");
  expect_valid("gencon --hazard rotation --hazard cut-head", "{1..3}");
}

TEST_F(OwnLogs, AWholeEventOfADamagedLogIsStillChecked) {
  expect_valid("web-service --duration 1m --hazard cut-head --hazard restart -- -Xlog:gc");
  for (const char* change : {"$d", "$s/[0-9]ms/12345ms/", "$s/Pause/Pouse/"})
    EXPECT_EQ(sh(fmt::format("sed '{}' a.log | gcsmith validate - --truth a.jsonl", change)).status, 1)
        << change;
}

TEST_F(OwnLogs, TheLinesOfTwoJvmsGoToTheRightOne) {
  for (const std::string hazard : {"restart", "merge"}) {
    expect_valid("web-service --duration 20s --jdk 6 --hazard " + hazard +
                 " -- -XX:+PrintGC -XX:+PrintGCDateStamps -XX:+PrintGCTimeStamps "
                 "-XX:+PrintGCApplicationConcurrentTime -XX:+PrintGCApplicationStoppedTime");
    expect_valid("web-service --duration 20s --hazard " + hazard + " -- -Xlog:gc+cpu,safepoint::time,uptime");
  }
}

TEST_F(OwnLogs, AWrapperIsFoundWithoutAPause) {
  for (const std::string flags :
       {"-- -Xlog:safepoint::uptime", "-- -Xlog:safepoint::hostname",
        "--jdk 8 -- -XX:+PrintTenuringDistribution", "--jdk 8 -- -XX:+UseG1GC -XX:+PrintAdaptiveSizePolicy"})
    expect_valid("web-service --duration 20s --hazard line-wrapper " + flags, "{1..3}");
}

TEST_F(OwnLogs, ACutInTheFirstRecordOfDockersLogLosesNoOther) {
  const Outcome outcome =
      sh("gcsmith run web-service --duration 20s --hazard docker-json -- -Xlog:gc | grep Pause > a.log; "
         "tail -c +2 a.log | gcsmith parse --summary -; wc -l < a.log > count");
  EXPECT_THAT(outcome.out, HasSubstr(fmt::format("\"pause_count\":{},", std::stoi(read("count")))));
}

TEST(Dates, ABrokenStampLeavesNoTraceInTheNext) {
  ZonedDate date;
  // This offset is 100 hours, which prints as +0000.
  EXPECT_FALSE(from_rfc3339("2025-01-01T00:00:00.000+99:60", date));
  ASSERT_TRUE(from_rfc3339("2025-01-01T00:00:01.000+00:00", date));
  EXPECT_EQ(date.offset.count(), 0);
}

TEST_F(OwnLogs, PassUnderOddFlags) {
  expect_valid(
      "web-service --duration 1m --jdk 25 -- -XX:+UnlockExperimentalVMOptions -XX:+UseShenandoahGC "
      "-XX:ShenandoahGCMode=generational -XX:ShenandoahEvacReserve=100");
  expect_valid(
      "web-service --duration 1m --jdk 8 --hazard rotation -- -XX:-UseGCLogFileRotation -XX:+PrintHeapAtGC");
}

}  // namespace
}  // namespace gcsmith
