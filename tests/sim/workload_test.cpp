#include "scenarios/quantities.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view serial = "-Xms64m -Xmx64m -XX:+UseSerialGC";

Simulated with_rate(std::string_view duration, std::string_view rate, RunSettings settings = {}) {
  return simulate(
      fmt::format("duration='{}'\n[[allocation]]\nsize='256B'\nlifetime='1ms'\nrate={}", duration, rate), 17,
      serial, std::move(settings));
}

double allocated_mb(const Simulated& run) { return ratio(*run.exit.allocated, mebibytes(1)); }

double collections_between(const Simulated& run, Duration from, Duration until) {
  return static_cast<double>(std::ranges::count_if(run.collections, [&](const Collection& each) {
    return *each.start.uptime >= from && *each.start.uptime < until;
  }));
}

TEST(Rates, AllocateWhatTheyAddUpTo) {
  EXPECT_NEAR(allocated_mb(with_rate("10s", "'50MB/s'")), 500, 0.1);
  EXPECT_NEAR(allocated_mb(with_rate("10s", "{ total = '700MB' }")), 700, 0.1);
  EXPECT_NEAR(allocated_mb(with_rate("10s", "{ ramp = ['0MB/s', '100MB/s'] }")), 500, 0.5);
  EXPECT_NEAR(allocated_mb(with_rate("10s", "{ burst = ['10MB/s', '100MB/s'], every = '5s', for = '1s' }")),
              280, 0.1);
  EXPECT_NEAR(allocated_mb(with_rate("24h", "{ daily = ['0MB/s', '2MB/s'] }")), 86'400, 400);
}

TEST(Rates, ARampRises) {
  const Simulated run = with_rate("100s", "{ ramp = ['0MB/s', '100MB/s'] }");
  EXPECT_NEAR(collections_between(run, 50s, 101s) / collections_between(run, 0s, 50s), 3, 0.15);
}

TEST(Rates, TheDailyPeakIsInTheLogsZone) {
  const Simulated run = with_rate("24h", "{ daily = ['0MB/s', '2MB/s'], peak = '14:00' }",
                                  {.start = parse_date("2025-03-01T08:00+05:30")});
  EXPECT_GT(collections_between(run, 5h, 7h), 50 * collections_between(run, 17h, 19h));
  EXPECT_THAT(run.log, testing::StartsWith("[2025-03-01T08:00:00.0"));
  EXPECT_THAT(run.log, HasSubstr("+0530]"));
}

TEST(Rates, NoiseMakesTheIntervalsIrregularAndKeepsTheMean) {
  const Simulated run = with_rate("10d", "'100KB/s'\nnoise='30%'");
  std::vector<Duration> intervals;
  for (std::size_t index = 1; index < run.stops.size(); ++index)
    intervals.push_back(*run.stops[index].running);
  std::ranges::sort(intervals);
  EXPECT_GT(seconds(intervals[intervals.size() * 9 / 10]) / seconds(intervals[intervals.size() / 10]), 1.5);
  EXPECT_NEAR(allocated_mb(run), 84'375, 8'000);
}

TEST(Mixtures, ShareOutTheBytes) {
  const Simulated run = simulate(R"(duration='10s'
      allocation=[{rate='10MB/s', size='64B', lifetime=[{share='80%', fixed='1ms'}, {share='20%', fixed='forever'}]}]
      step=[{at='10s', system_gc=true}])",
                                 21, serial);
  EXPECT_NEAR(ratio(*run.collections.back().live, mebibytes(1)), 20 + 1.1, 0.2);
}

TEST(Times, FollowTheirOwnClocks) {
  const Simulated run = simulate(R"(duration='2h'
      allocation=[{rate='5MB/s', size='64B', lifetime='100ms'}]
      step=[{at='25%', safepoint='cleanup', name='share'}, {at='uptime 1h', safepoint='cleanup', name='uptime'},
            {at='14:30', safepoint='cleanup', name='clock'}, {at=2025-03-01T13:45:00Z, safepoint='cleanup', name='date'}])",
                                 17, serial, {.start = parse_date("2025-03-01T13:00+01:00")});
  ASSERT_EQ(run.cues.size(), 5U);
  EXPECT_EQ(run.cues[1].name, "share");
  EXPECT_GT(*run.cues[1].at.uptime, 30min + 300ms);
  EXPECT_EQ(*run.cues[2].at.uptime, 1h);
  EXPECT_EQ(run.cues[3].at.date(), parse_date("2025-03-01T14:30+01:00"));
  EXPECT_EQ(run.cues[4].at.date(), parse_date("2025-03-01T14:45+01:00"));
}

TEST(Times, StepsRepeat) {
  EXPECT_EQ(
      simulate("duration='10h'\nstep=[{every='1h', system_gc=true}]", 17, serial).count(Cause::system_gc),
      10U);
  EXPECT_EQ(simulate("duration='10h'\nstep=[{at='30m', every='1h', until='3h', system_gc=true}]", 17, serial)
                .count(Cause::system_gc),
            3U);
}

TEST(Times, WhatTheRunNeverReachesGetsAWarning) {
  EXPECT_THAT(simulate("duration='1s'\n\n[[step]]\nat='2s'\nsystem_gc=true", 17, serial).warnings,
              testing::ElementsAre("test.toml:3: this lies at 2s, past the end of the run at 1s"));
}

TEST(Nonsense, EndsQuickly) {
  EXPECT_EQ(simulate("duration='1s'\nstep=[{at='0s', allocate='1TB'}]", 17, serial).exit.ending,
            Ending::heap_space);
  EXPECT_EQ(
      simulate("duration='1s'\nstep=[{at='0s', allocate='8B', count=1000000000}]", 17, serial).exit.ending,
      Ending::heap_space);
  EXPECT_THAT(refusal_of("duration='30d'\nstep=[{every='1ms', system_gc=true}]", 17, serial),
              HasSubstr("steps would run more than"));
}

TEST(ManyStreams, AreAsOne) {
  std::string toml = "duration='20s'\n";
  for (int stream = 0; stream < 1000; ++stream)
    toml += "[[allocation]]\nrate='100KB/s'\nsize='128B'\nlifetime={exponential='50ms'}\n";
  const Simulated many = simulate(toml, 17, serial);
  const Simulated one =
      simulate("duration='20s'\nallocation=[{rate='100000KB/s', size='128B', lifetime={exponential='50ms'}}]",
               17, serial);
  EXPECT_NEAR(static_cast<double>(many.collections.size()), static_cast<double>(one.collections.size()), 2);
  EXPECT_NEAR(ratio(*many.collections[3].live, *one.collections[3].live), 1, 0.03);
}

}  // namespace
}  // namespace gcsmith
