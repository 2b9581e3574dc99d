#include <fmt/core.h>

#include "scenarios/builtin.h"
#include "sim/text.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;
using testing::ContainsRegex;
using testing::ElementsAre;

const std::string cms = "-XX:+UseConcMarkSweepGC -Xms100m -Xmx100m -Xmn20m ";

std::string_view builtin_scenario(std::string_view name) {
  return find_builtin_scenario(name).value_or(BuiltinScenario{}).text;
}

Simulated run_builtin(std::string_view name, int jdk, std::string_view flags = "") {
  return simulate(builtin_scenario(name), jdk, flags);
}

std::vector<ConcurrentWork> ends_of(const Simulated& run, PhaseKind kind) {
  std::vector<ConcurrentWork> ends;
  std::ranges::copy_if(run.works, std::back_inserter(ends),
                       [&](const ConcurrentWork& work) { return work.kind == kind && work.ends; });
  return ends;
}

double occupancy_at(const Collection& pause) {
  const Usage& old = pause.pools[Pool::old].before;
  return ratio(*old.used, *old.capacity);
}

// Old fills slowly with what is dead by the time it is marked.
constexpr std::string_view ageing = R"(duration='100s'
allocation=[{rate='30MB/s', size='256B', lifetime='5ms'}, {rate='3MB/s', size='1KB', lifetime='4s'}])";

TEST(Cms, RunsThePhasesOfACycleInOrder) {
  const Simulated run = simulate(ageing, 8, cms + "-XX:CMSScheduleRemarkEdenSizeThreshold=0");
  std::vector<std::string_view> phases;
  for (const ConcurrentWork& work : run.works) {
    if (work.ends && work.cycle == run.works.front().cycle) phases.push_back(name_of(work.kind));
  }
  EXPECT_THAT(phases, ElementsAre("mark", "preclean", "abortable_preclean", "sweep", "reset", "cycle"));
  const PoolChange old = ends_of(run, PhaseKind::cycle).front().pools[Pool::old];
  EXPECT_LT(*old.after.used, *old.before.used / 2);
  EXPECT_THAT(run.of_kind(CollectionKind::full), IsEmpty());
}

TEST(Cms, StartsAtHalfFullAndThenAsLateAsItDares) {
  const auto marks = simulate(ageing, 8, cms).of_kind(CollectionKind::initial_mark);
  EXPECT_NEAR(occupancy_at(marks.at(0)), 0.51, 0.02);
  EXPECT_GT(occupancy_at(marks.at(1)), 0.85);
}

TEST(Cms, StartsAtTheOccupancyGiven) {
  const auto marks =
      simulate(ageing, 11, cms + "-XX:CMSInitiatingOccupancyFraction=70 -XX:+UseCMSInitiatingOccupancyOnly")
          .of_kind(CollectionKind::initial_mark);
  ASSERT_GT(marks.size(), 3U);
  for (const Collection& mark : marks) EXPECT_NEAR(occupancy_at(mark), 0.715, 0.016);
}

TEST(Cms, MetaspaceStartsACycleAndNoFullCollection) {
  const Simulated run = simulate("duration='10s'\nstep=[{at='1s', load_classes='25MB'}]", 8, cms);
  EXPECT_EQ(run.of_kind(CollectionKind::initial_mark).size(), 1U);
  EXPECT_THAT(run.of_kind(CollectionKind::full), IsEmpty());
}

TEST(Cms, WhatDiesDuringACycleFloatsUntilTheNext) {
  const Simulated run = simulate(
      "duration='12s'\nstep=[{at='0s', allocate='60MB', name='a'}, {at='1s', allocate='3MB'}, {at='3s', "
      "free='a'}]",
      8, cms + "-XX:CMSInitiatingOccupancyFraction=50");
  const auto cycles = ends_of(run, PhaseKind::cycle);
  ASSERT_EQ(cycles.size(), 1U);
  EXPECT_GT(*cycles[0].at.uptime, 7s);
  EXPECT_GT(*cycles[0].pools[Pool::old].after.used, mebibytes(60));
}

TEST(Cms, SystemGcInterruptsACycleOrStartsOne) {
  const std::string scenario =
      "duration='5s'\nstep=[{at='0s', allocate='60MB'}, {at='1s', allocate='3MB'}, {at='3s', "
      "system_gc=true}]";
  EXPECT_THAT(
      simulate(scenario, 8, cms).log,
      ContainsRegex(
          R"(\[CMS[^ ]+ [0-9.]+: \[CMS-concurrent-abortable-preclean[^]]+\] \[Times[^]]+\] .? .concurrent mode interrupted)"));
  const Simulated concurrent = simulate(scenario, 8, cms + "-XX:+ExplicitGCInvokesConcurrent");
  EXPECT_THAT(concurrent.of_kind(CollectionKind::full), IsEmpty());
  EXPECT_GE(ends_of(concurrent, PhaseKind::sweep).size(), 2U);
  EXPECT_THAT(simulate(scenario, 8, cms + "-XX:+DisableExplicitGC").log, Not(HasSubstr("System.gc()")));
}

TEST(Cms, AConcurrentRecordLandsInsideAYoungCollection) {
  const Simulated run = simulate(
      "duration='60s'\nallocation=[{rate='150MB/s', noise='20%', size='256B', lifetime='20ms'}, "
      "{rate='50MB/s', size='200B', lifetime='2s'}]",
      8, "-XX:+UseConcMarkSweepGC -Xms300m -Xmx300m -XX:ParallelGCThreads=1 -XX:+PrintGCDetails");
  EXPECT_THAT(run.log, HasSubstr("[ParNew[CMS-concurrent-abortable-preclean: "));
  EXPECT_EQ(validate(run.log, run.truth), "");
}

TEST(Cms, IncrementalModeRaisesItsDutyCycleUnderLoad) {
  const Simulated run = simulate(ageing, 7, cms + "-XX:+CMSIncrementalMode -XX:CMSIncrementalDutyCycle=1");
  EXPECT_THAT(run.log, ContainsRegex(" icms_dc=([2-9]|[0-9][0-9]+) , "));
}

TEST(Cms, RefusesAnAbsurdNumberOfThreads) {
  EXPECT_THAT(refusal_of(nothing_happens, 8, cms + "-XX:ConcGCThreads=1g"), HasSubstr("above the limit"));
}

TEST(CmsBuiltins, AConcurrentModeFailureEmptiesOld) {
  const Simulated run = run_builtin("concurrent-mode-failure", 6);
  EXPECT_THAT(
      run.log,
      ContainsRegex(
          R"(K\(8128K\), [^[]+\[CMS.*.? \(concurrent mode failure\): 5[0-9]{4}K->[0-9]{3}K\(57344K\).*K\(65472K\), \[CMS Perm)"));
  const std::string kept = replaced(std::string(builtin_scenario("concurrent-mode-failure")),
                                    "free = \"list\"", "system_gc = false");
  EXPECT_EQ(simulate(kept, 8, "").exit.ending, Ending::heap_space);
}

TEST(CmsBuiltins, APromotionFailsWhileThereIsRoomForIt) {
  const Simulated run = run_builtin("fragmentation", 8);
  const auto has_room = [](const Stop& stop) {
    const Internals& young = stop.internals.front();
    return !stop.collections.empty() && stop.collections[0].promotion_failed &&
           young.before.old_space.capacity - young.before.old_space.used > young.unpromoted_object * 2;
  };
  EXPECT_TRUE(std::ranges::any_of(run.stops, has_room));
}

TEST(CmsBuiltins, ShowTheirRareLines) {
  EXPECT_THAT(run_builtin("quiet-cms", 8).log, HasSubstr("\n CMS: abort preclean due to time "));
  EXPECT_THAT(run_builtin("gc-locker", 8).log,
              HasSubstr("\nGC locker: Trying a full collection because scavenge failed\n"));
}

TEST(PermGen, FillsAndIsNamedByItsCollector) {
  for (const auto& [collector, name] : {std::pair("Serial", ", [Perm : "),
                                        {"Parallel", ") [PSPermGen: "},
                                        {"ConcMarkSweep", ", [CMS Perm : "}}) {
    const Simulated run =
        simulate("duration='60s'\nclasses=[{rate='2MB/s', size='64KB', lifetime='forever'}]", 7,
                 fmt::format("-XX:+Use{}GC", collector));
    EXPECT_EQ(run.exit.ending, Ending::perm_gen);
    EXPECT_THAT(run.log, HasSubstr(name));
    EXPECT_THAT(run.log, HasSubstr("K(83968K)]"));
  }
}

TEST(OldJdks, HaveTheirOwnWording) {
  const auto log_on = [](int jdk, std::string_view collector) {
    const std::string flags = fmt::format(
        "-XX:+Use{}GC -XX:+PrintGCDetails -XX:+PrintGCTimeStamps -XX:+PrintGCApplicationStoppedTime",
        collector);
    return replaced_everywhere(simulate("duration='1s'\nstep=[{at='1s', system_gc=true}]", jdk, flags).log,
                               R"(\d+\.\d+)", "T");
  };
  EXPECT_THAT(log_on(6, "Serial"), HasSubstr("T: [Full GC (System) T: [Tenured: "));
  EXPECT_THAT(log_on(6, "Serial"),
              HasSubstr("\nTotal time for which application threads were stopped: T seconds\n"));
  EXPECT_THAT(log_on(6, "Parallel"), HasSubstr("] [PSOldGen: "));
  EXPECT_THAT(log_on(7, "Serial"), HasSubstr("T: [Full GCT: [Tenured: "));
  EXPECT_THAT(log_on(7, "Parallel"), HasSubstr("T: [GC [PSYoungGen: "));
  EXPECT_THAT(refusal_of(nothing_happens, 7, "-XX:MaxMetaspaceSize=1g"), HasSubstr("Unrecognized VM option"));
}

}  // namespace
}  // namespace gcsmith
