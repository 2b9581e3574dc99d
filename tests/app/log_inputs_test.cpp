// Archives, sets of files, and what a summary passes on.

#include <nlohmann/json.hpp>

#include "sim/text.h"
#include "tests/support/shell.h"

namespace gcsmith {
namespace {

using nlohmann::json;

class LogInputs : public Shell {
 protected:
  [[nodiscard]] json summary_of(const std::string& command) const {
    const Outcome outcome = sh(command + " --summary");
    EXPECT_EQ(outcome.status, 0) << command << outcome.err;
    return json::parse(outcome.out, nullptr, false);
  }
  [[nodiscard]] std::string refusal(const std::string& command) const {
    const Outcome outcome = sh(command);
    EXPECT_EQ(outcome.status, 2) << command;
    return outcome.err;
  }
};

// Pauses of 1 ms, one each `step_ms` of uptime.
std::string pauses(int first_id, int count, int step_ms = 1000) {
  std::string log = first_id == 0 ? "[0.003s][info][gc] Using Serial\n" : "";
  for (int id = first_id; id < first_id + count; ++id)
    log += fmt::format("[{:.3f}s][info][gc] GC({}) Pause Young (Allocation Failure) {}M->1M(99M) 1.000ms\n",
                       (id + 1) * step_ms / 1e3, id, 5 + id * id % 89);
  return log;
}

TEST_F(LogInputs, AreOpenedByContent) {
  write("gc.log", pauses(0, 50));
  const json plain = summary_of("gcsmith parse gc.log");
  for (const std::string packed :
       {"gzip < gc.log", "xz < gc.log", "bzip2 < gc.log", "zstd < gc.log", "gzip < gc.log | xz",
        "tar c gc.log", "tar cz gc.log", "tar cJ gc.log", "tar cj gc.log", "cat gc.log",
        "(head -9 gc.log | gzip; tail -n +10 gc.log | gzip; head -c 99 /dev/zero)",
        "cmake -E tar cf a --format=zip gc.log && cat a",
        "gzip -k gc.log && tar cf b gc.log.gz && cmake -E tar cf c --format=zip b && cat c"}) {
    EXPECT_EQ(summary_of(packed + " | tee any.gz | gcsmith parse -"), plain) << packed;
    EXPECT_EQ(summary_of("gcsmith parse any.gz"), plain) << packed;
  }
}

TEST_F(LogInputs, AnArchivesFilesAreReadInOrderOfTime) {
  write("whole", pauses(0, 30));
  write("日志.b", pauses(0, 10));
  write("c", pauses(10, 10));
  write("a", pauses(20, 10));
  write("._a", std::string("\0\5\26\7", 4));
  const std::string events = sh("gcsmith parse whole").out;
  EXPECT_EQ(sh("tar cz a ._a c 日志.b | gcsmith parse -").out, events);
  EXPECT_EQ(sh("python3 -m zipfile -c z a c 日志.b && gcsmith parse z").out, events);
}

TEST_F(LogInputs, ACutGzipKeepsEveryWholeLine) {
  write("gc.log", pauses(0, 400));
  ASSERT_EQ(sh("gzip < gc.log | head -c 1500 > cut").status, 0);
  const json figures = summary_of("gcsmith parse cut");
  EXPECT_EQ(figures["pause_count"].dump() + '\n', sh("gzip -dc < cut | grep -c 'ms$'").out);
  EXPECT_THAT(figures["damage"].dump(), HasSubstr("the compressed file or the archive is cut short"));
  EXPECT_EQ(sh("gcsmith validate cut").status, 1);
  EXPECT_EQ(sh("gcsmith explain cut").status, 0);
}

TEST_F(LogInputs, ACutArchiveKeepsWhatCameBefore) {
  write("gc.log", pauses(0, 40000));
  for (const std::string packed : {"tar c gc.log", "tar cz gc.log", "xz -0 < gc.log", "bzip2 -1 < gc.log",
                                   "zstd < gc.log", "cmake -E tar cf a --format=zip gc.log && cat a"}) {
    const json figures = summary_of(packed +
                                    " > whole; head -c $(($(wc -c < whole) / 2)) whole > cut; "
                                    "gcsmith parse cut");
    EXPECT_NEAR(figures["pause_count"], 20000, 5000) << packed;
    EXPECT_THAT(figures["damage"].dump(), HasSubstr("archive is cut short")) << packed;
  }
  EXPECT_THAT(refusal("gzip < gc.log | head -c 12 | gcsmith parse -"), HasSubstr("it is cut short"));
}

TEST_F(LogInputs, AWrongChecksumIsRefused) {
  write("gc.log", pauses(0, 50));
  EXPECT_THAT(refusal("(gzip < gc.log | head -c -8; printf 12345678) | gcsmith parse - --summary"),
              HasSubstr("it is damaged"));
}

TEST_F(LogInputs, PackingHasItsLimit) {
  write("a", pauses(0, 1));
  EXPECT_THAT(refusal("gzip < a | gzip | gzip | gzip | gzip | gcsmith parse -"),
              HasSubstr("more than 4 times"));
  EXPECT_THAT(refusal("for i in 1 2 3 4 5; do tar cf b a; mv b a; done; gcsmith parse a"),
              HasSubstr("nested more than 4 deep"));
}

TEST_F(LogInputs, NulsAtTheHeadAreNoTar) {
  write("gc.log", std::string(4096, '\0') + pauses(7, 3));
  EXPECT_EQ(summary_of("cat gc.log | gcsmith parse -")["pause_count"], 3);
}

TEST_F(LogInputs, ABinaryFileBesideALogIsNoDamage) {
  write("gc.log", pauses(0, 3));
  write("heap.hprof", std::string("JAVA PROFILE 1.0.2\0\0\0\0\10abc\0\0def", 31));
  EXPECT_EQ(sh("gcsmith validate gc.log heap.hprof").status, 0);
  EXPECT_THAT(sh("cat heap.hprof gc.log | gcsmith validate -").out, HasSubstr("nul-run"));
}

TEST_F(LogInputs, AnEndlessLineOfTruthIsRefused) {
  write("gc.log", pauses(0, 3));
  EXPECT_THAT(refusal("gcsmith validate gc.log --truth /dev/zero"), HasSubstr("not an event file"));
}

TEST_F(LogInputs, AnExportWithTheNewestRecordFirstIsReadFromItsEnd) {
  write("gc.log", pauses(0, 3000));
  const json plain = summary_of("gcsmith parse gc.log");
  for (const std::string form : {R"({\"timestamp\":%d,\"textPayload\":\"%s\"}\n)",
                                 R"({\n  \"timestamp\": %d,\n  \"message\": \"%s\"\n},\n)"}) {
    const json figures = summary_of(
        fmt::format(R"(tac gc.log | awk '{{printf "{}", 1900000000 - NR, $0}}' | gcsmith parse -)", form));
    for (const char* key : {"pause_count", "runs", "span_s", "allocation_mb_per_s"})
      EXPECT_EQ(figures[key], plain[key]) << key << form;
    EXPECT_FALSE(figures.contains("damage")) << form;
  }
}

TEST_F(LogInputs, TablesAndOneLineExportsAreReadInEitherOrder) {
  write("gc.log", pauses(0, 300));
  const json plain = summary_of("gcsmith parse gc.log");
  struct Form {
    std::string head, row, tail;
  };
  for (
      const Form& form : std::vector<Form>{
          {"timestamp,message\r\n", R"(%d,%s\r\n)", ""},
          {"id;Time;textPayload;pod\n", R"(\"a;\"\"b\";%d;\"%s\";web\n)", ""},
          {"Date,Content\n", R"(\"Jan 4, %d\",%s\n)", ""},
          {"[", R"({\"timestamp\":%d,\"message\":\"%s\"},)", "{}]\n"},
          {"{\n\"results\": [\n",
           R"([\n{\n\"field\": \"@timestamp\",\n\"value\": \"%d\"\n},\n{\"field\":\"@message\",\"value\":\"%s\"}],)",
           "[]]}\n"}}) {
    write("head", form.head);
    write("tail", form.tail);
    for (const std::string order : {"cat", "tac"}) {
      const json figures = summary_of(fmt::format(
          R"({} gc.log | awk '{{printf "{}", 1900000000 {} NR, $0}}' | cat head - tail | gcsmith parse -)",
          order, form.row, order == "cat" ? '+' : '-'));
      for (const char* key : {"pause_count", "runs", "span_s", "allocation_mb_per_s", "unparsed_lines"})
        EXPECT_EQ(figures[key], plain[key]) << key << order << form.row;
      EXPECT_FALSE(figures.contains("damage")) << order << form.row;
    }
  }
}

TEST_F(LogInputs, IndentedRecordsOfTwoPodsAreReadApart) {
  const std::string log = pauses(0, 30);
  json records;
  for (const std::string_view line : split(trimmed(log), '\n')) {
    for (const char* pod : {"web-a", "web-b"})
      records.push_back({{"resource", {{"labels", {{"pod_name", pod}}}}}, {"textPayload", line}});
  }
  for (const json& whole : {records, json{{"entries", records}}}) {
    write("export", whole.dump(2));
    EXPECT_THAT(sh("gcsmith validate export").out, HasSubstr("valid: 60 pauses"));
    EXPECT_EQ(summary_of("gcsmith parse export")["runs"], 2);
  }
}

TEST_F(LogInputs, AFieldOfCsvMayHoldQuotesAndLines) {
  write("lines.csv", "time,message\n1,\"" + pauses(0, 3) + "\"\n");
  EXPECT_EQ(summary_of("gcsmith parse lines.csv")["pause_count"], 3);
  write("xml.csv",
        "time,message\n1,\"<gc-end id=\"\"6\"\" type=\"\"scavenge\"\" contextid=\"\"2\"\" "
        "durationms=\"\"2.500\"\" />\"\n");
  EXPECT_EQ(summary_of("gcsmith parse xml.csv")["pause_total_ms"], 2.5);
  write("bare.csv", "time,message\n1,[GC 900K->9K(999K), 0.0025000 secs]\n");
  EXPECT_THAT(refusal("gcsmith parse bare.csv"), HasSubstr("row 2 of the table has more fields"));
}

TEST_F(LogInputs, ACopyOfAFileIsCountedOnce) {
  write("gc.log", pauses(0, 400));
  write("earlier", pauses(0, 300));
  write("other", pauses(0, 300) + pauses(300, 10, 1001));
  EXPECT_EQ(summary_of("gzip -k gc.log; gcsmith parse earlier gc.log gc.log.gz"),
            summary_of("gcsmith parse gc.log"));
  EXPECT_THAT(sh("gcsmith parse gc.log gc.log.gz").err,
              HasSubstr("gc.log.gz is passed over, since all of it is in gc.log\n"));
  EXPECT_EQ(summary_of("gcsmith parse gc.log other")["pause_count"], 710);
}

TEST_F(LogInputs, ARingWithoutDatesIsOrderedAcrossRestarts) {
  // The first run has lost its start, and the runs have the same ids at much the same uptimes.
  const std::vector<std::string> parts{pauses(10, 10, 900), pauses(20, 10, 900), pauses(0, 10, 950),
                                       pauses(10, 10, 950), pauses(0, 10),       pauses(10, 10)};
  std::string whole;
  for (const std::string& part : parts) whole += part;
  write("whole", whole + pauses(20, 10));
  const std::string events = sh("gcsmith parse whole").out;
  write("gc.log", pauses(20, 10));
  for (std::size_t oldest = 0; oldest < parts.size(); ++oldest) {
    for (std::size_t part = 0; part < parts.size(); ++part)
      write(fmt::format("gc.log.{}", (oldest + part) % parts.size()), parts[part]);
    EXPECT_EQ(sh("gcsmith parse gc.log*").out, events) << oldest;
  }
  EXPECT_EQ(summary_of("gcsmith parse gc.log*")["runs"], 3);
}

TEST_F(LogInputs, AnOldRunIsNotTakenForTheEndOfAShorterOne) {
  write("gc.log.0", pauses(0, 10));
  write("gc.log.1", pauses(500, 10));
  write("gc.log", pauses(10, 10));
  EXPECT_EQ(sh("gcsmith parse gc.log*").out, sh("cat gc.log.1 gc.log.0 gc.log | gcsmith parse -").out);
}

TEST_F(LogInputs, ASummaryHoldsGcTextOnly) {
  const std::string columns = "[5.000s][db7.corp.example][info][gc] ";
  ASSERT_EQ(sh("mkdir customer").status, 0);
  write("customer/gc.log", columns + "GC(3) Pause Full (Something New) 9M->1M(9M) 1.000ms\n" + columns +
                               "GC(3) Heap written to /srv/payroll\nlogin user=bob took [5 ms]\nhunter2\n" +
                               "CommandLine flags: -Dkey=hunter2 [GC\n[5.1s][debug][billing] GC(4) paid\n");
  const std::string summary = summary_of("gcsmith parse customer/gc.log").dump();
  for (const char* secret : {"corp", "db9", "customer", "payroll", "login", "bob", "hunter", "billing"})
    EXPECT_THAT(summary, Not(HasSubstr(secret)));
  EXPECT_THAT(summary, HasSubstr("Something New"));
  EXPECT_THAT(summary, HasSubstr("GC(9) Heap"));
}

TEST_F(LogInputs, TerminalEscapesAreShown) {
  write("a\x1b[2J\n.log", pauses(0, 1) + "[1.500s][info][gc] Allocation Stall (\xc2\x9b) 1.000ms\n" +
                              "[2.000s][info][gc] GC(1) \x1b]0;title\a\xc2\x9b\n");
  for (const std::string command : {"validate a*", "parse a*", "parse a* --summary", "parse $'b\\e[2J'"}) {
    const Outcome outcome = sh("gcsmith " + command);
    const std::string shown = outcome.out + outcome.err;
    EXPECT_EQ(shown.find_first_of("\x1b\a\x9b"), std::string::npos) << command;
    EXPECT_THAT(shown, HasSubstr("u001b[2J")) << command;
  }
}

TEST_F(LogInputs, APauseThatWasNotUnderstoodIsNotNone) {
  write("gc.log", "[2.000s][info][gc] GC(1) Stop the world: 3 msec\n");
  EXPECT_EQ(summary_of("gcsmith parse gc.log")["pause_count"], nullptr);
  const Outcome outcome = sh("gcsmith validate gc.log");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("gc.log:1: unknown: wording"));
  EXPECT_THAT(outcome.out, HasSubstr("no pause whose time could be read"));
}

TEST_F(LogInputs, ReadsAnAnswerOfLokiWithItsNewestLineFirst) {
  write("loki.py",
        "import json, sys\n"
        "values = [[str(10**18 + i), line] for i, line in enumerate(sys.stdin.read().splitlines())]\n"
        "print(json.dumps({'data': {'result': [{'stream': {'pod': 'a'}, 'values': values[::-1]}]}}))\n");
  for (const std::string jdk : {"8", "21"}) {
    const std::string run = "gcsmith run web-service --duration 1m --jdk " + jdk;
    const std::string figures = " | gcsmith parse --summary - | cut -d, -f1-5";
    EXPECT_EQ(sh(std::string(run).append(" | python3 loki.py").append(figures)).out, sh(run + figures).out);
  }
}

}  // namespace
}  // namespace gcsmith
