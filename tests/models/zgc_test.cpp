#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view steady = R"(duration='20s'
allocation=[{rate='100MB/s', size='256B', lifetime={exponential='10ms'}}, {rate='10MB/s', size='1KB', lifetime={uniform=['1s', '5s']}}])";
constexpr std::string_view overload = R"(duration='6s'
allocation=[{rate='150MB/s', size='256B', lifetime={exponential='20ms'}}, {rate='150MB/s', size='256B', lifetime={uniform=['400ms', '1500ms']}}])";

Simulated run_on(std::string_view scenario, int jdk, const std::string& flags) {
  return simulate(scenario, jdk, "-XX:+UnlockExperimentalVMOptions -XX:+UseZGC " + flags, {.host = {2}});
}

std::vector<ConcurrentWork> cycles_of(const Recording& run) {
  std::vector<ConcurrentWork> cycles;
  std::ranges::copy_if(run.works, std::back_inserter(cycles),
                       [](const ConcurrentWork& work) { return work.kind == PhaseKind::cycle && work.ends; });
  return cycles;
}

TEST(Zgc, WarmsUpAtEachTenthOfTheSoftMaximum) {
  for (const int jdk : {17, 25}) {
    const auto cycles = cycles_of(run_on(steady, jdk, "-Xmx2g -XX:SoftMaxHeapSize=1000m"));
    ASSERT_GT(cycles.size(), 3U);
    for (std::size_t index = 0; index < 3; ++index) {
      EXPECT_EQ(cycles[index].cause, Cause::warmup);
      EXPECT_NEAR(ratio(*cycles[index].pools[Pool::heap].before.used, mebibytes(100)),
                  static_cast<double>(index) + 1.07, 0.08);
    }
    EXPECT_NE(cycles[3].cause, Cause::warmup);
  }
}

TEST(Zgc, CyclesStartOnTicksThatAreNotRound) {
  const auto cycles = cycles_of(run_on(steady, 17, "-Xmx512m"));
  const auto into_tick = [](const ConcurrentWork& cycle) {
    return (*cycle.at.uptime - *cycle.duration) % 100ms;
  };
  ASSERT_GT(cycles.size(), 3U);
  EXPECT_EQ(into_tick(cycles[0]), into_tick(cycles[2]));
  EXPECT_NE(into_tick(cycles[0]) % 1ms, 0ns);
}

TEST(Zgc, StallsOnlyUnderOverloadAndStallsAreNoPauses) {
  for (const int jdk : {11, 17, 25}) {
    EXPECT_THAT(run_on(steady, jdk, "-Xms256m -Xmx256m").stalls, IsEmpty());
    const Simulated run = run_on(overload, jdk, "-Xms256m -Xmx256m");
    Duration stalled{};
    for (const Stall& stall : read_log(run.log).stalls) stalled += *stall.duration;
    EXPECT_GT(stalled, 500ms) << jdk;
    EXPECT_LT(read_log(run.log).paused(), 100ms) << jdk;
    EXPECT_GT(*run.exit.at.uptime, *run.exit.application_time + stalled - 1ms) << jdk;
  }
}

TEST(Zgc, RunsOutOfMemoryAfterACycleThatClearsSoftReferences) {
  for (const int jdk : {17, 25}) {
    const Simulated run = run_on(
        "duration='9s'\nallocation=[{rate='30MB/s', size='1KB', lifetime='forever'}]", jdk, "-Xmx128m");
    EXPECT_EQ(run.exit.ending, Ending::heap_space);
    EXPECT_LT(run.log.rfind("Clearing All SoftReferences"), run.log.find("Out Of Memory (main)"));
  }
}

TEST(Zgc, GivesEveryPageBack) {
  constexpr std::string_view scenario = R"(duration='12s'
allocation=[{rate='60MB/s', size={uniform=['16B', '9MB']}, lifetime='300ms', until='9s'}, {rate='50MB/s', size='1KB', lifetime='1s', until='9s'}]
step=[{at='11s', system_gc=true}])";
  for (const int jdk : {11, 17, 25})
    EXPECT_EQ(run_on(scenario, jdk, "-Xmx512m").exit.map->old_space.used, mebibytes(2)) << jdk;
}

TEST(Zgc, UncommitsAfterTheDelayAndNotBelowTheMinimum) {
  constexpr std::string_view scenario = R"(duration='30s'
step=[{at='1s', allocate='200MB', lifetime='1s'}, {at='3s', system_gc=true}])";
  const auto committed = [&](const std::string& flags) {
    return run_on(scenario, 21, "-Xms32m -Xmx1g " + flags).exit.map->old.committed;
  };
  EXPECT_EQ(committed("-XX:ZUncommitDelay=5"), mebibytes(32));
  EXPECT_GE(committed("-XX:ZUncommitDelay=50"), mebibytes(200));
  EXPECT_THAT(run_on(scenario, 13, "-Xms32m -Xmx1g -XX:ZUncommitDelay=5").log,
              HasSubstr("->32M(3%), Uncommitted: "));
}

TEST(GenerationalZgc, RunsMinorCyclesInsideAMajorOne) {
  const Simulated run = run_on(overload, 25, "-Xms256m -Xmx256m");
  bool is_in_major = false;
  int inside = 0;
  for (const ConcurrentWork& work : run.works) {
    if (work.kind != PhaseKind::cycle) continue;
    if (work.tag.major) is_in_major = !work.ends;
    inside += is_in_major && !work.tag.major && work.ends ? 1 : 0;
  }
  EXPECT_GT(inside, 3);
}

TEST(Zgc, WorksUpToTheLargestHeap) {
  constexpr std::string_view scenario = R"(duration='1h'
allocation=[{rate='40GB/s', size='4KB', lifetime={exponential='1s'}}])";
  const Simulated run =
      simulate(scenario, 25, "-XX:+UseZGC -Xmx16384g -Xlog:gc*", {.host = {64, gibibytes(20'000)}});
  EXPECT_GT(cycles_of(run).size(), 5U);
  EXPECT_EQ(validate(run.log, run.truth), "");
  EXPECT_THAT(refusal_of(nothing_happens, 25, "-XX:+UseZGC -Xmx16385g"), HasSubstr("Java heap too large"));
}

TEST(Zgc, ItsTablesAndItsOrderOfPausesAreChecked) {
  const std::string log = real_log("jdk17-zgc");
  const auto with = [&](const std::string& pattern, const std::string& text) {
    return validate(replaced_everywhere(log, pattern, text));
  };
  EXPECT_THAT(with(R"(Live:         -         +\d+M)", "Live:         -                55M"),
              HasSubstr("live and garbage"));
  EXPECT_THAT(with(R"(Free: +\d+M)", "Free:        1M"), HasSubstr("used and free"));
  EXPECT_THAT(with("Pause Mark End", "Pause Relocate Start"), HasSubstr("order"));
}

}  // namespace
}  // namespace gcsmith
