#include <map>

#include "models/openj9/nursery_policy.h"
#include "scenarios/builtin.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view steady = R"(duration='20s'
allocation=[{rate='100MB/s', size='256B', lifetime={exponential='10ms'}}, {rate='6MB/s', size='1KB', lifetime={uniform=['1s', '5s']}}])";
constexpr std::string_view leak = R"(duration='15s'
allocation=[{rate='100MB/s', size='256B', lifetime={exponential='5ms'}}, {rate='18MB/s', size='128B', lifetime='forever'}])";
// Load that ebbs to nothing, with large objects, classes and explicit collections.
constexpr std::string_view varied = R"(duration='8m'
allocation=[{rate='90MB/s', size='200B', lifetime={exponential='10ms'}, until='20s'}, {rate='1MB/s', size='200B', lifetime='1ms', until='2m'},
            {rate='15MB/s', size='600B', lifetime={uniform=['100ms', '3s']}, until='12s'},
            {rate='30MB/s', size={uniform=['2MB', '12MB']}, lifetime='400ms', until='15s'}]
classes=[{rate='2MB/s', size='64KB', lifetime='2s', until='10s'}]
step=[{at='15s', every='5s', until='100s', system_gc=true}])";

Simulated run_on(std::string_view scenario, const std::string& flags, VmKind vm = VmKind::openj9) {
  return simulate(scenario, 21, flags, {.vm = vm});
}

std::string refusal_on_openj9(const std::string& flags) {
  return refusal_of("duration='0s'\njvm={vm='openj9'}", 21, flags);
}

TEST(OpenJ9, TheBuiltInScenarioTiltsAdaptsOverflowsAndMarks) {
  const auto builtin = std::ranges::find(builtin_scenarios(), "gencon", &BuiltinScenario::name);
  const Simulated run = run_on(builtin->text, "");
  const auto scavenges = run.of_kind(CollectionKind::young);
  for (std::size_t index = 0; index < 5; ++index) EXPECT_EQ(*scavenges.at(index).tilt, 50);
  for (const char* text :
       {"tiltratio=\"89\"", "tenureage=\"1\"", "tenureage=\"14\"", "<copy-failed type=\"nursery\"",
        "type=\"expand\" space=\"nursery\"", "<concurrent-global-final"})
    EXPECT_THAT(run.log, HasSubstr(text));
  EXPECT_EQ(validate(run.log, run.truth), "");
}

TEST(OpenJ9, TheSurvivorSpaceShrinksByATenthAtMostAndGrowsAtOnce) {
  const openj9::Options options{.nursery = {mebibytes(100), mebibytes(100)}, .threads = 4};
  openj9::NurseryPolicy policy(options);
  const auto scavenge = [&](Bytes flipped, Bytes failed) {
    policy.tilt_for(flipped, failed);
    policy.resize(policy.size(), flipped);
    return policy.tilt();
  };
  for (int count = 0; count < 30; ++count) {
    const std::int64_t before = policy.tilt();
    EXPECT_LE(scavenge(mebibytes(1), {}), before + 10);
  }
  EXPECT_EQ(policy.tilt(), 90);
  EXPECT_EQ(scavenge(mebibytes(10), mebibytes(20)), 50);
}

TEST(OpenJ9, OnlyGenconScavengesAndOptthruputNeverMarksConcurrently) {
  const Simulated throughput = run_on(steady, "-Xmx128m -Xgcpolicy:optthruput");
  const Simulated pauses = run_on(steady, "-Xmx128m -Xgcpolicy:optavgpause");
  for (const Simulated* run : {&throughput, &pauses}) {
    EXPECT_THAT(run->of_kind(CollectionKind::young), IsEmpty());
    EXPECT_THAT(run->log, Not(HasSubstr("nursery")));
  }
  EXPECT_THAT(throughput.works, IsEmpty());
  EXPECT_GT(pauses.works.size(), 10U);
}

TEST(OpenJ9, ALeakPercolatesCompactsAndEndsInAnError) {
  const Simulated run = run_on(leak, "-Xmx128m");
  EXPECT_EQ(run.exit.ending, Ending::heap_space);
  for (const char* text : {"<percolate-collect", "<compact-info", "<allocation-unsatisfied"})
    EXPECT_THAT(run.log, HasSubstr(text));
  EXPECT_EQ(validate(run.log, run.truth), "");
}

TEST(OpenJ9, TheOlderReleaseHasItsOwnElements) {
  const std::string log = run_on(steady, "-Xmx128m", VmKind::openj9_2019).log;
  EXPECT_THAT(log, HasSubstr("<concurrent-collection-start"));
  EXPECT_THAT(log, Not(HasSubstr("stalltimems")));
}

TEST(OpenJ9, ArgumentsStayText) {
  const Simulated run = run_on(steady, "'-Dname=\"/><x>&'");
  EXPECT_THAT(run.log, HasSubstr("-Dname=&quot;/&gt;&lt;x&gt;&amp;"));
  EXPECT_EQ(validate(run.log), "");
}

TEST(OpenJ9, RefusesWhatItWouldNotStartWithAndWhatIsNotModelled) {
  EXPECT_THAT(refusal_on_openj9("-Xgcpolicy:balanced"),
              HasSubstr("the balanced policy of OpenJ9 is not modelled"));
  EXPECT_THAT(refusal_on_openj9("-Xms2g -Xmx1g"),
              HasSubstr("OpenJ9 would not start: JVMJ9GC019E -Xms too large for -Xmx"));
  EXPECT_THAT(refusal_on_openj9("-Xfoo"), HasSubstr("unrecognised: -Xfoo"));
  EXPECT_THAT(run_on(nothing_happens, "-XX:+UseG1GC").warnings,
              testing::ElementsAre(HasSubstr("-XX:+UseG1GC")));
}

TEST(OpenJ9, EachOptionChangesARun) {
  const auto stanzas = [](std::string_view scenario, const std::string& flags) -> std::string {
    try {
      const std::string log = run_on(scenario, flags).log;
      return log.substr(0, log.find("<vmargs")) + log.substr(log.find("</vmargs"));
    } catch (const InputError&) {
      return {};
    }
  };
  const auto changes_a_run = [&](std::string_view name) {
    const std::string stem(name.substr(0, name.find('*')));
    for (const std::string base :
         {"-Xmx128m ",
          "-Xmx128m -XX:+IdleTuningGcOnIdle -Xnoloa -Xnoclassgc -Xnocompressedrefs -Xcompactexplicitgc ",
          "-Xmx128m -Xdisableexplicitgc -Xdisableexcessivegc -Xgc:concurrentScavenge ", ""}) {
      for (const std::string_view scenario : {varied, leak}) {
        const std::string before = stanzas(scenario, base);
        for (const char* value : {"", "2", "24m", "0.02", "0.5", "0", "optthruput"}) {
          const std::string after = stanzas(scenario, base + stem + value);
          if (!after.empty() && after != before) return true;
          if (stem == name) break;
        }
      }
    }
    return false;
  };
  for (const std::string_view name : openj9::option_names()) {
    // These say where the log goes, undo another option, or need a container; other tests have them.
    constexpr auto elsewhere = words("-Xverbosegclog*", "-Xloggc*", "-Xlog:*", "-Xlog", "-XX:+UseNoGC",
                                     "-Xtune:footprint", "-Xtune:quickstart", "-XX:-ExitOnOutOfMemoryError",
                                     "-XX:+UseContainerSupport", "-XX:-UseContainerSupport");
    EXPECT_TRUE(std::ranges::count(elsewhere, name) > 0 || changes_a_run(name)) << name;
  }
}

}  // namespace
}  // namespace gcsmith
