#include "sim/diagnosis/remedies.h"

#include <fmt/format.h>

#include "app/corpus/axes.h"
#include "app/corpus/recipe.h"
#include "emitters/explain/advice.h"
#include "sim/diagnosis/change_point.h"
#include "sim/flags/override.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

TEST(ChangePoint, IsFoundBehindAWarmUp) {
  std::vector<SeriesPoint> series;
  series.reserve(50);
  for (int x = 0; x < 50; ++x)
    series.push_back({1.0 * x, std::min(x, 5) * 10.0 + std::max(x - 30, 0) + x % 2 * 0.3});
  const ChangePoint change = find_change_point(series);
  EXPECT_EQ(change.onset, 30U);
  EXPECT_NEAR(change.hinge.level, 50, 0.5);
  EXPECT_NEAR(change.hinge.slope, 1, 0.05);
}

std::vector<Point> points_on(const JvmFacts& jvm) {
  std::vector<Point> points;
  points.reserve(names_of<Problem>.size());
  for (std::size_t index = 0; index < names_of<Problem>.size(); ++index)
    points.push_back({.problem = static_cast<Problem>(index), .jvm = jvm});
  for (const auto& [problem, variant] :
       {std::pair(Problem::gc_locker, "retries"), {Problem::metaspace, "limit"}})
    points.push_back({.problem = problem, .variant = variant, .jvm = jvm});
  return points;
}

void check_remedies(const JvmFacts& jvm, const RunSettings& settings) {
  const Phrasebook words(Language::en);
  for (const Point& point : points_on(jvm)) {
    const bool is_of_g1_only = point.problem == Problem::humongous_churn;
    for (const Remedy& remedy :
         is_of_g1_only&& jvm.collector != CollectorKind::g1 ? std::vector<Remedy>{} : remedies_for(point)) {
      EXPECT_TRUE(words.sentences().contains(fmt::format("remedy.{}", remedy.key))) << remedy.key;
      RunSettings changed = settings;
      changed.java_options = overridden(settings.java_options, remedy.flags);
      const Scenario nothing;
      EXPECT_NO_THROW(Simulation(nothing, changed))
          << fmt::format("JDK {}: {}", settings.jdk, fmt::join(changed.java_options, " "));
    }
  }
}

TEST(Remedies, AreAcceptedByEveryCollectorOnEveryJdk) {
  for (std::size_t index = 0; index < axes::collectors.size(); ++index) {
    const axes::Collector& collector = axes::collectors.at(index);
    for (const int jdk : {0, 6, 7, 8, 11, 17, 21, 22, 25}) {
      if (!collector.releases.has(jdk)) continue;
      RunSettings settings{.jdk = jdk, .java_options = collector_flags(index, jdk)};
      if (jdk == 0) settings = {.java_options = settings.java_options, .vm = VmKind::openj9};
      settings.java_options.emplace_back("-Xmx1g");
      check_remedies({.collector = collector.kind,
                      .jdks = {settings.jdk, settings.jdk},
                      .max_heap = gibibytes(1),
                      .largest_young = mebibytes(300),
                      .cpus = 8},
                     settings);
    }
  }
}

}  // namespace
}  // namespace gcsmith
