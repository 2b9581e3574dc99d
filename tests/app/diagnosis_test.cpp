#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/support/shell.h"

namespace gcsmith {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;

class Diagnosing : public Shell {
 protected:
  struct Answer {
    [[nodiscard]] std::vector<std::string> names() const {
      std::vector<std::string> all;
      for (const json& point : whole["points"]) all.push_back(point["name"]);
      return all;
    }
    [[nodiscard]] json operator[](const std::string& name) const {
      for (const json& point : whole["points"]) {
        if (point["name"] == name) return point;
      }
      ADD_FAILURE() << "no point " << name << " in " << whole;
      return {};
    }
    [[nodiscard]] std::string verdict() const { return whole["verdict"]; }

    json whole;
  };

  [[nodiscard]] Answer diagnose(const std::string& words) const {
    return {json::parse(sh("gcsmith explain --diagnosis --json " + words).out)};
  }
  [[nodiscard]] Answer of_text(const std::string& log) const {
    write("pasted.log", log);
    return diagnose("pasted.log");
  }
  [[nodiscard]] Answer of_log_of(const std::string& run) const {
    EXPECT_EQ(sh("gcsmith run -o gc.log " + run).status, 0);
    return diagnose("gc.log");
  }
  static std::string fixture(const std::string& name) {
    return GCSMITH_SOURCE_DIR "/tests/fixtures/diagnosis/" + name;
  }

  // So many young collections of Parallel, one every `period` seconds.
  static std::string scavenges(int count, double period, double pause, double cpu, double from = 100) {
    std::string log;
    for (int index = 0; index < count; ++index)
      log += fmt::format(
          "{:.3f}: [GC (Allocation Failure) [PSYoungGen: 262144K->1000K(305664K)] "
          "362144K->101000K(1005056K), "
          "{:.7f} secs] [Times: user={:.2f} sys=0.00, real={:.2f} secs]\n",
          from + index * period, pause, cpu, pause);
    return log;
  }
};

TEST_F(Diagnosing, AFewOrdinaryPausesAreTooLittle) {
  EXPECT_EQ(of_text(scavenges(4, 10, 0.02, 0.08)).whole["points"], json::array());
  EXPECT_EQ(diagnose("pasted.log").verdict(), "too_little");
  EXPECT_EQ(of_text(scavenges(5, 10, 0.02, 0.08)).verdict(), "healthy");
}

TEST_F(Diagnosing, OutputThatWasNotUnderstoodGivesNoAllClear) {
  std::string log = scavenges(10, 10, 0.02, 0.08);
  for (int index = 0; index < 10; ++index)
    log += fmt::format("{}.000: [GC [Novel: 1K=>2K, ~~]\n", 300 + index);
  EXPECT_EQ(of_text(log).verdict(), "too_little");
}

TEST_F(Diagnosing, JudgesOnePastedPause) {
  const Answer answer = of_text(scavenges(1, 0, 540, 4300));
  EXPECT_THAT(answer.names(), ElementsAre("long_pause"));
  EXPECT_EQ(answer["long_pause"]["from_uptime_s"], 100);
  EXPECT_EQ(answer["long_pause"]["until_uptime_s"], 640);
  EXPECT_EQ(of_text(scavenges(1, 0, 17, 0.5))["long_pause"]["consequence_of"], "starved_host");
  EXPECT_THAT(of_text("6120.510: Total time for which application threads were stopped: 9.2104410 seconds, "
                      "Stopping threads took: 9.1507730 seconds\n")
                  .names(),
              ElementsAre("slow_safepoint"));
  EXPECT_THAT(of_text("[210.400s][warning][gc,alloc] worker-7: Retried waiting for GCLocker too often "
                      "allocating 2097154 words\n")
                  .names(),
              ElementsAre("gc_locker"));
}

TEST_F(Diagnosing, FindsTheStretchInWhichPausesTakeAThirdOfTheTime) {
  const json point = of_text(scavenges(100, 10, 0.02, 0.08) + scavenges(300, 0.3, 0.1, 0.4, 1100) +
                             scavenges(100, 10, 0.02, 0.08, 1200))["high_overhead"];
  EXPECT_EQ(point["from_uptime_s"], 1100);
  EXPECT_EQ(point["until_uptime_s"], 1189.8);
  EXPECT_THAT(point["flags"].get<std::vector<std::string>>(), ElementsAre("-Xmx2560m", "-Xmn1792m"));
}

TEST_F(Diagnosing, AnAllClearMentionsThePauseWhoseNoteTellsOfTrouble) {
  write("gc.log", scavenges(200, 10, 0.05, 0.2) + scavenges(1, 0, 0.15, 0.01, 3000));
  const std::string out = sh("gcsmith explain gc.log").out;
  EXPECT_THAT(out, HasSubstr("the host held the JVM up"));
  EXPECT_THAT(
      out, HasSubstr("Nothing here calls for a change.\n  The host held the JVM up in one pause of 150ms"));
}

TEST_F(Diagnosing, AFullHeapIsExhaustedAndNotMarkedLate) {
  for (const char* name : {"g1-exhausted.log", "thrashing.log", "h2-jdk21-g1-starved.log.gz"}) {
    const std::vector<std::string> names = diagnose(fixture(name)).names();
    EXPECT_THAT(names, Contains("heap_exhausted")) << name;
    EXPECT_THAT(names, Not(Contains("late_marking"))) << name;
    EXPECT_THAT(names, Not(Contains("leak"))) << name;
  }
}

TEST_F(Diagnosing, NotAllThatGrowsLeaks) {
  for (const std::string& subject :
       {fixture("compiler.log.gz"), fixture("h2-jdk21-g1-tight.log.gz"),
        std::string("cache --cpus 64 --memory 256GB -- -XX:+UseZGC -Xms128g -Xmx128g"),
        std::string("web-service --duration 9h --start 2025-01-01T03:00:00Z -- -Xmx700m -XX:+UseZGC")})
    EXPECT_THAT(diagnose(subject).names(), Not(Contains("leak"))) << subject;
}

TEST_F(Diagnosing, ALeakIsDatedFromItsOnset) {
  for (const char* jvm : {"", "-- -XX:+UseParallelGC", "-- -XX:+UseZGC", "--vm openj9"}) {
    const json leak = of_log_of(std::string("slow-leak --duration 6h --set leak.from=2h ") + jvm)["leak"];
    EXPECT_NEAR(leak["from_uptime_s"].get<double>(), 7200, 900) << jvm;
  }
}

TEST_F(Diagnosing, GrowthThatLastsForDaysIsALeakInAnyHeap) {
  std::string log;
  for (int hour = 1; hour < 100; ++hour)
    log += fmt::format("{}.000: [Full GC (System.gc())  9000M->{}M(40G), 0.5000000 secs]\n", hour * 3600,
                       2000 + 20 * hour);
  EXPECT_THAT(of_text(log)["leak"]["evidence"].get<std::string>(), HasSubstr("20MB an hour"));
}

TEST_F(Diagnosing, ExcerptsOutOfOrderAreNotOneBusyStretch) {
  EXPECT_THAT(
      of_text(scavenges(3, 10, 0.5, 2, 90000) + scavenges(3, 10, 0.5, 2, 500) + scavenges(3, 10, 0.5, 2, 900))
          .names(),
      IsEmpty());
}

TEST_F(Diagnosing, FindsALeakOfClassesWithNoLimitOnMetaspace) {
  write("s.toml",
        "duration = '6h'\n[[allocation]]\nrate = '20MB/s'\nsize = '200B'\nlifetime = '10ms'\n"
        "[[classes]]\nrate = '100MB/h'\nsize = '20KB'\nlifetime = 'forever'\nfrom = '3h'\n");
  for (const char* collector : {"G1", "Parallel", "Z"})
    EXPECT_NEAR(
        of_log_of(fmt::format("s.toml -- -Xmx1g -XX:+Use{}GC", collector))["metaspace"]["from_uptime_s"]
            .get<double>(),
        10800, 1800)
        << collector;
}

TEST_F(Diagnosing, AFullPermanentGenerationGetsItsOwnFlags) {
  const std::string full =
      ": [Full GC [PSYoungGen: 0K->0K(1376256K)] [PSOldGen: 412300K->412300K(2796544K)] "
      "412300K->412300K(4172800K) [PSPermGen: 262143K->262143K(262144K)], 1.6123450 secs]\n";
  EXPECT_EQ(of_text("8123.100" + full + "8124.720" + full)["metaspace"]["flags"],
            json({"-XX:PermSize=512m", "-XX:MaxPermSize=1g"}));
}

TEST_F(Diagnosing, AHeapIsExhaustedAlsoWhereParallelHasShrunkYoung) {
  std::string log = "CommandLine flags: -XX:MaxHeapSize=1073741824 -XX:+UseParallelGC \n";
  for (const char* at : {"4212.853", "4212.906", "4212.970"})
    log += fmt::format(
        "{}: [Full GC (Ergonomics) [PSYoungGen: 7168K->7168K(15360K)] [ParOldGen: "
        "699386K->699386K(699392K)] 706554K->706554K(714752K), 0.0527326 secs]\n",
        at);
  EXPECT_THAT(of_text(log).names(), Contains("heap_exhausted"));
}

TEST_F(Diagnosing, AStormIsTheWorstStretch) {
  const json storm = diagnose(fixture("storm-size.log"))["full_gc_storm"];
  EXPECT_EQ(storm["from_uptime_s"], 11.062);
  EXPECT_EQ(storm["until_uptime_s"], 51.26);
}

TEST_F(Diagnosing, WhatIsPromotedAndLivesWasNotPromotedTooSoon) {
  EXPECT_THAT(diagnose(fixture("promotion-alive.log")).names(), IsEmpty());
}

TEST_F(Diagnosing, JudgesEachRunApart) {
  EXPECT_THAT(diagnose(fixture("restarts.log")).names(), IsEmpty());
  const json pause = of_text(scavenges(9, 10, 2, 8, 1) + scavenges(9, 10, 0.02, 0.08, 1) +
                             scavenges(9, 100, 3, 12, 1))["long_pause"];
  EXPECT_EQ(pause["run"], 3);
  EXPECT_EQ(pause["other_runs"], 1);
}

TEST_F(Diagnosing, WaitingForTheConcurrentPhaseIsNotStarving) {
  EXPECT_THAT(diagnose("slow-leak --duration 4h --jdk 8 -- -XX:+UseConcMarkSweepGC").names(),
              Not(Contains("starved_host")));
}

TEST_F(Diagnosing, CountsPacingAsStalls) {
  const json stalls = of_log_of("traffic-spike -- -XX:+UseShenandoahGC -Xmx500m")["stalls"];
  EXPECT_THAT(stalls["evidence"].get<std::string>(), HasSubstr("paced"));
}

TEST_F(Diagnosing, AdviceRepeatsNoFlagThatIsSet) {
  const auto advice = [&](const std::string& flags) {
    return of_log_of("idle-service --jdk 8 -- " + flags)["explicit_gc"]["advice"].get<std::string>();
  };
  EXPECT_THAT(advice("-XX:+UseG1GC"), HasSubstr("-XX:+ExplicitGCInvokesConcurrent"));
  EXPECT_THAT(advice("-XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent"), Not(HasSubstr("-XX:")));
  EXPECT_THAT(advice("-XX:+UseSerialGC"), Not(HasSubstr("Concurrent")));
}

TEST_F(Diagnosing, TriesItsAdviceOnAScenario) {
  const json churn = diagnose("humongous-buffers")["humongous_churn"];
  EXPECT_EQ(churn["flags"], json({"-XX:G1HeapRegionSize=4m"}));
  EXPECT_EQ(churn["simulated"]["outcome"], "gone");
  EXPECT_EQ(diagnose("humongous-buffers -- -XX:G1HeapRegionSize=4m").verdict(), "healthy");
}

TEST_F(Diagnosing, SafepointLinesAloneDoNotMeanThatThereWasNoPause) {
  ASSERT_EQ(sh("gcsmith run web-service --duration 1m -o gc.log -- -Xlog:safepoint").status, 0);
  EXPECT_TRUE(json::parse(sh("gcsmith parse --summary gc.log").out).at("pause_count").is_null());
  EXPECT_EQ(diagnose("gc.log").verdict(), "too_little");
}

TEST_F(Diagnosing, ThroughputLeavesOutTheTimeThatThreadsStall) {
  write("gc.log",
        "[1.000s][info][gc] GC(0) Garbage Collection (Warmup) 36M(14%)->24M(9%)\n"
        "[5.000s][info][gc] Allocation Stall (a) 3000.000ms\n"
        "[5.000s][info][gc] Allocation Stall (b) 2000.000ms\n"
        "[6.000s][info][gc] Allocation Stall (a) 1500.000ms\n"
        "[10.000s][info][gc,phases] GC(1) Pause Mark Start 0.010ms\n"
        "[11.000s][info][gc] GC(1) Garbage Collection (Allocation Stall) 256M(100%)->24M(9%)\n");
  EXPECT_NEAR(json::parse(sh("gcsmith parse --summary gc.log").out)["throughput_percent"].get<double>(), 60,
              0.01);
}

TEST_F(Diagnosing, TheAllocationRateOfGenerationalZgcIsThatOfItsOwnStatistics) {
  const json summary = json::parse(sh("gcsmith parse --summary " + fixture("h2-jdk25-zgc-base.log.gz")).out);
  EXPECT_NEAR(summary["allocation_mb_per_s"].get<double>(), 408, 40);
}

// The built-in scenario, and the point that it is about.
using Story = std::pair<std::string, std::string>;
class Stories : public Diagnosing, public testing::WithParamInterface<Story> {};

TEST_P(Stories, IsToldOnNearlyEverySeed) {
  constexpr int seeds = 20;
  const auto& [scenario, point] = GetParam();
  int told = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const Answer answer = diagnose(fmt::format("{} --seed {}", scenario, seed));
    told += answer.verdict() == point || std::ranges::count(answer.names(), point) > 0 ? 1 : 0;
  }
  EXPECT_GE(told, seeds - 1);
}

INSTANTIATE_TEST_SUITE_P(
    BuiltIn, Stories,
    testing::Values(Story{"batch-job", "explicit_gc"}, Story{"cache", "healthy"},
                    Story{"class-loader-leak", "metaspace"}, Story{"concurrent-mode-failure", "late_marking"},
                    Story{"evacuation-failure", "late_marking"}, Story{"fragmentation", "fragmentation"},
                    Story{"gc-locker", "gc_locker"}, Story{"gencon", "healthy"},
                    Story{"humongous-buffers", "humongous_churn"}, Story{"idle-service", "explicit_gc"},
                    Story{"message-broker", "healthy"}, Story{"quiet-cms", "healthy"},
                    Story{"slow-leak --duration 6h", "leak"}, Story{"stream-processor", "healthy"},
                    Story{"textbook", "too_little"}, Story{"traffic-spike", "premature_promotion"},
                    Story{"web-service", "healthy"}));

}  // namespace
}  // namespace gcsmith
