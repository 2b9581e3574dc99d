#include "tests/support/harness.h"

namespace gcsmith {
namespace {

const Simulated& run() {
  static const Simulated once = simulate(R"(duration='4s'
jvm={vm='openj9', flags='-Xmx64m'}
allocation=[{rate='50MB/s', size='256B', lifetime={exponential='10ms'}}, {rate='6MB/s', size='1KB', lifetime='1s'}])",
                                         21, "");
  return once;
}

TEST(OpenJ9Reader, APauseIsAnExclusiveAccessThatCollects) {
  const Recording read = read_log(run().log);
  EXPECT_EQ(read.collections.size(), run().collections.size());
  EXPECT_NEAR(seconds(read.paused()), seconds(run().paused()),
              1e-6 * static_cast<double>(read.collections.size()));
  EXPECT_TRUE(std::ranges::any_of(read.stops, [](const Stop& stop) { return stop.collections.empty(); }));
}

TEST(OpenJ9Reader, ReadsALogWithNoEndAndOneWithNoHead) {
  const std::string& log = run().log;
  EXPECT_EQ(validate(replaced(log, "</verbosegc>\n", "")), "");
  EXPECT_EQ(read_log(log.substr(log.find("<exclusive-start id=\"14\""))).collections.size(),
            run().collections.size() - 1);
}

TEST(OpenJ9Reader, FindsFiguresThatDisagree) {
  const std::string& log = run().log;
  EXPECT_THAT(validate(replaced(log, "tiltratio=\"50\"", "tiltratio=\"51\"")), HasSubstr("tilt:"));
  EXPECT_THAT(validate(replaced(log, "contextid=\"4\"", "contextid=\"3\"")), HasSubstr("context:"));
  EXPECT_THAT(validate(replaced(log, "<af-end id=\"12\"", "<af-end id=\"11\"")), HasSubstr("gc-id:"));
  EXPECT_THAT(validate(replaced(log, "\"loa\" free=\"3", "\"loa\" free=\"2")), HasSubstr("sum:"));
}

TEST(OpenJ9Reader, ABadLineCostsThatLineAlone) {
  const std::string log = replaced(run().log, "<remembered-set count=\"", "<remembered-set count=\n");
  EXPECT_THAT(validate(log), HasSubstr("<remembered-set count="));
  EXPECT_EQ(read_log(log).paused(), read_log(run().log).paused());
}

TEST(OpenJ9Reader, AnyDepthOfNestingIsRead) {
  std::string log = "<verbosegc>\n";
  for (int depth = 0; depth < 100'000; ++depth) log += "<event>\n";
  EXPECT_EQ(validate(log), "");
}

}  // namespace
}  // namespace gcsmith
