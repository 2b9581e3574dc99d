#include "models/openj9/options.h"
#include "sim/flags/launcher.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using testing::ElementsAre;

constexpr std::string_view on_openj9 = "duration='0s'\njvm={vm='openj9'}";

openj9::Options options_of(std::string_view flags, Bytes memory = gibibytes(16), bool in_container = false) {
  return openj9::parse_options(split_arguments(flags), {.memory = memory}, in_container);
}

Bytes largest_heap(const openj9::Options& options) { return options.nursery.most + options.tenure.most; }

TEST(OpenJ9Options, AContainerGetsMoreOfItsMemoryAndCollectsWhenIdle) {
  EXPECT_EQ(largest_heap(options_of("", gibibytes(4))), gibibytes(1));
  EXPECT_EQ(largest_heap(options_of("", gibibytes(4), true)), gibibytes(3));
  EXPECT_EQ(largest_heap(options_of("", mebibytes(1536), true)), gibibytes(1));
  EXPECT_EQ(largest_heap(options_of("", mebibytes(512), true)), mebibytes(256));
  EXPECT_TRUE(options_of("", gibibytes(4), true).idle_time);
  EXPECT_FALSE(options_of("-XX:-IdleTuningGcOnIdle", gibibytes(4), true).idle_time);
  EXPECT_TRUE(options_of("-Xtune:virtualized").idle_time);
  EXPECT_THAT(simulate(on_openj9, 21, "", {.in_container = true}).log,
              HasSubstr(R"(name="container memory limit set" value="true")"));
}

TEST(OpenJ9Options, TuningForThroughputStartsWithTheWholeHeap) {
  EXPECT_EQ(simulate(on_openj9, 21, "-Xtune:throughput -Xmx1g").setup.initial_heap, gibibytes(1));
  EXPECT_EQ(simulate(on_openj9, 21, "-Xtune:throughput -Xms64m -Xmx1g").setup.initial_heap, mebibytes(64));
}

TEST(OpenJ9Options, ALaterOptionUndoesAnEarlierOne) {
  EXPECT_FALSE(options_of("-Xtune:virtualized -Xtune:footprint").idle_time);
  EXPECT_FALSE(options_of("-Xtune:virtualized -Xtune:quickstart").idle_time);
  EXPECT_FALSE(options_of("-XX:+ExitOnOutOfMemoryError -XX:-ExitOnOutOfMemoryError").exits_on_error);
  EXPECT_FALSE(options_of("-XX:-UseContainerSupport", gibibytes(4), true).sees_memory_limit);
  EXPECT_TRUE(
      options_of("-XX:-UseContainerSupport -XX:+UseContainerSupport", gibibytes(4), true).sees_memory_limit);
}

TEST(OpenJ9Options, XlogNamesTheFile) {
  EXPECT_EQ(options_of("-Xlog:gc:file=gc.xml").log_path, "gc.xml");
  EXPECT_THAT(options_of("-Xlog:gc:gc.xml").notices, IsEmpty());
  const openj9::Options decorated = options_of("-Xlog:gc*:gc-%t.xml:time");
  EXPECT_EQ(decorated.log_path, "gc-%Y-%m-%d_%H-%M-%S.xml");
  EXPECT_THAT(decorated.notices, ElementsAre(HasSubstr("unrecognised: -Xlog:gc*:gc-%t.xml:time")));
  EXPECT_FALSE(options_of("-Xlog:safepoint:gc.xml").log_path);
  EXPECT_THAT(refusal_of(on_openj9, 21, "-Xlog:gc:pipe=x"), HasSubstr("Malformed option"));
}

TEST(OpenJ9Options, EachIsAppliedUnrelatedNamedOrRefused) {
  EXPECT_THAT(options_of("-Xcomp -Xmixed -Xmxcl9 -server -Da=b -XX:MaxDirectMemorySize=1m").ignored,
              IsEmpty());
  EXPECT_THAT(options_of("-XX:+UseG1GC -XX:+AdaptiveGCThreading -Xmoi1m").ignored,
              ElementsAre("-XX:+UseG1GC", "-XX:+AdaptiveGCThreading", "-Xmoi1m"));
  EXPECT_EQ(options_of("-XX:ConcGCThreads=3").mark_helpers, 3);
  EXPECT_THAT(refusal_of(on_openj9, 21, "-XX:+UseNoGC"),
              HasSubstr("the nogc policy of OpenJ9 is not modelled"));
  EXPECT_EQ(refusal_of(on_openj9, 21, "-XX:+UseNoGC -Xgcpolicy:gencon"), "accepted");
  EXPECT_THAT(refusal_of(on_openj9, 21, "-gencon"), HasSubstr("unrecognised: -gencon"));
}

TEST(OpenJ9Options, OnlyGenconListsItsMarkingThreadsAndEveryPolicyItsCacheLists) {
  EXPECT_THAT(simulate(on_openj9, 21, "").log, HasSubstr("gcthreads Concurrent Mark"));
  EXPECT_THAT(simulate(on_openj9, 21, "-Xgcpolicy:optavgpause").log,
              testing::AllOf(HasSubstr("cacheListSplit"), Not(HasSubstr("gcthreads Concurrent Mark"))));
}

}  // namespace
}  // namespace gcsmith
