#include "tests/support/harness.h"

namespace gcsmith {
namespace {

constexpr std::string_view churn = R"(duration='20s'
allocation=[{rate='150MB/s', size='256B', lifetime={exponential='20ms'}}, {rate='28MB/s', size='1KB', lifetime={uniform=['1s', '5s']}}])";
constexpr std::string_view overload = R"(duration='5s'
allocation=[{rate='150MB/s', size='256B', lifetime={exponential='20ms'}}, {rate='190MB/s', size='256B', lifetime={uniform=['400ms', '1500ms']}}])";

Simulated run_on(std::string_view scenario, int jdk, const std::string& flags = "") {
  return simulate(scenario, jdk,
                  "-XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions -XX:+UseShenandoahGC "
                  "-Xms256m -Xmx256m " +
                      flags,
                  {.host = {2}});
}

std::size_t count(const Recording& run, CollectionKind kind) { return run.of_kind(kind).size(); }

TEST(Shenandoah, EachHeuristicHasItsTrigger) {
  for (const auto& [name, trigger] : {std::pair("adaptive", "Trigger: Learning 5 of 5"),
                                      {"static", "is below minimum threshold (26214K)"},
                                      {"compact", "is larger than allocation threshold (26214K)"},
                                      {"aggressive", "Trigger: Start next cycle immediately"}}) {
    EXPECT_THAT(run_on(churn, 17, fmt::format("-XX:ShenandoahGCHeuristics={}", name)).log,
                HasSubstr(trigger));
  }
  EXPECT_THAT(run_on("duration='6m'", 17).log, HasSubstr("is larger than guaranteed interval (300000 ms)"));
}

TEST(Shenandoah, SkipsEvacuationWhenTheGarbageIsImmediate) {
  const Simulated run =
      run_on("duration='9s'\nallocation=[{rate='200MB/s', size='256B', lifetime='1ms'}]", 21);
  EXPECT_GT(count(run, CollectionKind::final_roots), 5U);
  EXPECT_EQ(count(run, CollectionKind::init_update_refs), 0U);
}

TEST(Shenandoah, PacesThenDegeneratesThenCollectsFully) {
  EXPECT_EQ(count(run_on(churn, 17), CollectionKind::degenerated), 0U);
  const Simulated paced = run_on(overload, 17);
  const Simulated unpaced = run_on(overload, 17, "-XX:-ShenandoahPacing");
  EXPECT_THAT(paced.log, HasSubstr("%): main"));
  EXPECT_GT(unpaced.paused(), paced.paused());
  std::size_t in_a_row = 0;
  for (const Collection& pause : unpaced.collections) {
    if (pause.kind == CollectionKind::full) {
      EXPECT_EQ(std::exchange(in_a_row, 0), 4U);
    }
    if (pause.kind == CollectionKind::final_update_refs) in_a_row = 0;
    in_a_row += pause.kind == CollectionKind::degenerated ? 1 : 0;
  }
  EXPECT_GT(count(unpaced, CollectionKind::full), 0U);
}

TEST(Shenandoah, AFullCollectionMakesRoomForAHumongousObject) {
  constexpr std::string_view scenario = R"(duration='9s'
allocation=[{rate='100MB/s', size='1MB', lifetime='1s', until='2s'}, {rate='20MB/s', size='1MB', lifetime='forever', until='2s'}]
step=[{at='4s', allocate='180MB', lifetime='forever'}])";
  const Simulated run = run_on(scenario, 17);
  EXPECT_EQ(run.exit.ending, Ending::normal);
  EXPECT_THAT(run.log, HasSubstr("Phase 4: Move objects"));
}

TEST(GenerationalShenandoah, MarksOldAndTakesItAlong) {
  const Simulated run = run_on(churn, 25, "-XX:ShenandoahGCMode=generational");
  const std::size_t marked = run.log.find("Pause Final Mark (Old)");
  EXPECT_LT(run.log.find("Old has overgrown"), marked);
  EXPECT_NE(run.log.find("Old-gen piggyback evac", marked), std::string::npos);
  EXPECT_EQ(count(run, CollectionKind::full), 0U);
  EXPECT_THAT(refusal_of(nothing_happens, 21, "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational"),
              HasSubstr("Unknown -XX:ShenandoahGCMode option"));
}

}  // namespace
}  // namespace gcsmith
