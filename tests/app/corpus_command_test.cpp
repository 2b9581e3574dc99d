#include "app/corpus/plan.h"
#include "app/corpus/sample.h"
#include "emitters/hazards/press.h"
#include "tests/support/shell.h"

namespace gcsmith {
namespace {

class CorpusCommand : public Shell {};

TEST_F(CorpusCommand, CoversEveryLineShapeAndMatchesItsTruth) {
  const Outcome made = sh("gcsmith corpus --out-dir c");
  EXPECT_THAT(made.out, testing::StartsWith("line shapes: "));
  EXPECT_THAT(made.out, Not(HasSubstr("missing")));
  const Outcome checked =
      sh("for log in c/*.log; do gcsmith validate $log --truth ${log%.log}.truth.jsonl > out && echo ok || "
         "cat out; done | uniq -c");
  EXPECT_EQ(checked.out, "   1000 ok\n");
}

TEST_F(CorpusCommand, HasEveryPossiblePair) {
  const Choices choices;
  const Plan plan = plan_corpus(choices, 1, 1000);
  Random random(7, Purpose::recipes);
  for (int draws = 0; draws < 300; ++draws) {
    const Recipe drawn = choices.draw(random);
    const Axis a = all_axes.at(static_cast<std::size_t>(draws) % axis_count);
    const Axis b = all_axes.at(static_cast<std::size_t>(draws) / axis_count % axis_count);
    EXPECT_TRUE(
        std::ranges::any_of(std::span(plan.recipes).first(plan.needed_for_pairs),
                            [&](const Recipe& each) { return each[a] == drawn[a] && each[b] == drawn[b]; }))
        << drawn.name();
  }
}

TEST_F(CorpusCommand, ShardsUnderGnuParallelMakeTheWhole) {
  const Outcome outcome =
      sh("gcsmith corpus --count 50 --out-dir whole --jobs 1 && "
         "HOME=. parallel gcsmith corpus --count 50 --out-dir shards --shard {}/3 ::: 1 2 3 && diff -r whole "
         "shards");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(CorpusCommand, ResumesAndKeepsOtherCorporaApart) {
  const std::string make = "gcsmith corpus --count 12 --out-dir ";
  ASSERT_EQ(sh(make + "a && cp -r a b && set -- b/*.log && rm $1 && echo kept > $2").status, 0);
  EXPECT_EQ(sh(make + "b").out, sh(make + "a").out);
  EXPECT_EQ(sh("diff -rq a b | wc -l").out, "1\n");
  EXPECT_THAT(sh(make + "a --seed 2").err, HasSubstr("another corpus"));
  EXPECT_THAT(sh("rm b/manifest.json; " + make + "b").err, HasSubstr("already there"));
}

TEST_F(CorpusCommand, EachManifestHasTheCommandThatMakesItsFilesAgain) {
  const Outcome outcome =
      sh("gcsmith corpus --count 80 --out-dir a && cp -r a b && cd b && rm *.log *.truth.jsonl && "
         "cut -d'\"' -f14 *.manifest.json | sh 2>/dev/null && diff -r ../a . >&2");
  EXPECT_EQ(outcome.status, 0) << outcome.err.substr(0, 2000);
}

TEST_F(CorpusCommand, FiltersLabelsAndGivesTemplates) {
  ASSERT_EQ(sh("gcsmith corpus --out-dir c --count 1 --jdk 17 --collector serial --scenario leak --heap 256m "
               "--logging terse --decorators default --hazard none --templates")
                .status,
            0);
  const std::string stem = "c/jdk17_serial_leak_256m_terse_1";
  EXPECT_THAT(read(stem + ".manifest.json"), HasSubstr(R"("labels":[{"label":"leak","from_uptime_ns":)"));
  EXPECT_THAT(read(stem + ".lines.jsonl"),
              HasSubstr(R"({"line":1,"template":"[{}][{}][{}] Using {}","fields":["0.0)"));
  EXPECT_THAT(sh("gcsmith corpus --out-dir d --jdk 21 --collector cms").err, HasSubstr("no log fits"));
}

TEST(Hazards, TruthTellsWhatWasDestroyed) {
  Recipe recipe;
  recipe[Axis::hazard] = value_named(Axis::hazard, "cut-head");
  Sample sample(recipe);
  const Expectation left = expectation_of(sample.passages);
  StringSink log;
  StringSink truth;
  Press press(log, &truth, sample.run);
  for (const Passage& passage : sample.passages) press.take(passage);
  press.finish();
  EXPECT_THAT(truth.text, HasSubstr(R"("destroyed_by":"cut-head")"));
  EXPECT_LT(left.certain.pause_count, expectation_of(Sample(Recipe{}).passages).certain.pause_count);
  // What the hazard spared is still checked.
  const std::size_t last = log.text.rfind("Eden regions: ");
  EXPECT_THAT(validate(log.text.insert(last + 14, "1"), truth.text), HasSubstr("impossible: truth"));
}

TEST_F(CorpusCommand, AHazardHappensOnlyWhereItCan) {
  EXPECT_THAT(sh("gcsmith run textbook --jdk 21 --hazard nul-run").err,
              HasSubstr("it needs a log file of JDK 8"));
  EXPECT_THAT(sh("gcsmith run textbook --hazard CRLF --hazard decimal-comma").out,
              testing::ContainsRegex("[0-9],[0-9]+.*\r\n"));
}

}  // namespace
}  // namespace gcsmith
