// Given a real log's values, the emitters' own rules for order, units and padding must give the real text.

#include "emitters/unified/decorated_text.h"
#include "emitters/unified/start_patterns.h"
#include "sim/flags/launcher.h"
#include "sim/text.h"
#include "tests/support/harness.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

// Writes each line again from its values: units are chosen anew, and columns widen as they would.
class Rewriter final : public RecordObserver {
 public:
  void on_attempt(std::span<const Column> columns) override {
    columns_ = columns;
    message_.clear();
  }

  void on_record(const Record& record, std::optional<Channel> /*channel*/) override {
    using namespace unified;
    std::string text(4096, '\0');
    char* end = record.wording->print(text.data(), record);
    const auto from_values = [&](auto... patterns) {
      (patterns.if_wrote(record,
                         [&](auto... values) {
                           end = patterns.print(text.data(), patterns.encode(values...));
                           ++with_units;
                         }),
       ...);
    };
    from_values(heap_sample, metaspace_sample, memory, alignments, min_capacity, initial_capacity,
                max_capacity, tlab_max);
    message_.append(text.data(), end);
  }

  void on_understood(std::int64_t /*line*/, std::string_view real) override {
    std::string line(4096, '\0');
    char* end = line.data();
    widths_.resize(columns_.size());
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      Column column{columns_[index].decorator, columns_[index].field, widths_[index]};
      end = print_column(end, column);
      widths_[index] = column.width;
    }
    EXPECT_EQ(std::string(line.data(), end) + (columns_.empty() ? "" : " ") + message_, real);
  }

  void on_element(const XmlElement& /*element*/) override {}
  void on_remark(std::int64_t /*line*/, Standing /*standing*/, std::string_view /*rule*/,
                 std::string_view message) override {
    ADD_FAILURE() << message;
  }
  void on_new_run() override {}

  int with_units = 0;

 private:
  std::span<const Column> columns_;
  std::vector<std::size_t> widths_;
  std::string message_;
};

TEST(RealText, UnitsAndPaddingFollowFromTheValues) {
  int with_units = 0;
  for (const std::string& name : real_log_names()) {
    SCOPED_TRACE(name);
    EventSink nowhere;
    Rewriter rewriter;
    LogReader(nowhere, &rewriter).read(name, real_log(name));
    with_units += rewriter.with_units;
  }
  EXPECT_GT(with_units, 50);
}

// Without stamps, the start, printouts of the heap, and what comes after the last stop.
std::string collections_in(std::string log) {
  log = replaced_everywhere(log, R"(\d{4}-\S+: |\d+\.\d{3}: |\[[\d.]+s\]\[[a-z ]+\]\[[a-z, ]+\] )", "");
  log = log.substr(0, log.rfind("\nHeap\n") + 1);
  std::string kept;
  for (const std::string_view line : split(log, '\n')) {
    const auto has = [&](std::string_view word) { return line.find(word) != std::string_view::npos; };
    if (has("[0x") || has("invocations") || has(", reserved ") || line == "}" ||
        (kept.empty() && !has("GC") && !has("afepoint") && !has("Application")) || has("CommandLine")) {
      continue;
    }
    kept.append(line).append("\n");
  }
  return kept;
}

// What a reader cannot know of a stop, but a layout asks for.
Stop completed(Stop stop) {
  stop.internals.resize(stop.collections.size());
  for (std::size_t index = 1; index < stop.collections.size(); ++index) {
    Collection& young = stop.collections[index - 1];
    Collection& full = stop.collections[index];
    if (full.nested || young.pools[Pool::young].before.used) continue;
    full.continues_young = true;
    for (const Pool pool : {Pool::young, Pool::eden, Pool::survivor, Pool::old, Pool::metaspace,
                            Pool::non_class_space, Pool::class_space}) {
      young.pools[pool].before = full.pools[pool].before;
    }
  }
  return stop;
}

TEST(RealText, LayoutGivesTheRealLinesFromTheRealEvents) {
  for (const int jdk : {8, 11, 17, 21, 25}) {
    for (const std::string_view collector : {"Serial", "Parallel"}) {
      SCOPED_TRACE(fmt::format("JDK {} {}", jdk, collector));
      const std::string real = real_log(fmt::format("jdk{}-{}-heap", jdk, lower_case(collector)));
      const std::string_view logging =
          jdk == 8 ? "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution -XX:+PrintGCApplicationStoppedTime "
                     "-XX:+PrintGCApplicationConcurrentTime"
                   : "-Xlog:gc*,gc+age=trace,safepoint::none";
      const Scenario nothing;
      const Simulation jvm(
          nothing,
          {.jdk = jdk, .java_options = split_arguments(fmt::format("-XX:+Use{}GC {}", collector, logging))});
      StringSink ours;
      const auto writer = jvm.logs().front().make_writer(ours);
      writer->on(JvmStart{.setup = &jvm.setup()});
      for (const Stop& stop : read_log(real).stops) writer->on(completed(stop));
      writer->text().flush();
      ASSERT_GT(ours.text.size(), 5000U);
      EXPECT_EQ(collections_in(ours.text + "Heap\n"), collections_in(real));
    }
  }
}

TEST(RealText, TheStartAndTheFirstPrintoutAreTheReal) {
  const auto opening = [](const std::string& log) {
    return replaced_everywhere(
        log.substr(0, log.find("Desired")),
        R"(\[[\d.]+s\]|.*(Version|CDS|mapped|[Kk]lass|Range|zone|afepoint|Metaspace|class space).*\n)", "");
  };
  for (const int jdk : {17, 21, 25}) {
    for (const std::string_view collector : {"Serial", "Parallel"}) {
      const Simulated run = simulate(
          project_file("tests/fixtures/mini.toml"), jdk,
          fmt::format("-Xms16m -Xmx32m -XX:+Use{}GC -Xlog:gc*,gc+age=trace,gc+heap=debug", collector),
          {.host = {2, mebibytes(24102)}});
      const auto without_tops = [&](const std::string& log) {
        return replaced_everywhere(opening(log), "(% used .0x\\w+, ?)0x\\w+(, 0x\\w+)?", "$1");
      };
      EXPECT_EQ(without_tops(run.log),
                without_tops(real_log(fmt::format("jdk{}-{}-heap", jdk, lower_case(collector)))))
          << jdk << collector;
    }
  }
}

}  // namespace
}  // namespace gcsmith
