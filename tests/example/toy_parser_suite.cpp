#include <app/gcsmith.h>
#include <gtest/gtest.h>

#include <sstream>

namespace {

// The parser under test.
int count_pauses(const std::string& log) {
  std::istringstream lines(log);
  int count = 0;
  for (std::string line; std::getline(lines, line);)
    count += line.find(" Pause ") != std::string::npos && line.ends_with("ms") ? 1 : 0;
  return count;
}

TEST(ToyParser, CountsThePausesOfG1) {
  std::string log;
  const gcsmith::Summary truth =
      gcsmith::simulate({.scenario = "web-service", .jdk = 17, .flags = "-Xlog:gc", .duration = "10m"},
                        [&](std::string_view text) { log += text; });
  EXPECT_GT(truth.pause_count, 10);
  EXPECT_EQ(count_pauses(log), truth.pause_count);
}

TEST(ToyParser, IsKnownToMissPausesOnWindows) {
  std::string log;
  const gcsmith::Summary truth =
      gcsmith::simulate({.scenario = "web-service", .duration = "1m", .hazards = {"crlf"}},
                        [&](std::string_view text) { log += text; });
  gcsmith::Summary second_opinion;
  EXPECT_EQ(gcsmith::read(log, second_opinion), 0);
  EXPECT_EQ(second_opinion.pause_count, truth.pause_count);
  EXPECT_LT(count_pauses(log), truth.pause_count);
}

}  // namespace
