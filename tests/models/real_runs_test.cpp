// The models against what real JVMs did with the same scenario and flags.

#include "tests/support/harness.h"

namespace gcsmith {
namespace {

double mean_heap_mb(const Recording& run) {
  double sum = 0;
  double count = 0;
  for (const Collection& collection : run.collections) {
    if (collection.nested || !collection.pools[Pool::heap].after.used) continue;
    sum += ratio(*collection.pools[Pool::heap].after.used, mebibytes(1));
    ++count;
  }
  return sum / count;
}

TEST(RealRuns, HaveTheSameCollectionsAndOccupancy) {
  for (const int jdk : {8, 11, 17, 21, 25}) {
    for (const auto& [name, flag] : {std::pair("serial", "Serial"), {"parallel", "Parallel"}}) {
      SCOPED_TRACE(fmt::format("JDK {} {}", jdk, name));
      const Recording real = read_log(real_log(fmt::format("jdk{}-{}-heap", jdk, name)));
      const Recording ours =
          read_log(simulate(project_file("tests/fixtures/mini.toml"), jdk,
                            fmt::format("-Xms16m -Xmx32m -XX:+Use{}GC", flag), {.host = {2}})
                       .log);
      const auto count = [](const Recording& run, CollectionKind kind) {
        return static_cast<double>(run.of_kind(kind).size());
      };
      EXPECT_NEAR(count(ours, CollectionKind::young), count(real, CollectionKind::young), 2);
      EXPECT_NEAR(count(ours, CollectionKind::full), count(real, CollectionKind::full), 1);
      EXPECT_NEAR(mean_heap_mb(ours), mean_heap_mb(real), 1);
    }
  }
}

}  // namespace
}  // namespace gcsmith
