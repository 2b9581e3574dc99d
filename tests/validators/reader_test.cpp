#include "sim/summary.h"
#include "tests/support/harness.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

std::string summary_of(std::string_view log) {
  Summary summary;
  LogReader reader(summary);
  reader.read("log", log);
  reader.finish();
  return fmt::format("{} pauses, {} full, {} us, {} unparsed, {} skipped", summary.pause_count,
                     summary.full_count, summary.pause_total / 1us, reader.counts().unparsed,
                     reader.counts().skipped);
}

TEST(Reader, FindsCpuTimesThatAnotherThreadCutOff) {
  const Recording log = read_log(
      "0.374: [CMS-concurrent-preclean: 0.001/0.001 secs]0.374: Setting _needs_gc. Thread \"VM Thread\" 1 "
      "locked.\n [Times: user=0.04 sys=0.00, real=0.03 secs] \n");
  EXPECT_EQ(*log.works.at(0).cpu.user, 40ms);
}

TEST(Reader, CountsANestedPauseOnce) {
  const std::string ends =
      "GC(7) Pause Full (Allocation Failure) 12M->9M(16M) 4.006ms\nGC(6) Pause Young (Allocation Failure) "
      "14M->9M(23M) 5.581ms\n";
  EXPECT_EQ(summary_of(ends), "1 pauses, 1 full, 5581 us, 0 unparsed, 0 skipped");
  EXPECT_EQ(
      summary_of("GC(6) Pause Young (Allocation Failure)\nGC(7) Pause Full (Allocation Failure)\n" + ends),
      summary_of(ends));
  EXPECT_EQ(summary_of("[GC (Allocation Failure) [DefNew: 9K->9K(9K), 0.0000167 secs][Tenured: "
                       "20K->14K(21K), 0.0091031 secs] 29K->14K(30K), "
                       "[Metaspace: 2764K->2764K(1056768K)], 0.0091849 secs] [Times: user=0.00 sys=0.00, "
                       "real=0.01 secs] \n"),
            "1 pauses, 1 full, 9184 us, 0 unparsed, 0 skipped");
}

TEST(Reader, GivesTheSameResultHoweverTheLogWasSaved) {
  for (const std::string name : {"jdk8-serial-heap", "jdk21-parallel-heap"}) {
    const std::string log = real_log(name);
    const std::vector<std::string> variants{
        "\xEF\xBB\xBF" + replaced_everywhere(log, "\n", "\r\n"), replaced_everywhere(log, " ?\n", "\n\n"),
        replaced_everywhere(log, "\n", "  \n"), log.substr(0, log.size() - 1),
        replaced_everywhere(log, R"(([ =\[]\d+)\.(\d{2,7}[^.\d-]))", "$1,$2")};
    for (const std::string& variant : variants) {
      EXPECT_EQ(summary_of(variant), summary_of(log)) << variant.substr(0, 300);
      EXPECT_EQ(validate(variant), "");
    }
    EXPECT_EQ(summary_of("Picked up JAVA_TOOL_OPTIONS\n(app) started\n" + log),
              replaced(summary_of(log), "0 skipped", "2 skipped"));
  }
}

TEST(Reader, ReadsAcrossBlocks) {
  const std::string log = real_log("jdk17-parallel-heap");
  Summary summary;
  LogReader reader(summary);
  std::string_view rest = log;
  reader.read("log", [&](std::span<char> buffer) {
    const std::size_t count = rest.copy(buffer.data(), 7);
    rest.remove_prefix(count);
    return count;
  });
  reader.finish();
  EXPECT_EQ(summary.pause_count, 24);
  EXPECT_EQ(reader.counts().unparsed + reader.counts().skipped, 0);
}

TEST(Reader, DoesNotTakeACutNumberForASize) {
  EXPECT_EQ(summary_of("[1.000s][info][gc] GC(0) Pause Full (System.gc()) 1019M->10"),
            "0 pauses, 0 full, 0 us, 1 unparsed, 0 skipped");
}

TEST(Reader, KeepsAPauseWhoseCauseItDoesNotKnow) {
  EXPECT_EQ(read_log("GC(0) Pause Full (Something (New)) 9M->1M(9M) 1.000ms\n").collections.at(0).cause,
            Cause::other);
}

TEST(Reader, RefusesByNameWhatItCannotRead) {
  EXPECT_THAT([] { read_log("<af type=\"tenured\">\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("log:1: this is a log of IBM's JVM before R26")));
  EXPECT_THAT([] { read_log(std::string(17 << 20, 'x')); },
              testing::ThrowsMessage<InputError>(HasSubstr("longer than 16MB")));
}

}  // namespace
}  // namespace gcsmith
