// What is passed around holds GC text only, and no name steers a terminal.

#include <fmt/core.h>

#include "app/privacy/gc_text.h"
#include "sim/printable.h"
#include "sim/text.h"
#include "tests/support/shell.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

std::string gc_text_of(std::string_view log) {
  StringSink out;
  GcText text(out);
  EventSink nowhere;
  LogReader reader(nowhere, &text);
  reader.read("log", log);
  reader.finish();
  text.flush();
  return out.text;
}

TEST(GcText, KeepsThePlaceOfALineThatItLeavesOut) {
  EXPECT_EQ(gc_text_of("[0.236s][db7.corp.example][info][gc,start] GC(0) Pause Young (System.gc())\n"
                       "login password=hunter2\n"
                       "[0.237s][db7.corp.example][info][app     ] Status: hunter2\n"
                       "[0.238s][db7.corp.example][info][gc      ] GC(0) Pause Young (System.gc()) "
                       "7M->7M(19M) 1.855ms\r\n"),
            "[0.236s][info][gc,start] GC(0) Pause Young (System.gc())\n\n\n"
            "[0.238s][info][gc      ] GC(0) Pause Young (System.gc()) 7M->7M(19M) 1.855ms\n");
}

TEST(GcText, LeavesOutTheNamesOfThreadsClassesAndFiles) {
  EXPECT_EQ(gc_text_of("[1.000s][info][gc] Allocation Stall (acme-billing-3) 1.500ms\n"
                       "[1.000s][info][gc] Allocation Stall (10.0.0.7) 1.500ms\n"),
            "[1.000s][info][gc] Allocation Stall (…) 1.500ms\n"
            "[1.000s][info][gc] Allocation Stall (…) 1.500ms\n");
  EXPECT_EQ(gc_text_of("1.000: [Full GC[Unloading class com.acme.Payroll]\n"
                       " 900K->800K(9000K), 0.0010000 secs]\n"
                       "Dumping heap to /heap/old ...\n"),
            "1.000: [Full GC[Unloading class …\n 900K->800K(9000K), 0.0010000 secs]\nDumping heap to …\n");
}

TEST(GcText, KeepsOfANewWordingTheWordsThatAJvmHas) {
  EXPECT_EQ(gc_text_of("[1.000s][info][gc] GC(0) Pause Old Marking 7M->7M(19M) 1.855ms\n"
                       "[2.000s][info][gc] GC(1) Pause Old hunter2 7M->7M(19M) 1.855ms\n"),
            "[1.000s][info][gc] GC(0) Pause Old Marking 7M->7M(19M) 1.855ms\n"
            "[2.000s][info][gc] GC(1) Pause Old …\n");
}

TEST(GcText, TakesNothingFromTheLinesOfARealPause) {
  for (const char* name : {"jdk21-g1", "jdk25-g1", "jdk17-shenandoah", "jdk21-serial-heap", "jdk17-zgc"}) {
    const std::string text = gc_text_of(real_log(name));
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase_if(lines, [](std::string_view line) { return line.find("GC(") == std::string_view::npos; });
    EXPECT_THAT(lines, AllOf(Not(IsEmpty()), testing::Each(Not(HasSubstr("…"))))) << name;
  }
}

TEST(Printable, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\033[2J\r\xc2\x9b\xff\n\t堆"), "a\\u001b[2J\\u000d\\u009b\\xff\n\t堆");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae', '\xe5', '\xa0'}), "\\u202e\\xe5\\xa0");
  EXPECT_EQ(printable_on_one_line("a\nb"), "a\\u000ab");
}

class Privacy : public Shell {};

TEST_F(Privacy, AReportHasNoApplicationLineWrapperOrFolder) {
  for (const char* jvm : {"--jdk 8 -- -XX:+UseSerialGC", "-- '-Xlog:gc*::uptime,hostname,level,tags'",
                          "--vm openj9 -- -Dkey=hunter2"}) {
    for (const char* wrap : {"", "s/^/Jan  1 00:00:00 hunter2 java[7]: /",
                             R"(s/"/\\"/g; s/\t/ /g; s/.*/{"log":"&\\n","pod":"hunter2"}/)"}) {
      const Outcome outcome = sh(fmt::format(
          "mkdir -p hunter2 && gcsmith run web-service --duration 20s {} | sed '0~7a login hunter2' | "
          "sed -E 's/^(\\[[0-9.]+s\\])\\[[^]]*/\\1[hunter2/; s/([nN]ame=\")/\\1hunter2/' | sed '{}' "
          "> hunter2/gc.log && gcsmith report hunter2/ -o -",
          jvm, wrap));
      ASSERT_EQ(outcome.status, 0) << jvm << wrap << outcome.err;
      EXPECT_EQ(outcome.out.find("hunter2"), std::string::npos) << jvm << wrap;
      const bool has_gc_text = outcome.out.find("Pause Young") != std::string::npos ||
                               outcome.out.find("[DefNew") != std::string::npos ||
                               outcome.out.find("gc-start id=") != std::string::npos;
      EXPECT_TRUE(has_gc_text) << jvm << wrap;
    }
  }
}

TEST_F(Privacy, AReportHasNoPathFromAWarningOfOpenJ9) {
  const Outcome outcome = sh(R"(gcsmith run gencon --duration 20s |
      sed '/^<gc-end/i <warning details="cannot open /srv/hunter2/dump" />' | gcsmith report - -o -)");
  EXPECT_THAT(outcome.out, HasSubstr("warning details="));
  EXPECT_EQ(outcome.out.find("hunter2"), std::string::npos);
}

TEST_F(Privacy, AReportQuotesTheLastLineOfALog) {
  write("gc.log", "[1.000s][info][gc] Allocation Stall (acme) 1.500ms\n");
  EXPECT_NE(sh("gcsmith report gc.log -o -").out.find("Allocation Stall (…) 1.500ms"), std::string::npos);
}

TEST_F(Privacy, AComparisonNamesRunsByTheirGcFlags) {
  const Outcome outcome =
      sh("mkdir hunter2 && echo '-Xmn7m -Dkey=hunter2' > hunter2/args && "
         "gcsmith compare textbook -o c.html -- -Dkey=hunter2 -Xmn8m -- -Xmn8m -XX:HeapDumpPath=/hunter2 "
         "-- --jdk 17 'java -Xmn9m -Xlog:gc:/hunter2/gc.log -jar hunter2.jar' -- @hunter2/args "
         "-- -XX:NoSuchFlag=hunter2 -- -Xmx1k -Dkey=hunter2");
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("\n-Xmn8m  .*\n-Xmn8m \\(2\\)  .*\n--jdk 17 -Xmn9m  .*\n-Xmn7m  "),
                    HasSubstr("a flag that is not shown here is refused"), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(outcome.err, HasSubstr("NoSuchFlag"));
  EXPECT_EQ(read("c.html").find("hunter2"), std::string::npos);
  EXPECT_THAT(sh("gcsmith compare textbook --csv --vary=-Dkey=hunter2,-Dkey=hunter3").out,
              AllOf(HasSubstr("\ntextbook (2),"), Not(HasSubstr("hunter"))));
}

TEST_F(Privacy, AFittedScenarioHasNoTextOfItsLog) {
  const Outcome outcome = sh(
      "mkdir hunter2 && gcsmith run web-service --duration 1m --jdk 8 -o a.log -- -XX:+UseSerialGC -Xmx500m "
      "&& "
      "sed 's|^CommandLine flags: |&-XX:HeapDumpPath=/hunter2 -XX:+hunter2 -Dkey=hunter2 |; 0~7a hunter2' "
      "a.log "
      "> hunter2/gc.log && gcsmith fit hunter2 -o s.toml && gcsmith compare hunter2 --seeds 1 && cat s.toml");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("UseSerialGC"), Not(HasSubstr("hunter2")))) << outcome.err;
}

TEST_F(Privacy, EscapesInNamesAreShownAndNotObeyed) {
  write("\033[2J.toml", "duration = '1s'\n[[step]]\nname = \"\\u001b[2J\"\nat = '2s'\nsystem_gc = true\n");
  for (const char* command :
       {"run $e.toml -o $e.log", "run $e.txt", "$e", "list $e", "run textbook -- -XX:$e", "compare $e.toml",
        "compare $e.toml --csv", "validate $e.toml", "fit $e.toml -o s.toml", "corpus --count 1 --out-dir $e",
        "fuzz --jdk 17 --collector serial --out-dir z --parser \"echo '$e'; false {}\""}) {
    const Outcome outcome = sh(fmt::format("e=$'\\033[2J'; gcsmith {}", command));
    EXPECT_THAT(outcome.out + outcome.err, AllOf(HasSubstr("\\u001b[2"), Not(HasSubstr("\033")))) << command;
  }
}

}  // namespace
}  // namespace gcsmith
