#include "models/serial/serial_policy.h"
#include "scenarios/builtin.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

// Eden has 8 MB, each survivor space 1 MB, and old 10 MB.
constexpr std::string_view small_heap = "-Xms20m -Xmx20m -Xmn10m -XX:+UseSerialGC ";
constexpr std::string_view garbage =
    "duration='20s'\nallocation=[{rate='8MB/s', size='64B', lifetime='1ms'}]\n";

Simulated keeping(std::string_view steps, std::string_view flags = "", int jdk = 8) {
  return simulate(fmt::format("{}step=[{}]", garbage, steps), jdk, fmt::format("{}{}", small_heap, flags));
}

std::int64_t kb(Size size) { return *size / kibibytes(1); }

TEST(Serial, TheTextbookScenarioGivesTheTextbookLog) {
  const Simulated run = simulate(find_builtin_scenario("textbook").value_or(BuiltinScenario{}).text, 8, "");
  ASSERT_EQ(run.collections.size(), 1U);
  EXPECT_THAT(run.log,
              testing::ContainsRegex(R"(: 681[56]K->2[67].K\(9216K\), .* 681[56]K->64..K\(19456K\))"));
  EXPECT_THAT(run.log, HasSubstr(" tenured generation   total 10240K, used 6144K"));
}

TEST(Promotion, ComesAtTheMaximumAge) {
  for (const std::size_t age : {3U, 15U}) {
    const Simulated run =
        keeping("{at='0s', allocate='100KB'}", fmt::format("-XX:MaxTenuringThreshold={}", age));
    EXPECT_EQ(kb(run.collections.at(age - 1).pools[Pool::old].after.used), 0);
    EXPECT_GT(kb(run.collections.at(age).promoted), 100);
  }
}

TEST(Promotion, ComesEarlyOnceSurvivorsFillHalfTheirSpace) {
  const Simulated run = keeping("{at='0s', allocate='100KB'}, {at='1500ms', allocate='200KB'}");
  EXPECT_EQ(*run.collections[0].tenuring.threshold, 15);
  EXPECT_EQ(*run.collections[1].tenuring.threshold, 2);
  EXPECT_EQ(*run.collections[2].promoted, *run.collections[1].tenuring.ages[1]);
}

TEST(Promotion, TakesWhatTheSurvivorSpaceCannotHold) {
  const Collection first = keeping("{at='0s', allocate='1KB', count=3000}").collections.at(0);
  EXPECT_GE(kb(first.pools[Pool::survivor].after.used), 1023);
  EXPECT_EQ(*first.promoted, *first.live - *first.copied);
  EXPECT_GT(kb(first.promoted), 2000);
}

TEST(Promotion, IsSkippedByObjectsAboveThePretenureSize) {
  const Simulated run = keeping("{at='0s', allocate='4MB'}", "-XX:PretenureSizeThreshold=3m");
  EXPECT_EQ(kb(run.collections.at(0).pools[Pool::old].before.used), 4096);
}

TEST(Promotion, IsSkippedByObjectsLargerThanEden) {
  EXPECT_EQ(kb(keeping("{at='0s', allocate='9MB'}").collections.at(0).pools[Pool::old].before.used), 9216);
}

constexpr std::string_view two_large_tables =
    "{at='0s', allocate='2MB', count=3, name='a'}, {at='500ms', free='a'}, {at='600ms', allocate='1MB', "
    "count=2}";

TEST(Promotion, WithoutItsGuaranteeGivesWayToAFullCollectionAsEachJdkShowsIt) {
  // 6 MB are promoted, and then old has less than that free.
  const Simulated nested = keeping(two_large_tables, "", 11);
  EXPECT_TRUE(nested.collections.at(1).declined);
  EXPECT_TRUE(nested.collections.at(2).nested);
  const Simulated continued = keeping(two_large_tables, "", 17);
  EXPECT_TRUE(continued.collections.at(1).declined);
  EXPECT_FALSE(continued.collections.at(2).nested);
  EXPECT_EQ(keeping(two_large_tables, "", 25).collections.at(1).kind, CollectionKind::full);
}

TEST(Promotion, CanFailDespiteItsGuarantee) {
  const Simulated run = keeping(
      "{at='0s', allocate='9MB', name='a'}, {at='3s', free='a'}, {at='3s', allocate='1KB', count=5000}");
  const auto failed = std::ranges::find_if(run.collections, &Collection::promotion_failed);
  ASSERT_NE(failed, run.collections.end());
  EXPECT_EQ(failed[1].kind, CollectionKind::full);
  EXPECT_THAT(run.log, HasSubstr("[DefNew (promotion failed) : "));
  EXPECT_EQ(run.exit.ending, Ending::normal);
}

TEST(Serial, RunsOutOfMemoryOnlyWhenTheHeapIsFull) {
  const Simulated run =
      simulate("duration='60s'\nallocation=[{rate='1MB/s', size='64B', lifetime='forever'}]", 8, small_heap);
  EXPECT_EQ(run.exit.ending, Ending::heap_space);
  EXPECT_GE(kb(run.collections.back().live), 19455);
}

TEST(Serial, GivesMemoryBackInSteps) {
  const OldSizing rules{0.4, 0.7, mebibytes(10), gibibytes(1), kibibytes(192)};
  ShrinkDamper damper;
  Bytes capacity = resized_old(rules, mebibytes(120), mebibytes(128), {}, damper);
  EXPECT_EQ(capacity, mebibytes(200));
  std::vector<std::int64_t> megabytes;
  for (int collection = 0; collection < 4; ++collection) {
    capacity = resized_old(rules, mebibytes(30), capacity, {}, damper);
    megabytes.push_back(capacity / mebibytes(1));
  }
  EXPECT_THAT(megabytes, testing::ElementsAre(200, 190, 154, 100));
}

}  // namespace
}  // namespace gcsmith
