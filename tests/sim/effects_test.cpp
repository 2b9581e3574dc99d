// What drives a log besides plain allocation, on both Serial and Parallel.

#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view requests =
    "[[allocation]]\nrate='100MB/s'\nsize='256B'\nlifetime={exponential='10ms'}\n";

class Effects : public testing::TestWithParam<std::string> {
 protected:
  static Simulated play(std::string_view duration, std::string_view more, int jdk = 17,
                        std::string_view flags = "") {
    Simulated run = simulate(fmt::format("duration='{}'\n{}{}", duration, requests, more), jdk,
                             fmt::format("-Xms256m -Xmx256m -XX:+Use{}GC {}", GetParam(), flags));
    EXPECT_EQ(validate(run.log, run.truth), "");
    return run;
  }
  static double live_mb(const Collection& collection) { return ratio(*collection.live, mebibytes(1)); }
};

TEST_P(Effects, LoadingClassesCrossesARisingThreshold) {
  const Simulated run = play("10s", "[[classes]]\nrate='8MB/s'\nsize='64KB'\nlifetime='forever'");
  std::vector<std::int64_t> committed_mb;
  for (const Collection& full : run.of_kind(CollectionKind::full)) {
    EXPECT_EQ(full.cause, Cause::metadata_threshold);
    committed_mb.push_back((*full.pools[Pool::metaspace].before.capacity + kibibytes(512)) / mebibytes(1));
  }
  EXPECT_THAT(committed_mb, testing::ElementsAre(21, 35, 58));
}

TEST_P(Effects, OnlyAFullCollectionUnloadsClasses) {
  constexpr std::string_view steps =
      "[[step]]\nat='1s'\nload_classes='10MB'\nname='app'\n[[step]]\nat='2s'\nfree='app'\n[[step]]\nat='5s'"
      "\nsystem_gc=true";
  const auto unloaded = [](const Simulated& run) {
    const PoolChange metaspace = run.of_kind(CollectionKind::full).at(0).pools[Pool::metaspace];
    return *metaspace.before.used - *metaspace.after.used;
  };
  EXPECT_EQ(unloaded(play("6s", steps)), mebibytes(10));
  EXPECT_EQ(unloaded(play("6s", steps, 17, "-Xnoclassgc")), Bytes{});
}

TEST_P(Effects, MetaspaceRunsOutAfterALastCollection) {
  constexpr std::string_view leak = "[[classes]]\nrate='8MB/s'\nsize='64KB'\nlifetime='forever'";
  const Simulated run = play("10s", leak, 8, "-XX:MaxMetaspaceSize=48m");
  EXPECT_EQ(run.exit.ending, Ending::metaspace);
  EXPECT_THAT(run.log, HasSubstr("[Full GC (Last ditch collection)"));
  EXPECT_THAT(play("10s", leak, 17, "-XX:MaxMetaspaceSize=48m").log,
              HasSubstr("Pause Full (Metadata GC Clear Soft References)"));
}

TEST_P(Effects, SoftReferencesAreClearedByAge) {
  constexpr std::string_view cache =
      "[[step]]\nat='0s'\nallocate='1KB'\ncount=20000\nlifetime='1s'\nreference='soft'\n[[step]]\nevery='"
      "100s'\nsystem_gc=true";
  const std::vector<Collection> fulls = play("300s", cache).of_kind(CollectionKind::full);
  EXPECT_GT(live_mb(fulls.at(1)), 20);  // some 230 MB are free, so they last some 230 seconds
  EXPECT_LT(live_mb(fulls.at(2)), 3);
  EXPECT_LT(
      live_mb(play("100s", cache, 17, "-XX:SoftRefLRUPolicyMSPerMB=0").of_kind(CollectionKind::full).at(0)),
      3);
}

TEST_P(Effects, SoftReferencesAreClearedUnderPressure) {
  const std::string cache = "[[allocation]]\nrate='50MB/s'\nsize='4KB'\nlifetime='100ms'\nreference='soft'";
  const Simulated run = play("20s", cache, 17, "-XX:SoftRefLRUPolicyMSPerMB=100000000");
  EXPECT_EQ(run.exit.ending, Ending::normal);
  const std::vector<Collection> fulls = run.of_kind(CollectionKind::full);
  EXPECT_GT(live_mb(std::ranges::max(fulls, {}, live_mb)), 170);
  EXPECT_LT(live_mb(std::ranges::min(fulls, {}, live_mb)), 10);
}

TEST_P(Effects, FinalizersKeepObjectsForOneMoreCollection) {
  const auto first_live_mb = [](std::string_view reference, int jdk) {
    const Simulated run =
        play("3s",
             fmt::format("[[step]]\nat='0s'\nallocate='1KB'\ncount=4000\nlifetime='1ms'\nreference='{}'",
                         reference),
             jdk);
    EXPECT_LT(live_mb(run.collections.at(1)), 2.5);
    return live_mb(run.collections.at(0));
  };
  EXPECT_GT(first_live_mb("final", 17), 5);
  EXPECT_LT(first_live_mb("weak", 17), 2.5);
  EXPECT_LT(first_live_mb("phantom", 17), 2.5);
  EXPECT_GT(first_live_mb("phantom", 8), 5);
}

TEST_P(Effects, ReferencesAndDirtyCardsCostTime) {
  const std::string stream =
      "[[step]]\nat='0s'\nallocate='100MB'\n[[allocation]]\nrate='50MB/s'\nsize='48B'\nlifetime='1ms'\n";
  const Duration plain = play("20s", stream).paused();
  EXPECT_GT(play("20s", stream + "reference='weak'").paused(), plain * 3 / 2);
  EXPECT_GT(play("20s", stream + "[application]\nold_writes='300000/s'").paused(), plain * 2);
}

TEST_P(Effects, CriticalSectionsPutCollectionsOff) {
  constexpr std::string_view jni = "[application]\njni_critical_share='50%'";
  const Simulated run = play("60s", jni);
  EXPECT_NEAR(static_cast<double>(run.count(Cause::gc_locker)) / static_cast<double>(run.collections.size()),
              0.5, 0.15);
  EXPECT_EQ(std::ranges::count_if(run.stops, [](const Stop& stop) { return stop.collections.empty(); }),
            run.count(Cause::gc_locker));
  EXPECT_EQ(play("60s", jni, 25).count(Cause::gc_locker), 0U);
}

TEST_P(Effects, DumpsAndInspectionsCollectAndThenHoldTheApplication) {
  const Simulated run = play("1s",
                             "[[step]]\nat='0s'\nallocate='50MB'\n[[step]]\nat='1s'\nheap_dump=true\n[[step]]"
                             "\nat='1s'\nheap_inspection=true");
  EXPECT_THAT(run.log, HasSubstr("Pause Full (Heap Dump Initiated GC)"));
  EXPECT_THAT(run.log, HasSubstr("Safepoint \"GC_HeapInspection\""));
  const Stop& dump = run.stops.rbegin()[1];
  EXPECT_GT(*dump.total, *dump.collections.back().duration + 40ms);
}

TEST_P(Effects, OtherSafepointsAreNotPauses) {
  const Simulated run = play("100ms", "[[step]]\nat='50ms'\nsafepoint='thread_dump'");
  EXPECT_THAT(run.log, HasSubstr("Safepoint \"PrintThreads\""));
  EXPECT_THAT(run.collections, IsEmpty());
}

TEST_P(Effects, ATroubledHostShowsInUserSysAndReal) {
  struct Totals {
    double user = 0, system = 0, real = 0, reaching = 0;
  };
  const auto totals = [](std::string_view trouble) {
    Totals sum;
    for (const Stop& stop : play("10m", fmt::format("[[slowdown]]\n{}", trouble)).stops) {
      const CpuTimes& cpu = stop.collections.at(0).cpu;
      sum = {sum.user + seconds(*cpu.user), sum.system + seconds(*cpu.system), sum.real + seconds(*cpu.real),
             sum.reaching + seconds(*stop.reaching)};
    }
    return sum;
  };
  const Totals calm = totals("");
  const Totals slow = totals("cpu_speed='25%'");
  const Totals starved = totals("cpu_share='10%'");
  const Totals swapping = totals("swapped='100%'");
  EXPECT_NEAR(slow.user / calm.user, 4, 1);
  EXPECT_GT(starved.real, 3 * starved.user);
  EXPECT_GT(swapping.real, 3 * (swapping.user + swapping.system));
  EXPECT_GT(swapping.system, 5 * calm.system);
  EXPECT_GT(totals("time_to_safepoint='50ms'").reaching, 1000 * calm.reaching);
}

INSTANTIATE_TEST_SUITE_P(On, Effects, testing::Values("Serial", "Parallel"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace gcsmith
