// Rules that were read in HotSpot's source.

#include <regex>

#include "tests/support/harness.h"

namespace gcsmith {
namespace {

TEST(G1, APeriodicPauseNeitherResizesYoungNorSamplesTheThreshold) {
  const Simulated run =
      simulate("duration='30s'\nallocation=[{rate='60MB/s', size='1KB', lifetime='2s', until='5s'}]", 21,
               "-Xms1g -Xmx1g -XX:G1PeriodicGCInterval=3000 -Xlog:gc,gc+ihop=debug");
  ASSERT_GT(run.count(Cause::g1_periodic), 2U);
  std::int64_t young = 0;
  for (const Collection& pause : run.of_kind(CollectionKind::young)) {
    const bool is_sampled =
        run.log.find(fmt::format("GC({}) Basic information", *pause.id)) != std::string::npos;
    const std::int64_t target = *pause.regions.eden_target + *pause.regions.survivor.after;
    if (pause.cause == Cause::g1_periodic) {
      EXPECT_FALSE(is_sampled);
      EXPECT_EQ(target, young);
    } else if (pause.role != Role::mixed) {
      EXPECT_TRUE(is_sampled);
    }
    young = target;
  }
}

TEST(G1, MoreConfidenceMeansMoreMarginUntil25AndLessFromThen) {
  const auto pauses = [](int jdk, int confidence) {
    return simulate(
               "duration='60s'\nallocation=[{rate='200MB/s', size='256B', lifetime={exponential='200ms'}}]",
               jdk,
               fmt::format("-Xms4g -Xmx4g -XX:MaxGCPauseMillis=40 -XX:G1ConfidencePercent={}", confidence))
        .collections.size();
  };
  EXPECT_GT(pauses(21, 100), pauses(21, 10));
  EXPECT_LT(pauses(25, 100), pauses(25, 10));
}

TEST(Shenandoah, From25ACycleThatBeganAtOnceIsNotPenalisedForDegenerating) {
  const auto penalised_triggers = [](int jdk) {
    const Simulated run = simulate(
        "duration='8s'\nallocation=[{rate='150MB/s', size='256B', lifetime={exponential='20ms'}},"
        "{rate='190MB/s', size='256B', lifetime={uniform=['400ms', '1500ms']}, until='4s'}]",
        jdk, "-XX:+UseShenandoahGC -XX:+UnlockExperimentalVMOptions -XX:-ShenandoahPacing -Xms256m -Xmx256m",
        {.host = {2}});
    EXPECT_THAT(run.log, HasSubstr("Pause Degenerated GC"));
    const std::regex penalty(R"(- [1-9]\d*[KM] \(penalties\))");
    return std::distance(std::sregex_iterator(run.log.begin(), run.log.end(), penalty), {});
  };
  EXPECT_LT(penalised_triggers(25), penalised_triggers(24));
}

}  // namespace
}  // namespace gcsmith
