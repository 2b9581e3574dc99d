// Logs as people find them: shipped, pasted, cut out, or written by another build or runtime.

#include "sim/summary.h"
#include "sim/text.h"
#include "tests/support/harness.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

struct Reading final : EventSink {
  explicit Reading(std::string_view log) {
    reader.read("log", log);
    reader.finish();
  }
  void on(const Stop& stop) override { summary.on(stop); }
  void on(const Note& note) override { notes.push_back(note); }

  [[nodiscard]] std::string figures() const {
    return fmt::format("{} ({} full) in {} us, {} unparsed, {} skipped", summary.pause_count,
                       summary.full_count, summary.pause_total / 1us, reader.counts().unparsed,
                       reader.counts().skipped);
  }

  Summary summary;
  std::vector<Note> notes;
  LogReader reader{*this};
};

std::string figures_of(std::string_view log) { return Reading(log).figures(); }

std::string around_each_line(const std::string& log, const std::string& form) {
  std::string wrapped;
  for (std::size_t start = 0; start < log.size(); start = log.find('\n', start) + 1)
    wrapped += replaced(form, "@", log.substr(start, log.find('\n', start) - start)) + '\n';
  return wrapped;
}

const std::string spliced =
    "7.250: [GC (Allocation Failure) 7.250: [ParNew\n"
    "Desired survivor size 524288 bytes, new threshold 1 (max 6)\n"
    "- age   1:     614400 bytes,     614400 total\n"
    ": 8192K->600K(9216K), 0.0024000 secs] 8192K->600K(19456K), 0.0025000 secs]\n";
const std::string young =
    "[3.100s][info][gc] GC(2) Pause Young (Normal) (G1 Evacuation Pause) 40M->8M(128M) 2.500ms";
const std::string one = "1 (0 full) in 2500 us, 0 unparsed, 0 skipped";

TEST(ShippedLogs, AnyJsonRecordIsUnwrapped) {
  for (const std::string form : {
           R"({"time":"2025-01-09T23:59:50Z","stream":"stdout","_p":"F","log":"@"})",
           R"({"time":"2025-01-09T23:59:50Z","stream":"stdout","log":"@"})",
           R"(2025-01-09T23:59:50+00:00 docker.app {"container_id":"5f","source":"stdout","log":"@"})",
           R"({"timestamp":1736467190000,"message":"@","ingestionTime":1736467190100})",
           R"({"insertId":"x","resource":{"labels":{"pod_name":"a"}},"textPayload":"@"},)",
           R"({"jsonPayload":{"message":"@"},"severity":"INFO"})",
           R"({"events":[{"message":"@"}]})",
           R"({"message":"shipped","whatever":"@"})",
           R"({"message":"{\"stream\":\"stdout\",\"log\":\"@\\n\"}"})",
           R"({"message":"2025-01-09T23:59:50.1Z stdout F @"})",
       }) {
    const std::string log = around_each_line(spliced, form);
    EXPECT_EQ(figures_of(log), one) << form;
    EXPECT_THAT(validate(log), testing::MatchesRegex("log:1: note: wrapper: [^\n]*\n")) << form;
  }
}

TEST(ShippedLogs, IndentedJsonIsUnwrapped) {
  const std::string log =
      around_each_line(spliced, "  {\n    \"timestamp\": 1,\n    \"message\": \"@\",\n  },");
  EXPECT_EQ(figures_of(log), replaced(one, "0 skipped", "2 skipped"));
}

TEST(ShippedLogs, ARecordMayHoldSeveralLines) {
  EXPECT_EQ(figures_of(R"({"log":")" + replaced_everywhere(spliced, "\n", "\\n") + "\"}\n"), one);
}

TEST(ShippedLogs, TheTwoStreamsAreKeptApart) {
  const std::string head = young.substr(0, 40);
  const std::string tail = young.substr(40);
  const std::string other = replaced(one, "0 skipped", "1 skipped");
  EXPECT_EQ(
      figures_of("2026-02-03T04:05:06.1Z stdout P " + head + "\n2026-02-03T04:05:06.2Z stderr F oops\n" +
                 "2026-02-03T04:05:06.3Z stdout F " + tail + '\n'),
      other);
  EXPECT_EQ(
      figures_of(fmt::format(R"({{"log":"{}","stream":"stdout"}}{}{{"log":"oops\n","stream":"stderr"}}{})"
                             R"({{"log":"{}\n","stream":"stdout"}}{})",
                             head, '\n', '\n', tail, '\n')),
      other);
  // On the JVM's own stream, this would begin the summary at its exit.
  EXPECT_EQ(figures_of(replaced(around_each_line(spliced, "2026-02-03T04:05:06.1Z stdout F @"), "total\n",
                                "total\n2026-02-03T04:05:06.1Z stderr F Heap\n")),
            other);
}

TEST(ShippedLogs, AnApplicationsOwnJsonIsNoWrapper) {
  const std::string record = R"({"level":"INFO","message":"Heap"})"
                             "\n";
  EXPECT_EQ(validate(record + young + '\n' + record), "2 skipped\n");
}

const std::string nested =
    "[0.397s][info][gc] GC(4) Pause Full (Allocation Failure) 59M->15M(61M) 2.400ms\n"
    "[0.397s][info][gc] GC(3) Pause Young (Allocation Failure) 59M->15M(61M) 2.500ms\n";

TEST(ShippedLogs, TextAfterEachLineLeavesANestedPauseCountedOnce) {
  for (const std::string form : {"EVENTS\t17\t@\t18", "@<br>", "@<br />", "@\t18", "@ host=a"})
    EXPECT_THAT(figures_of(around_each_line(nested, form)), testing::StartsWith("1 (1 full) in 2500 us"))
        << form;
  for (const std::string form : {"EVENTS\t17\t@\t18\tx", "@<br>"})
    EXPECT_EQ(figures_of(around_each_line(spliced, form)), one) << form;
}

TEST(ShippedLogs, WhatGrepAddsIsTakenOff) {
  for (const std::string form : {"/srv/a-1/gc.log:12:@", "gc.log.0:@", "12:@"}) {
    for (const std::string& log : {spliced, young + '\n'})
      EXPECT_EQ(figures_of(around_each_line(log, form)), one) << form;
  }
  const std::string with_context = replaced(around_each_line(spliced, "gc.log-7-@"), "-7-", ":7:");
  EXPECT_EQ(figures_of(with_context), one);
}

TEST(ShippedLogs, PodsThatShareAStreamAreReadApart) {
  for (const std::string form :
       {"[pod/POD/app] @", "POD  | @", "POD app @", R"({"log":"@\n","kubernetes":{"pod_name":"POD"}})",
        R"({"message":"@","logStreamName":"POD"})"}) {
    const std::string both = replaced(form, "POD", "web-a") + '\n' + replaced(form, "POD", "db-main-0");
    std::string log;
    for (const std::string_view line : split(trimmed(spliced), '\n'))
      log += replaced_everywhere(both, "@", std::string(line)) + '\n';
    EXPECT_EQ(figures_of(log), "2 (0 full) in 5000 us, 0 unparsed, 0 skipped") << form;
    EXPECT_THAT(validate(log), Not(HasSubstr("impossible"))) << form;
  }
}

TEST(PastedLogs, LostLineBreaksLoseNoPause) {
  std::string legacy = "CommandLine flags: -XX:+PrintGC -XX:+UseParallelGC \n";
  std::string unified;
  for (int count = 1; count <= 100; ++count) {
    legacy += fmt::format("{}.000: [GC (Allocation Failure)  900K->9K(999K), 0.0025000 secs]\n", count);
    unified += fmt::format(
        "[{0}.000s][info][gc] GC({0}) Pause Young (Allocation Failure) 9M->1M(9M) 2.500ms\n", count);
    if (count != 2 && count != 100) continue;
    for (const std::string& log : {legacy, unified}) {
      const std::string joined = replaced_everywhere(log, "\n", " ") + '\n';
      EXPECT_EQ(figures_of(joined), figures_of(log)) << joined;
      EXPECT_EQ(validate(joined), "log:1: damage: joined: line breaks were lost\n");
    }
  }
}

TEST(PastedLogs, Utf16NeedsNoByteOrderMark) {
  std::string wide(1, '\0');
  for (const char each : spliced) wide += {each, '\0'};
  EXPECT_EQ(figures_of(wide.substr(1)), one);
  EXPECT_EQ(figures_of(wide.substr(0, wide.size() - 1)), one);
}

TEST(PastedLogs, AreReadAsTheyWereWritten) {
  for (const std::string& log : {spliced, young + '\n'}) {
    for (const auto& [plain, pasted] :
         std::vector<std::pair<std::string, std::string>>{{" ", "\u00a0"},
                                                          {" ", "\xa0"},
                                                          {" ", "&nbsp;"},
                                                          {" ", "\u3000"},
                                                          {" ", " \u200b"},
                                                          {"->", "-&gt;"},
                                                          {"->", "-&#62;"},
                                                          {"->", "→"},
                                                          {"->", "–>"},
                                                          {"\\(", "（"},
                                                          {"\\)", ")【说明 (1)】"}}) {
      const std::string changed = replaced_everywhere(log, plain, pasted);
      EXPECT_EQ(figures_of(changed), one) << changed;
      EXPECT_THAT(validate(changed), testing::MatchesRegex("log:[14]: damage: pasted: [^\n]*\n"));
    }
  }
}

TEST(PastedLogs, ColoursAndAnApplicationsCharactersAreNoDamage) {
  EXPECT_EQ(validate("\x1b[32m" + young + "\x1b[0m\n"), "");
  EXPECT_EQ(validate("1\u00a0000 € &gt; 0\n" + young + "\n①6816K->281K 表示回收前后\n"), "2 skipped\n");
}

TEST(PastedLogs, FootnoteMarksDoNotCutAPauseShort) {
  EXPECT_THAT(
      figures_of("9.550: [GC (CMS Final Remark) [YG occupancy: 100 K (900 K)]9.550: [Rescan (parallel) , "
                 "0.0010000 secs1][1 CMS-remark: 200K(900K)2] 300K(1800K), 0.0025000 secs3]\n"),
      testing::StartsWith(one));
}

TEST(PastedLogs, AShortenedStampAndCauseAreRead) {
  const Recording log =
      read_log("9.42: [GC (CMS Initial Mark[1 CMS-initial-mark: 200K(900K)] 300K(1800K), 0.0025000 secs]\n");
  EXPECT_EQ(*log.collections.at(0).start.uptime, 9420ms);
  EXPECT_EQ(*log.collections.at(0).duration, 2500us);
}

TEST(Excerpts, APauseThatLostItsOpeningIsKept) {
  const std::string remark =
      "15.400: [Rescan (parallel) , 0.0010000 secs]15.401: [weak refs processing, 0.0002000 secs] "
      "[1 CMS-remark: 0K(2097152K)] 20100K(3040896K), 0.0025000 secs]\n";
  for (const std::string& log :
       {remark, spliced.substr(spliced.find("7.250: [Par")),
        std::string("[PSYoungGen: 900K->9K(999K)] 900K->9K(2999K), 0.0025000 secs]\n")}) {
    EXPECT_EQ(figures_of(log), one) << log;
    EXPECT_EQ(validate(log), "log:1: damage: cut: the log begins inside a pause\n");
  }
}

TEST(Excerpts, OpenJ9CollectionsCountWithoutTheirExclusiveAccess) {
  const std::string scavenge = R"(<gc-end id="6" type="scavenge" contextid="2" durationms="2.500" />)"
                               "\n";
  const std::string global = R"(<gc-end id="9" type="global" contextid="3" durationms="4.000" />)"
                             "\n";
  EXPECT_EQ(figures_of(scavenge), one);
  EXPECT_THAT(validate(scavenge), HasSubstr("damage: cut: the exclusive access"));
  EXPECT_THAT(figures_of(scavenge + global), testing::StartsWith("2 (1 full) in 6500 us"));
  EXPECT_THAT(figures_of(scavenge + global +
                         R"(<exclusive-end id="11" durationms="7.000" />)"
                         "\n"),
              testing::StartsWith("1 (1 full) in 7000 us"));
}

TEST(Excerpts, TellTheirCollector) {
  const auto collector_of = [](const std::string& log) {
    return Reading(log).reader.provenance().collector();
  };
  EXPECT_EQ(collector_of("[1.410s] GC(4) O: Pause Relocate Start 0.020ms\n"), CollectorKind::zgc);
  EXPECT_EQ(collector_of("[1.410s] GC(4) Pause Final Update Refs 0.020ms\n"), CollectorKind::shenandoah);
  EXPECT_EQ(collector_of("1.410: [GC remark, 0.0000090 secs]\n"), CollectorKind::g1);
  const std::string banner = "CommandLine flags: -XX:+PrintGC -XX:+UseConcMarkSweepGC \n";
  EXPECT_EQ(collector_of(banner + spliced), CollectorKind::cms);
  EXPECT_EQ(collector_of(banner +
                         "0.400: [GC pause (G1 Evacuation Pause) (young) 24M->8M(256M), 0.0040000 secs]\n"),
            CollectorKind::g1);
}

TEST(OtherBuilds, MayCountUptimeFrom1970) {
  for (const std::string& log : {replaced(young, "3.100", "1618221600.100") + '\n',
                                 replaced_everywhere(spliced, "7\\.250", "1618221600.100")}) {
    EXPECT_EQ(validate(log), "");
    const Collection pause = read_log(log).collections.at(0);
    EXPECT_EQ(*(pause.end ? pause.end : pause.start).epoch_ms, 1618221600100);
    EXPECT_EQ(*pause.duration, 2500us);
  }
}

TEST(OtherBuilds, WriteLinesThatAreValid) {
  const std::string aborted =
      "[GC pause (G1 Humongous Allocation) (young) (initial-mark) 90M->90M(96M), 0.0010000 secs]\n"
      "[Full GC (Allocation Failure)  94M->92M(96M), 0.0120000 secs]\n"
      "[Full GC (Allocation Failure)  92M->92M(96M), 0.0070000 secs]\n[GC remark, 0.0000090 secs]";
  const std::string cleanup =
      "500.100: [GC cleanup 500.100: [G1Ergonomics (Concurrent Cycles) finish cleanup, occupancy: 9 bytes, "
      "capacity: 90 bytes, known garbage: 9 bytes (10.00 %)]3000M->2800M(8192M), 0.0025000 secs]";
  const std::string without_a_pause =
      "GC(2) Pause Init Mark (Young) 0.021ms\nGC(2) Pause Final Mark (Young) 0.140ms\n"
      "GC(2) Concurrent Init Update Refs (Young) 0.050ms\nGC(2) Pause Final Update Refs 0.070ms";
  for (const std::string& log : std::vector<std::string>{
           aborted, cleanup, without_a_pause, "[GC.elastic_heap: in generation limit mode]",
           "GC(5) Heap shrink completed: uncommitted 60 regions (120MB), heap size now 56MB",
           "[GC 900K->9K(999K), 0.0283868 secs] [Times: user=0.00 sys=0.00, real=0.00 secs]",
           "[7.311s][info][gc] GC(3) Rendezvous roots 0.061ms",
           "[410.100s][info][gc,stats]         7 happened at Update Refs",
           "[0.009s][info][gc,init] Address Space Size: limited (137434230016K)",
           "[0.009s][info][gc,init] GC Workers: 1/1 (static)",
           "[0.300s][info][gc,verify] GC(0) Verifying Before GC 29.666ms",
           "GC(1)   Garbage:         -               410M (10%)     17592186044411M (4",
           "GC(1) Garbage Collection (Warmup) 10M(10%)->8M(8%) 0.010s",
           "[0.010s][gc,metaspace] CDS disabled.",
           "[0.010s][gc,heap,numa] GC(1) Placement match ratio: 50% 1/2 (0: 0% 0/1, 1: 100% 1/1)"})
    EXPECT_EQ(validate(log + '\n'), "") << log;
  EXPECT_EQ(figures_of(cleanup + '\n'), one);
}

TEST(OtherBuilds, RegionsMayBeListedByNumaNode) {
  const std::string log = "[3.100s][info][gc,heap] GC(2) Eden regions: 3->0(5) (0: 2->0, 1: 1->0)\n" +
                          replaced(young, "[gc]", "[gc     ]") + '\n';
  EXPECT_EQ(validate(log), "");
  EXPECT_EQ(*read_log(log).collections.at(0).regions.eden.before, 3);
}

// Recorded from JDK 25.
TEST(OtherBuilds, TheReportOnAFullMetaspaceBeginsNoRun) {
  const std::string log =
      young + '\n' +
      around_each_line(
          "Metaspace (class) allocation failed for size 72\n\nUsage:\n  Non-class:      7.86 MB used.\n"
          "MaxMetaspaceSize: 9.00 MB\nNarrow klass pointer bits 32, Max shift 3\n"
          " - commit_granule_bytes: 65536.\nnum_allocs_failed_limit: 3.\n",
          "[3.200s][info][gc,metaspace,freelist,oom] @");
  EXPECT_EQ(validate(log), "");
  EXPECT_EQ(read_log(log).start.line, 0);
}

TEST(OtherBuilds, WordingThatIsNotKnownIsNotImpossible) {
  const std::string findings = validate(
      "GC(2) Pause Init Mark 0.021ms\nGC(2) Concurrent something new 0.050ms\nGC(2) Weather: fine\n"
      "GC(2) Pause Final Update Refs 0.070ms\n");
  EXPECT_THAT(findings, HasSubstr("log:2: unknown: novelty"));
  EXPECT_THAT(findings, HasSubstr("log:3: unknown: wording"));
  EXPECT_THAT(findings, HasSubstr("log:4: unknown: order"));
  EXPECT_THAT(validate(replaced(young, "->8M", "->800M") + '\n'), HasSubstr("impossible: capacity"));
}

// Recorded from programs that GraalVM 25, for JDK 21 and 21.0 built.
TEST(NativeImage, IsReadInEachOfItsWordings) {
  const std::string verbose =
      "[0.028s] GC(0) Using Serial GC\n[0.028s] GC(0)   GC policy: adaptive\n"
      "[0.028s] GC(0)   Maximum heap size: 96M\n[0.028s] GC(0) Collect on allocation\n"
      "[0.029s] GC(0)   Eden: 4.05M->0.00M\n[0.029s] GC(0)   Survivor: 0.00M->0.00M\n"
      "[0.029s] GC(0)   Old: 0.00M->1.30M\n[0.029s] GC(0)   Free: 0.00M->3.00M\n"
      "[0.029s] GC(0) Pause Full GC (Collect on allocation) 4.05M->1.30M 1.464ms\n";
  const std::string before = "[[761011413615 GC: before  epoch: 1  cause: CollectOnAllocation]\n";
  const std::string brief = "[Incremental GC (CollectOnAllocation) 16457K->3192K, 0.0260305 secs]\n";
  const std::string after =
      " [761037468832 GC: after   epoch: 1  cause: CollectOnAllocation  policy: by space and time  type: "
      "incremental\n  collection time: 26030581 nanoSeconds]]\n";
  for (const auto& [log, figures] : std::vector<std::pair<std::string, std::string>>{
           {verbose, "1 (1 full) in 1464 us"},
           {"[0.067s] GC(0) Full GC (Collect on allocation) 8.41M->1.78M 9.531ms\n", "1 (1 full) in 9531 us"},
           {"[51 msec: Full GC (CollectOnAllocation) 8208K->2191K, 0.0103822 secs]\n",
            "1 (1 full) in 10382 us"},
           {"[Full GC (CollectOnAllocation) 8208K->2191K, 0.0086422 secs]\n", "1 (1 full) in 8642 us"},
           {brief, "1 (0 full) in 26030 us"},
           {fmt::format("{}{}{}", before, brief, after), "1 (0 full) in 26030 us"},
           {before + after, "1 (0 full) in 26030 us"}}) {
    const Reading reading(log);
    EXPECT_THAT(reading.figures(), testing::StartsWith(figures)) << log;
    EXPECT_EQ(reading.reader.provenance().dialect, Dialect::native_image) << log;
    EXPECT_EQ(read_log(log).count(Cause::allocation_failure), 1) << log;
    EXPECT_EQ(validate(log), "") << log;
  }
  const Recording events = read_log(verbose);
  EXPECT_EQ(*events.start.max_heap, mebibytes(96));
  EXPECT_TRUE(events.collections.at(0).pools[Pool::heap].after.used.agrees_with(kibibytes(1331)));
}

TEST(OtherLogs, AreNamedWithTheWayToAGcLog) {
  const std::string monitor =
      "[2020-05-06T11:20:31,101][WARN ][o.e.m.j.JvmGcMonitorService] [node-1] [gc][9100] overhead, spent "
      "[8.4s] collecting in the last [8.9s]\n";
  for (const auto& [log, name] : std::vector<std::pair<std::string, std::string>>{
           {monitor, "Elasticsearch"},
           {"INFO JvmPauseMonitor: Detected pause in JVM or host machine (eg GC): pause of approximately "
            "9ms\n",
            "Hadoop"},
           {"INFO  [Service Thread] GCInspector.java:284 - ParNew GC in 248ms.\n", "Cassandra"},
           {"I/app( 4100): Background concurrent copying GC freed 9100(1MB) AllocSpace objects\n",
            "Android"}}) {
    const auto read = [&text = log] { read_log("started\n" + text); };
    EXPECT_THAT(read, testing::ThrowsMessage<InputError>(
                          testing::AllOf(HasSubstr("log:2"), HasSubstr(name), HasSubstr("-Xlog:gc*"))));
    EXPECT_EQ(validate(fmt::format("{0}{1}\n{0}", log, young)), "2 skipped\n");
  }
  EXPECT_THAT([] { read_log(R"(<trigger-start id="41" timestamp="2022-01-10T12:00:00.010" />)"); },
              testing::ThrowsMessage<InputError>(HasSubstr("Metronome")));
}

TEST(OtherLogs, AnApplicationsPlainWordsAreNoGcOutput) {
  EXPECT_EQ(Reading("Verifying the order\nCancelled\nRun time: 3s\n").reader.counts().understood, 0);
}

TEST(Troubles, ReachASinkFromALoneLine) {
  const Reading locker(
      "[210.400s][warning][gc,alloc] worker-7: Retried waiting for GCLocker too often allocating 256 "
      "words\n");
  ASSERT_EQ(locker.notes.size(), 1);
  EXPECT_EQ(std::get<note::LockerRetriesExhausted>(locker.notes[0].content).request, kibibytes(2));
  EXPECT_EQ(*locker.notes[0].at.uptime, 210400ms);
  const Recording stopped = read_log(
      "6.510: Total time for which application threads were stopped: 9.2100000 seconds, Stopping threads "
      "took: 9.1500000 seconds\n");
  EXPECT_EQ(*stopped.stops.at(0).reaching, 9150ms);
}

TEST(Troubles, TimeOnReferencesIsAddedUpOnce) {
  const std::string brackets =
      "1.000: [GC pause (G1 Evacuation Pause) (young)1.001: [SoftReference, 0 refs, 0.0010000 secs]1.002: "
      "[WeakReference, 9 refs, 0.0020000 secs], 0.0050000 secs]\n";
  EXPECT_EQ(*read_log(brackets).collections.at(0).reference_time, 3ms);
  EXPECT_EQ(*read_log(brackets + "      [Ref Proc: 3.5 ms]\n").collections.at(0).reference_time, 3500us);
}

}  // namespace
}  // namespace gcsmith
