// What breaks log parsers, and the reading that each kind must get.

#include "sim/overview.h"
#include "tests/support/harness.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

struct Reading {
  explicit Reading(std::string_view log) {
    reader.read("log", log);
    reader.finish();
  }
  [[nodiscard]] std::string figures() const {
    return fmt::format("{} in {} us, {} unparsed, {} skipped", overview.pauses.pause_count,
                       overview.pauses.pause_total / 1us, reader.counts().unparsed, reader.counts().skipped);
  }

  Overview overview;
  LogReader reader{overview};
};

struct Case {
  std::string name, log, figures;
  std::string finding;  // empty if `validate` has nothing to say
};

std::ostream& operator<<(std::ostream& out, const Case& given) { return out << given.name; }

std::string utf16(std::string_view text) {
  std::string wide = "\xFF\xFE";
  for (const char each : text) wide += {each, '\0'};
  return wide;
}

const std::string young =
    "[3.100s][info][gc] GC(2) Pause Young (Normal) (G1 Evacuation Pause) 40M->8M(128M) 2.500ms";
const std::string next_young =
    "[4.100s][info][gc] GC(3) Pause Young (Normal) (G1 Evacuation Pause) 44M->9M(128M) 1.500ms";
const std::string scavenge = "7.250: [GC (Allocation Failure)  16384K->1024K(62976K), 0.0025000 secs]";
const std::string one = "1 in 2500 us, 0 unparsed, 0 skipped";
const std::string two = "2 in 4000 us, 0 unparsed, 0 skipped";

std::vector<Case> unusual_wordings() {
  return {
      {"newer_suffix", replaced(young, "Pause)", "Pause) (Something: New (really))") + '\n', one,
       "unknown: novelty"},
      {"newer_legacy_phase", replaced(scavenge, " 16384K", "[New Phase, 0.0001000 secs] 16384K") + '\n', one,
       "unknown: novelty"},
      {"flag_splice",
       "7.250: [GC (Allocation Failure) 7.250: [ParNew\nDesired survivor size 524288 bytes, new threshold 1 "
       "(max 6)\n"
       "- age   1:     614400 bytes,     614400 total\n: 8192K->600K(9216K), 0.0024000 secs] "
       "8192K->600K(19456K), 0.0025000 secs]\n",
       one, ""},
      {"decorators",
       replaced(young, "[3.100s][info][gc]", "[2026-02-03T04:05:06.007+0000][3100ms][db2][77][81]") + '\n',
       one, ""},
      {"concurrent_cycle",
       "[1.000s][info][gc,phases] GC(3) y: Pause Mark Start 2.500ms\n"
       "[1.090s][info][gc       ] GC(3) Minor Collection (Allocation Rate) 512M(50%)->128M(12%) 0.090s\n",
       one, ""},
      {"failed_scavenge",
       "9.000: [GC (Allocation Failure) --[PSYoungGen: 4096K->4096K(4608K)] 12000K->13000K(15872K), "
       "0.0025000 secs]\n",
       one, ""},
      {"torn_line",
       "7.250: [GC pause (G1 Evacuation Pause) (young)7.251: [GC concurrent-root-region-scan-end, 0.0011000 "
       "secs]\n"
       "7.251: [GC concurrent-mark-start]\n, 0.0025000 secs]\n",
       one, ""},
      {"doubled_stamp",
       scavenge +
           "\n7.2537.253: : [GC concurrent-root-region-scan-start]\nTotal time for which application threads "
           "were stopped: 0.0026000 seconds\n",
       one, ""},
      {"decimal_comma",
       "[0.004s][info][gc] Using G1\n" + replaced(replaced(young, "3.1", "3,1"), "2.5", "2,5") + '\n', one,
       ""},
      {"date_alone", replaced(scavenge, "7.250", "2026-02-03T04:05:06.007-0330") + '\n', one, ""},
      {"banner_alone",
       "Memory: 4k page, physical 4194304k(1048576k free)\n\nCommandLine flags: -XX:+PrintGC \n",
       "0 in 0 us, 0 unparsed, 0 skipped", ""},
      {"apparent_overlap",
       scavenge + "\n7.251: [Full GC (Ergonomics)  1024K->900K(62976K), 0.0015000 secs]\n", two, ""},
      {"big_numbers",
       "2600000.100: [Full GC (Ergonomics)  2400000000K->2200000000K(3000000000K), 0.0025000 secs]\n", one,
       ""},
      {"negative_time",
       "[3.100s][info][gc,phases] GC(2)   Other: -0.0ms\n" + replaced(young, "[gc]", "[gc       ]") + '\n',
       one, ""},
      {"older_g1",
       "7.250: [GC pause (young) 12M->3072K(64M), 0.0025000 secs]\n7.300: [GC pause (partial), 0.00150000 "
       "secs]\n",
       two, ""},
      {"shenandoah_8",
       "7.250: [Pause Init Mark, 2.500 ms]\n7.253: [Concurrent marking 30M->31M(64M), 9.000 ms]\n"
       "7.262: [Pause Final Mark, 1.500 ms]\n",
       two, ""},
  };
}

std::vector<Case> handled_files() {
  return {
      {"restart", young + "\n[0.005s][info][gc] Using G1\n" + replaced(next_young, "4.1", "0.1") + '\n', two,
       "note: restart"},
      {"cut_head", "fo][gc,phases] GC(1)   Other: 0.3ms\n" + young + '\n',
       "1 in 2500 us, 1 unparsed, 0 skipped", "damage: cut"},
      {"cut_tail", young + '\n' + next_young.substr(0, 75), "1 in 2500 us, 1 unparsed, 0 skipped",
       "damage: cut"},
      {"foreign_text", replaced(scavenge, " 16384K", "user 4 logged in\n 16384K") + '\n',
       "1 in 2500 us, 0 unparsed, 1 skipped", "1 skipped"},
      {"cut_inside_a_number",
       " 0.1199549 secs]\n" +
           replaced(scavenge, " 16384K", "7.250: [ParNew: 9000K->9K(9216K), 0.0024000 secs] 16384K") + '\n',
       "1 in 2500 us, 1 unparsed, 0 skipped", "damage: cut"},
      {"cut_among_labels", young + "\n[4.100s][inf\n][gc] " + next_young.substr(19) + '\n',
       "2 in 4000 us, 0 unparsed, 2 skipped", "2 skipped"},
      {"tail_cut_among_labels", young + "\n[4.100s][inf", "1 in 2500 us, 1 unparsed, 0 skipped",
       "damage: cut"},
      {"foreign_text_in_a_remark",
       "5.416: [GCjob 20 is done\n5.416: [GC 122650K->121377K(146820K), 0.0010456 secs]\n 121377K(146820K), "
       "0.0025000 secs]\n",
       "1 in 2500 us, 0 unparsed, 1 skipped", "1 skipped"},
      {"wrapped_policy_output",
       "INFO | 7.250: [GCAdaptiveSizeStart: 7.251 collection: 1 \nINFO | AdaptiveSizeStop: collection: 1 \n"
       "INFO |  16384K->1024K(62976K), 0.0025000 secs]\n",
       one, "note: wrapper"},
      {"starts_with_a_slash", "/\n" + young + '\n', "1 in 2500 us, 0 unparsed, 1 skipped", "1 skipped"},
      {"container",
       "2026-02-03T04:05:06.007123456Z stdout P " + young.substr(0, 40) +
           "\n2026-02-03T04:05:06.007123457Z stdout F " + young.substr(40) +
           "\n2026-02-03T04:05:07.007123456Z stdout F " + next_young + '\n',
       two, "note: wrapper"},
      {"docker",
       R"({"log":")" + replaced(young, ">", R"(\u003e)") +
           R"(\n","stream":"stdout","time":"2026-02-03T04:05:06Z"})" + '\n',
       one, "note: wrapper"},
      {"syslog",
       "Feb  3 04:05:06 db2 java[77]: " + young + "\nFeb 13 04:05:07 db2 java[77]: " + next_young + '\n', two,
       "note: wrapper"},
      {"syslog_with_free_lists",
       "Feb  3 04:05:06 db2 java[77]: 0.210: [GCBefore GC:\n"
       "Feb  3 04:05:06 db2 java[77]: Statistics for BinaryTreeDictionary:\n"
       "Feb  3 04:05:06 db2 java[77]: 0.210: [ParNew: 17472K->2174K(19648K), 0.0030934 secs] "
       "17472K->6094K(63360K)After GC:\n"
       "Feb  3 04:05:06 db2 java[77]: , 0.0031294 secs]\n",
       "1 in 3129 us, 0 unparsed, 0 skipped", "note: wrapper"},
      {"nul_run", std::string(20'000'000, '\0') + scavenge + '\n', one, "damage: nul-run"},
      {"async_drop", young + "\n[3.900s][warning][  ]     12 messages dropped due to async logging\n", one,
       "note: async-drop"},
      {"powershell", utf16(young + "\r\n" + next_young + "\r\n"), two, ""},
      {"wrapped", replaced(scavenge, "(62976K), ", "(62976K),\n") + '\n', one, "damage: wrapped"},
      {"clock_step",
       "[2026-02-03T04:05:06.007+0000]" + young + "\n[2026-02-03T04:01:07.007+0000]" + next_young + '\n', two,
       "note: clock-step"},
  };
}

class Hazard : public testing::TestWithParam<Case> {};

TEST_P(Hazard, IsReadAndJudgedRightly) {
  const Case& given = GetParam();
  EXPECT_EQ(Reading(given.log).figures(), given.figures);
  const std::string findings = validate(given.log);
  EXPECT_EQ(findings.find("impossible") == std::string::npos, !given.finding.starts_with("impossible"));
  if (given.finding.empty()) {
    EXPECT_EQ(findings, "");
  } else {
    EXPECT_THAT(findings, HasSubstr(given.finding));
  }
}

const auto by_name = [](const auto& instance) { return instance.param.name; };
INSTANTIATE_TEST_SUITE_P(Wording, Hazard, testing::ValuesIn(unusual_wordings()), by_name);
INSTANTIATE_TEST_SUITE_P(File, Hazard, testing::ValuesIn(handled_files()), by_name);

TEST(Hazards, EachLineHasItsOwnZone) {
  const Reading reading(replaced(scavenge, "7.250", "2026-10-25T02:59:58.000+0200") + '\n' +
                        replaced(scavenge, "7.250", "2026-10-25T02:00:01.000+0100") + '\n');
  EXPECT_EQ(*reading.overview.span(), 3002500us);
}

TEST(Hazards, NothingIsMeasuredAcrossARestart) {
  const Reading reading(replaced(young, "3.1", "900.1") + '\n' + replaced(next_young, "4.1", "901.1") +
                        "\n[0.005s][info][gc] Using G1\n" + young + '\n');
  EXPECT_EQ(reading.overview.runs, 2);
  EXPECT_LT(*reading.overview.span(), 5s);
}

TEST(Hazards, EachSizeHasItsOwnUnit) {
  const Recording log = read_log(
      "1.000: [GC pause (G1 Evacuation Pause) (young), 0.0025000 secs]\n   [Eden: "
      "200.0M(200.0M)->0.0B(180.0M) "
      "Survivors: 4096.0K->12.0M Heap: 11.5G(12.0G)->11.0G(12.0G)]\n");
  EXPECT_EQ((*log.collections.at(0).pools[Pool::survivor].before.used).count, 4 << 20);
  EXPECT_EQ((*log.collections.at(0).pools[Pool::heap].after.used).count, 11LL << 30);
}

TEST(Hazards, AnExcerptTellsWhereItComesFrom) {
  const Reading reading(young + '\n');
  EXPECT_EQ(reading.reader.provenance().collector(), CollectorKind::g1);
  EXPECT_EQ(reading.reader.provenance().dialect, Dialect::unified);
}

}  // namespace
}  // namespace gcsmith
