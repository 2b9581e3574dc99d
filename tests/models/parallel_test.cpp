#include "tests/support/harness.h"

namespace gcsmith {
namespace {

constexpr std::string_view busy =
    "duration='30s'\nallocation=[{rate='300MB/s', size='128B', lifetime={exponential='20ms'}}]";
constexpr std::string_view calm =
    "duration='1h'\nallocation=[{rate='3MB/s', size='128B', lifetime={exponential='5ms'}}]";
constexpr std::string_view leak = R"(duration='15s'
allocation=[{rate='100MB/s', size='256B', lifetime={exponential='5ms'}}, {rate='18MB/s', size='128B', lifetime='forever'}])";

Simulated parallel(std::string_view toml, std::string_view flags, int jdk = 8) {
  return simulate(toml, jdk, fmt::format("-XX:+UseParallelGC {}", flags), {.host = {2}});
}

Bytes eden_after(const Collection& collection) { return *collection.pools[Pool::eden].after.capacity; }

TEST(Parallel, TheThresholdRestsUntilTheFifthScavengeAndThenFalls) {
  std::vector<std::int64_t> thresholds;
  for (const Collection& each : parallel(calm, "-Xmx256m").collections)
    thresholds.push_back(*each.tenuring.threshold);
  thresholds.resize(12);
  EXPECT_THAT(thresholds, testing::ElementsAre(7, 7, 7, 7, 6, 5, 4, 3, 2, 1, 1, 1));
}

TEST(Parallel, EdenGrowsForThroughputAndShrinksForFootprintOrPauses) {
  EXPECT_GT(eden_after(parallel(busy, "-Xms32m -Xmx2g").collections.back()), mebibytes(128));
  EXPECT_LT(eden_after(parallel(busy, "-Xms32m -Xmx2g -XX:MaxGCPauseMillis=1").collections.back()),
            mebibytes(16));
  const Simulated shrinking = parallel(calm, "-Xmx2g");
  EXPECT_LT(eden_after(shrinking.collections.back()), eden_after(shrinking.collections.front()) / 2);
}

TEST(Parallel, WithoutThePolicyNothingMoves) {
  const Simulated run = parallel(busy, "-Xms32m -Xmx2g -XX:-UseAdaptiveSizePolicy");
  EXPECT_EQ(eden_after(run.collections.back()), eden_after(run.collections.front()));
}

TEST(Parallel, ErgonomicsFollowsAScavengeAtOnceOnlyBeforeJdk17) {
  const auto collections_in_first_full_stop = [](int jdk) {
    for (const Stop& stop : parallel(leak, "-Xms128m -Xmx128m", jdk).stops) {
      if (!stop.collections.empty() && stop.collections.back().cause == Cause::ergonomics)
        return stop.collections.size();
    }
    return std::size_t{0};
  };
  EXPECT_EQ(collections_in_first_full_stop(11), 2U);
  EXPECT_EQ(collections_in_first_full_stop(17), 1U);
  EXPECT_EQ(collections_in_first_full_stop(25), 0U);
}

TEST(Parallel, SystemGcScavengesFirstUpToJdk21) {
  constexpr std::string_view explicit_gc = "duration='1s'\nstep=[{at='1s', system_gc=true}]";
  EXPECT_EQ(parallel(explicit_gc, "", 21).collections.size(), 2U);
  EXPECT_EQ(parallel(explicit_gc, "", 25).collections.size(), 1U);
}

TEST(Parallel, HalfAnEdenGoesToOldWithoutACollection) {
  const Simulated run =
      parallel("duration='1s'\nstep=[{at='0s', allocate='2MB', count=3}, {at='1s', allocate='4MB'}]",
               "-Xms20m -Xmx20m -Xmn10m");
  EXPECT_THAT(run.collections, IsEmpty());
  EXPECT_THAT(run.log, HasSubstr("ParOldGen       total 10240K, used 4096K"));
}

TEST(Parallel, TheOverheadLimitEndsAHopelessRunSooner) {
  constexpr std::string_view limits = "-Xms128m -Xmx128m -XX:GCTimeLimit=50 -XX:GCHeapFreeLimit=20";
  const Simulated limited = parallel(leak, limits);
  const Simulated unlimited_run = parallel(leak, fmt::format("{} -XX:-UseGCOverheadLimit", limits));
  EXPECT_EQ(limited.exit.ending, Ending::gc_overhead_limit);
  EXPECT_EQ(unlimited_run.exit.ending, Ending::heap_space);
  EXPECT_LT(limited.collections.size(), unlimited_run.collections.size());
}

TEST(Parallel, SerialOldHasItsOwnNameAndPhases) {
  const std::string log = parallel(leak, "-Xmx128m -XX:-UseParallelOldGC", 11).log;
  EXPECT_THAT(log, HasSubstr("PSOldGen: "));
  EXPECT_THAT(log, HasSubstr("Phase 4: Move objects"));
}

TEST(Epsilon, ReportsEachTwentiethAndExitsWhenFull) {
  const Simulated run = simulate(leak, 17, "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xmx1g");
  EXPECT_THAT(run.stops, IsEmpty());
  EXPECT_EQ(run.samples.size(), 19U);
  EXPECT_EQ(run.exit.ending, Ending::heap_space);
  EXPECT_THAT(run.log, Not(HasSubstr("Epsilon Heap")));
}

}  // namespace
}  // namespace gcsmith
