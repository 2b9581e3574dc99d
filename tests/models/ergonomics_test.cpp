#include "sim/text.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

TEST(Ergonomics, EqualTheRealJvmsToTheByte) {
  const std::string table = project_file("tests/fixtures/ergonomics.tsv");
  const std::vector<std::string_view> rows = split(table, '\n');
  ASSERT_GT(rows.size(), 150U);
  for (const std::string_view row : std::span(rows).subspan(1, rows.size() - 2)) {
    const std::vector<std::string_view> real = split(row, '\t');
    const Simulated run =
        simulate(nothing_happens, std::stoi(std::string(real[0])), real[1], {.host = {2, mebibytes(24102)}});
    const HeapMap map = run.exit.map.value_or(HeapMap{});
    const auto bytes = [](Bytes size) { return std::to_string(size.count); };
    const auto kb = [&](Bytes size) { return map.young.reserved ? bytes(size / 1024) : "-"; };
    const auto young = [&](Bytes size, std::size_t column) {
      return map.young.reserved ? bytes(size) : std::string(real[column]);
    };
    EXPECT_EQ(
        fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}", real[0], real[1],
                    name_of(run.setup.collector), bytes(run.setup.initial_heap), bytes(run.setup.max_heap),
                    young(map.young.committed, 5), young(map.young.reserved, 6), run.setup.gc_threads,
                    run.setup.oops != OopsMode::uncompressed, kb(map.eden.capacity), kb(map.from.capacity),
                    kb(map.old_space.capacity)),
        row);
  }
}

TEST(Ergonomics, ASmallHostGetsSerial) {
  EXPECT_EQ(simulate(nothing_happens, 21, "", {.host = {1, gibibytes(16)}}).setup.collector,
            CollectorKind::serial);
  EXPECT_EQ(simulate(nothing_happens, 21, "", {.host = {8, gibibytes(1)}}).setup.collector,
            CollectorKind::serial);
}

TEST(Ergonomics, TheHeapLiesWhereTheJvmPutsIt) {
  const auto bottom = [](int jdk, std::string_view heap) {
    return simulate(nothing_happens, jdk, fmt::format("-XX:+UseSerialGC -Xmx{}", heap)).setup.heap_bottom;
  };
  EXPECT_EQ(bottom(8, "1g"), 0xc000'0000);
  EXPECT_EQ(bottom(8, "10g"), 0x5'4000'0000);
  EXPECT_EQ(bottom(17, "10g"), 0x5'8000'0000);
  EXPECT_EQ(bottom(17, "31g"), 0x10'0020'0000);
}

}  // namespace
}  // namespace gcsmith
