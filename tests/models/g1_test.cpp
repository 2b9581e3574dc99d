#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using testing::ContainsRegex;

constexpr std::string_view churn = R"(duration='20s'
allocation=[{rate='150MB/s', size='256B', lifetime={exponential='20ms'}},
            {rate='28MB/s', size='1KB', lifetime={uniform=['1s', '5s']}}])";
constexpr std::string_view spike = R"(duration='8s'
allocation=[{rate='150MB/s', size='256B', lifetime={exponential='20ms'}}, {rate='40MB/s', size='256B', lifetime='forever', until='1s'},
            {rate='150MB/s', size='256B', lifetime={uniform=['400ms', '1500ms']}, from='2s', until='6s'}])";

Simulated on_g1(std::string_view scenario, int jdk, const std::string& flags = "") {
  return simulate(scenario, jdk, "-XX:+UseG1GC -Xms256m -Xmx256m " + flags, {.host = {2}});
}

std::ptrdiff_t count_of(const Recording& run, Role role) {
  return std::ranges::count(run.collections, role, &Collection::role);
}

std::size_t count_of(const Recording& run, PhaseKind kind) {
  return static_cast<std::size_t>(std::ranges::count(run.works, kind, &ConcurrentWork::kind)) / 2;
}

TEST(G1, IsTheDefaultFromJdk9On) {
  EXPECT_EQ(simulate(nothing_happens, 8, "").setup.collector, CollectorKind::parallel);
  for (int jdk = 9; jdk <= 25; ++jdk) {
    const Simulated run = simulate(churn, jdk, "-Xmx256m");
    EXPECT_EQ(run.setup.collector, CollectorKind::g1);
    EXPECT_EQ(validate(run.log, run.truth), "") << jdk;
  }
  EXPECT_THAT(refusal_of(nothing_happens, 6, "-XX:+UseG1GC"), HasSubstr("from JDK 7 on"));
}

TEST(G1, SizesItsRegionsAsEachJdkDoes) {
  const auto region = [](int jdk, std::string_view flags) {
    return simulate(nothing_happens, jdk, flags).setup.g1.region;
  };
  EXPECT_EQ(region(11, "-Xms6g -Xmx6g"), mebibytes(2));
  EXPECT_EQ(region(17, "-Xms6g -Xmx6g"), mebibytes(4));
  EXPECT_EQ(region(11, "-Xmx1g -XX:G1HeapRegionSize=3m"), mebibytes(2));
  EXPECT_EQ(region(25, "-Xmx256g"), mebibytes(32));
  EXPECT_EQ(region(25, "-Xmx256g -XX:G1HeapRegionSize=512m"), mebibytes(512));
}

TEST(G1, IsLikeTheRealRunOfEachJdk) {
  for (const int jdk : {8, 11, 17, 21, 25}) {
    const Recording real = read_log(real_log(fmt::format("jdk{}-g1", jdk)));
    const Simulated ours = simulate(project_file("tests/fixtures/short.toml"), jdk,
                                    "-XX:+UseG1GC -Xms64m -Xmx64m", {.host = {2}});
    const auto young = [](const Recording& run) {
      return static_cast<double>(run.of_kind(CollectionKind::young).size());
    };
    EXPECT_NEAR(young(ours), young(real), young(real) * 0.3) << jdk;
    EXPECT_LE(std::abs(count_of(ours, Role::concurrent_start) - count_of(real, Role::concurrent_start)), 2)
        << jdk;
  }
}

TEST(G1, MixedPausesFollowMarkingAndOneMoreYoungPause) {
  std::string order;
  for (const Collection& pause : on_g1(churn, 17).collections)
    order += pause.kind == CollectionKind::young ? name_of(pause.role)[0] : name_of(pause.kind)[1];
  // normal, concurrent start, rEmark, cLeanup, prepare mixed, mixed
  EXPECT_THAT(order, testing::MatchesRegex("n+(cn*en*l(pm+)?n*)+[celp]*"));
  EXPECT_THAT(order, HasSubstr("pm"));
}

TEST(G1, TheKnobsTurnTheRightWay) {
  const auto young = [](const std::string& flags) {
    return on_g1(churn, 21, flags).of_kind(CollectionKind::young).size();
  };
  const auto cycles = [](const std::string& flags) {
    return count_of(on_g1(churn, 21, "-XX:-G1UseAdaptiveIHOP " + flags), Role::concurrent_start);
  };
  EXPECT_GT(young("-XX:MaxGCPauseMillis=5"), young("") * 3 / 2);
  EXPECT_GT(young("-Xmn16m"), young("-Xmn64m") * 3);
  EXPECT_GT(cycles("-XX:InitiatingHeapOccupancyPercent=20"), cycles("-XX:InitiatingHeapOccupancyPercent=70"));
  EXPECT_EQ(cycles("-Xms4g -Xmx4g"), 0);
}

TEST(G1, AHumongousObjectTakesWholeRegionsAndGoesAtTheNextPause) {
  const auto regions = [](std::string_view size, int jdk) {
    const std::string scenario = fmt::format(
        "duration='1s'\nallocation=[{{rate='30MB/s', size='64B', lifetime='1ms'}}]\nstep=[{{at='0s', "
        "allocate='{}', lifetime='1ms'}}]",
        size);
    const RegionCount count = on_g1(scenario, jdk).collections.front().regions.humongous;
    return std::pair(*count.before, *count.after);
  };
  EXPECT_EQ(regions("500KB", 21), std::pair(0L, 0L));
  EXPECT_EQ(regions("512KB", 21), std::pair(1L, 0L));
  EXPECT_EQ(regions("2MB", 8), std::pair(3L, 0L));
  EXPECT_EQ(regions("2MB", 7), std::pair(3L, 3L));
}

TEST(G1, AHumongousObjectWhoseHolderWasPromotedWaitsForMarking) {
  const auto left_at_the_end = [](int threshold) {
    const Simulated run = simulate(
        "duration='5s'\nallocation=[{rate='100MB/s', size='64B', lifetime='1ms'}]\n"
        "step=[{at='0s', allocate='2500KB', lifetime='2s'}]",
        21, fmt::format("-XX:+UseG1GC -Xms256m -Xmx256m -Xmn32m -XX:MaxTenuringThreshold={}", threshold));
    return *run.collections.back().regions.humongous.after;
  };
  EXPECT_EQ(left_at_the_end(15), 0);
  EXPECT_EQ(left_at_the_end(1), 3);
}

TEST(G1, AHumongousObjectNeedsRegionsSideBySide) {
  constexpr std::string_view comb = R"(duration='1s'
step=[{at='0s', every='2ms', until='199ms', allocate='900KB'}, {at='1ms', every='2ms', until='200ms', allocate='900KB', name='gaps'},
      {at='300ms', free='gaps'}, {at='400ms', allocate='100MB'}])";
  EXPECT_EQ(on_g1(comb, 17).exit.ending, Ending::heap_space);
  // Its last full collection moves humongous objects.
  EXPECT_EQ(on_g1(comb, 21).exit.ending, Ending::normal);
}

TEST(G1, ACycleThatAHumongousObjectStartedInVainIsUndone) {
  constexpr std::string_view buffers =
      "duration='20s'\nallocation=[{rate='80MB/s', size='3MB', lifetime='50ms'}]";
  EXPECT_GT(count_of(on_g1(buffers, 17), PhaseKind::undo_cycle), 5U);
  EXPECT_EQ(count_of(on_g1(buffers, 11), PhaseKind::undo_cycle), 0U);
}

TEST(G1, EachJdkWordsAFailedEvacuationItsOwnWay) {
  for (const auto& [jdk, words] : {std::pair(8, "(to-space exhausted)"),
                                   {11, ") To-space exhausted\n"},
                                   {17, "(G1 Preventive Collection)"},
                                   {21, "(Evacuation Failure) "},
                                   {25, "(Evacuation Failure: Allocation) "}}) {
    const Simulated run = on_g1(spike, jdk);
    EXPECT_THAT(run.log, HasSubstr(words));
    EXPECT_THAT(run.log, ContainsRegex("Concurrent Mark Abort|concurrent-mark-abort"));
    EXPECT_EQ(run.exit.ending, Ending::normal);
  }
}

TEST(G1, PinsARegionWhereItUsedToHoldCollectionsOff) {
  const std::string scenario = fmt::format("{}\napplication={{jni_critical_share='30%'}}", churn);
  EXPECT_GT(on_g1(scenario, 21).count(Cause::gc_locker), 3U);
  EXPECT_EQ(on_g1(scenario, 25).count(Cause::gc_locker), 0U);
  EXPECT_THAT(on_g1(scenario, 25).log, HasSubstr("(Evacuation Failure: Pinned)"));
}

TEST(G1, APeriodicCycleGivesMemoryBack) {
  constexpr std::string_view idle =
      "duration='30s'\nallocation=[{rate='60MB/s', size='1KB', lifetime='2s', until='5s'}]";
  const auto capacity = [&](const std::string& flags) {
    return *simulate(idle, 21, "-Xms16m -Xmx1g " + flags).exit.pools[Pool::heap].capacity;
  };
  EXPECT_LT(capacity("-XX:G1PeriodicGCInterval=3000") * 2, capacity(""));
}

TEST(G1, WritesToOldLengthenPausesUpToTheirShareOfTheGoal) {
  const std::string scenario = fmt::format("{}\napplication={{old_writes='2000000/s'}}", churn);
  EXPECT_GT(on_g1(scenario, 21).paused(), on_g1(churn, 21).paused() * 2);
  const auto most_cards = [&](const std::string& flags) {
    std::int64_t most = 0;
    for (const Stop& stop : on_g1(scenario, 21, flags).stops)
      most = std::max(most, stop.internals[0].evacuation.new_card_count);
    return most;
  };
  EXPECT_LT(most_cards("-XX:G1RSetUpdatingPauseTimePercent=1") * 5, most_cards(""));
}

TEST(G1, DeduplicationFreesDuplicateStrings) {
  constexpr std::string_view scenario = R"(duration='10s'
application={duplicate_strings='30%'}
allocation=[{rate='100MB/s', size='64B', lifetime='1ms'}, {rate='10MB/s', size='64B', lifetime='forever', until='5s'}]
step=[{at='9s', system_gc=true}])";
  const auto live = [&](const std::string& flags) {
    return *on_g1(scenario, 8, "-XX:MaxTenuringThreshold=1 " + flags)
                .of_kind(CollectionKind::full)
                .at(0)
                .live;
  };
  EXPECT_NEAR(ratio(live("-XX:+UseStringDeduplication"), live("")), 0.7, 0.02);
}

TEST(G1, TwoThreadsStampsRunTogetherNowAndThen) {
  EXPECT_THAT(on_g1(replaced(std::string(churn), "20s", "5m"), 8).log,
              ContainsRegex("[0-9]: [0-9]+\\.[0-9]{3}: [0-9]+\\.[0-9]{3}: Total time"));
}

TEST(G1, MetaspaceStartsACycleAndEndsInFullCollections) {
  const Simulated run = on_g1("duration='30s'\nclasses=[{rate='4MB/s', size='64KB', lifetime='forever'}]", 13,
                              "-XX:MaxMetaspaceSize=64m");
  EXPECT_THAT(run.log, HasSubstr("Pause Young (Concurrent Start) (Metadata GC Threshold)"));
  EXPECT_THAT(run.log, HasSubstr("Pause Full (Metadata GC Threshold)"));
  EXPECT_THAT(run.log, ContainsRegex("Metaspace: [0-9]+K->[0-9]+K\\([0-9]+K\\)"));
  EXPECT_THAT(run.log, HasSubstr("Mark closed archive regions in map: [0x"));
  EXPECT_EQ(run.exit.ending, Ending::metaspace);
}

TEST(G1, TheBuiltInScenariosTellTheirStories) {
  const Simulated buffers = simulate(project_file("scenarios/builtin/humongous-buffers.toml"), 21, "");
  EXPECT_GT(buffers.count(Cause::g1_humongous_allocation), 100U);
  EXPECT_EQ(simulate(project_file("scenarios/builtin/humongous-buffers.toml"), 21, "-XX:G1HeapRegionSize=4m")
                .count(Cause::g1_humongous_allocation),
            0U);
  const Simulated burst = simulate(project_file("scenarios/builtin/evacuation-failure.toml"), 21, "");
  EXPECT_TRUE(std::ranges::any_of(burst.collections, &Collection::evacuation_failed));
  EXPECT_GT(burst.count(Cause::g1_compaction), 0U);
  EXPECT_EQ(burst.exit.ending, Ending::normal);
}

}  // namespace
}  // namespace gcsmith
