#include "tests/support/harness.h"

namespace gcsmith {
namespace {

TEST(Validate, PassesRealLogsWithNothingUnparsedOrSkipped) {
  for (const std::string& name : real_log_names()) EXPECT_EQ(validate(real_log(name)), "") << name;
}

// One change to a real log, and the finding that it must bring.
struct Damage {
  std::string log, from, to, finding;
};

TEST(Validate, G1sRulesRejectAChangedLog) {
  const auto finding = [](const std::string& log, const std::string& pattern, const std::string& to) {
    return validate(replaced_everywhere(real_log(log), pattern, to));
  };
  EXPECT_THAT(finding("jdk17-g1", R"(Eden regions: (\d+)->0)", "Eden regions: $1->1"),
              HasSubstr("regions: eden after the pause is 1"));
  EXPECT_THAT(finding("jdk17-g1", R"(Survivor regions: \d+)", "Survivor regions: 9"),
              HasSubstr("9 survivor regions before the pause, but the last one left"));
  EXPECT_THAT(finding("jdk17-g1", R"(Old regions: (\d+)->\d+)", "Old regions: $1->0"),
              HasSubstr("after the pause, but its regions hold"));
  EXPECT_THAT(finding("jdk17-g1", R"(Old regions: (\d+)->\d+)", "Old regions: $1->99"),
              HasSubstr("in a heap of 65536K"));
  EXPECT_THAT(finding("jdk17-g1", R"(.*Pause Cleanup.*\n)", ""),
              HasSubstr("marking-order: this prepare_mixed pause does not follow"));
  EXPECT_THAT(finding("jdk8-g1", R"( \(initial-mark\))", ""),
              HasSubstr("marking-order: this remark pause does not follow"));
  EXPECT_THAT(finding("jdk8-g1", R"(Sum: (\d+\.\d)\])", "Sum: 1$1]"),
              HasSubstr("workers: 2 workers with an average of"));
  EXPECT_THAT(finding("jdk21-g1-debug", R"(Diff: 0\.)", "Diff: 1."), HasSubstr("is not the difference of"));
}

TEST(Validate, EachRuleRejectsAChangedLog) {
  const std::string legacy = "jdk8-serial-heap";
  const std::string unified = "jdk17-serial-heap";
  const std::vector<Damage> damages{
      {legacy, "Desired survivor size", "Desired survivor space",
       "log:15: unknown: wording: gcsmith does not know"},
      {legacy, "- age   1:", "- age 1:", "log:16: damage: blanks: the log has \"- age 1:"},
      {legacy, "4416K->1908K", "4416K->01908K", "round-trip"},
      {legacy, "0.072: [DefNew", "0.071: [DefNew",
       "log:14: damage: time-order: time goes back from 0.072s to 0.071s"},
      {legacy, "4416K->1908K(15872K)", "4416K->15873K(15872K)", "capacity: heap uses 15873K of 15872K after"},
      {legacy, "4416K->1908K(", "4416K->500K(",
       "sum: heap use after the collection is 500K, but its parts make 512K"},
      {legacy, "524288 total", "524280 total",
       "age-total: the total is 524280, but the ages add up to 524288"},
      {legacy, "4416K->512K", "4416K->510K", "age-total: the ages add up to 512K, but young holds 510K"},
      {legacy, "new threshold 1 ", "new threshold 2 ", "threshold: the threshold is 2, but the ages give 1"},
      {legacy, "(max 15)", "(max 0)", "threshold: the threshold 1 is above the maximum 0"},
      {legacy, "0.0019117 secs", "0.0029117 secs",
       "duration: the parts take 2.9117ms of a pause of 1.9718ms"},
      {legacy, "0.0019718 secs", "0.0119718 secs", "duration: pauses take 11.9718ms of a stop of"},
      {legacy, "0.0019718 secs", "0.0919718 secs",
       "duration: the pause takes 91.9718ms, but its real time is 0ms"},
      {legacy, "0.0036763 secs", "0.0046763 secs",
       "duration: the inner collection takes 4.6763ms inside a pause of 5.5671ms"},
      {legacy, "100% used", " 98% used", "heap-printout: the space is 98% used, but 100.0% by the addresses"},
      {legacy, "used 4416K", "used 4410K",
       "heap-printout: the generation's use is 4410K, but 4416K by the addresses"},
      {legacy, "committed 4864K", "committed 864K", "capacity: 2762K is used of 864K committed"},
      {"jdk8-serial-printgc", "21606K->", "1606K->", "continuity: the heap starts at 1606K, below the"},
      {"jdk8-parallel-heap", "4096K->1896K", "9096K->1896K", "promotion: old shrinks from 5000K to 1400K"},
      {unified, "[gc,cpu      ]", "[gc,heap     ]", "tags: this message has [gc,cpu], not \"gc,heap\""},
      {unified, "[gc,cpu      ]", "[gc,cpu]", "column-width: the tags column narrows from 12 to 6"},
      {unified, "->1494K(10944K)", "->3494K(10944K)",
       "sum: heap use after the collection is 1024K, but its parts make 4005K"},
      {unified, "Eden: 4416K(4416K)->0K", "Eden: 4400K(4416K)->0K",
       "sum: young use before the collection is 4416K, but its parts make 4400K"},
      {unified, "Total: 2160914", "Total: 2160915",
       "sum: the safepoint's total is 2.160915ms, but its parts make 2.160914ms"},
      {unified, "GC(0) Pause Young (Allocation Failure) 4M", "GC(9) Pause Young (Allocation Failure) 4M",
       "unfinished: this young pause starts and never ends"},
      {unified, "Heap Min Capacity: 16M", "Heap Min Capacity: 17M",
       "capacity: the heap's bounds are out of order"},
      {"jdk17-epsilon", "(5.09%) used", "(6.09%) used", "sum: 15646K of 307200K is 5.09%, not 6.09%"},
  };
  for (const Damage& damage : damages) {
    EXPECT_THAT(validate(replaced(real_log(damage.log), damage.from, damage.to)), HasSubstr(damage.finding))
        << damage.to;
  }
}

TEST(Validate, MissesAWholeCollection) {
  EXPECT_THAT(validate(replaced_everywhere(real_log("jdk17-serial-heap"), ".*GC\\(2\\).*\n", "")),
              HasSubstr("gc-id: GC(3) follows GC(1)"));
}

TEST(Validate, AcceptsOneRunAfterAnother) {
  EXPECT_EQ(validate(real_log("jdk17-serial-heap") + real_log("jdk8-parallel-heap") +
                     real_log("jdk21-parallel-heap")),
            "log:590: note: restart: another run begins\nlog:1255: note: restart: another run begins\n");
}

class Truth : public testing::Test {
 protected:
  Simulated run_ = simulate(project_file("tests/fixtures/mini.toml"), 17, "-Xms16m -Xmx32m -XX:+UseSerialGC");
};

TEST_F(Truth, AllowsForThePrintedDigitsAndNothingMore) {
  const Collection& first = run_.collections.at(0);
  const std::int64_t kilobytes = *first.pools[Pool::old].after.used / kibibytes(1);
  const std::string changed = replaced(run_.log, fmt::format("->{}K(10944K)", kilobytes),
                                       fmt::format("->{}K(10944K)", kilobytes + 1));
  EXPECT_EQ(validate(run_.log, run_.truth), "");
  EXPECT_EQ(validate(changed), "");
  EXPECT_THAT(
      validate(changed, run_.truth),
      testing::ContainsRegex(fmt::format(
          "^log:15: impossible: truth: pools.old.after.used: the log has {}K, but truth:[0-9]+ has [0-9]+",
          kilobytes + 1)));
}

TEST_F(Truth, MissesWhatTheLogLacks) {
  EXPECT_THAT(validate(run_.log.substr(0, run_.log.find('\n', run_.log.find("Safepoint")) + 1), run_.truth),
              HasSubstr("the log has no more collections"));
  EXPECT_THAT(validate(replaced_everywhere(run_.log, ".*GC\\(3\\) User.*\n", ""), run_.truth),
              HasSubstr("lines of GC output, but truth has"));
  EXPECT_THAT(validate("", run_.truth), HasSubstr("the log has no more collections"));
}

TEST_F(Truth, OfAnotherSeedDoesNotMatch) {
  const Simulated other =
      simulate(project_file("tests/fixtures/mini.toml"), 17, "-Xms16m -Xmx32m -XX:+UseSerialGC", {.seed = 2});
  EXPECT_THAT(validate(run_.log, other.truth), HasSubstr("truth: duration_ns: the log has"));
}

TEST_F(Truth, ThatIsCutShortIsBadInput) {
  EXPECT_THROW(validate(run_.log, run_.truth.substr(0, run_.truth.rfind("{\"event\""))), InputError);
}

}  // namespace
}  // namespace gcsmith
