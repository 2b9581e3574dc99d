#include "emitters/explain/glossary.h"

#include <regex>

#include "app/corpus/coverage.h"
#include "app/corpus/plan.h"
#include "sim/diagnosis/point.h"
#include "tests/support/harness.h"
#include "validators/read/line_anatomy.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

bool has_chinese(std::string_view text) {
  return std::ranges::any_of(text, [](char each) { return static_cast<unsigned char>(each) >= 0xe4; });
}

class Glossaries : public testing::TestWithParam<Language> {
 protected:
  void expect_explained(const Fragment& fragment, std::set<std::string>& faults) const {
    const Gloss gloss = glossary_.gloss(fragment);
    const auto is_missing = [](std::string_view text) {
      return text.empty() || has_chinese(text) != (GetParam() == Language::zh);
    };
    if (gloss.topic == nullptr || is_missing(gloss.topic->explanation) ||
        gloss.labels.size() != fragment.values.size()) {
      faults.insert(fragment.wording);
      return;
    }
    for (std::size_t index = 0; index < gloss.labels.size(); ++index) {
      if (fragment.values[index].find_first_not_of(' ') != std::string::npos &&
          is_missing(gloss.labels[index]))
        faults.insert(fragment.wording + " field " + std::to_string(index));
    }
  }

 private:
  Glossary glossary_{GetParam()};
};

TEST_P(Glossaries, ExplainEveryPatternWithALabelForEachField) {
  const std::regex xml(R"re(^( |\{\})*(</?[a-z?{]|[\w-]+="))re", std::regex::icase);
  std::set<std::string> faults;
  for (const Wording* wording : written_wordings()) {
    const std::string text(wording->text);
    // An element is written in pieces, and explained whole; the next test meets each.
    if (!std::regex_search(text, xml))
      expect_explained({text, std::vector<std::string>(wording->print_field.size())}, faults);
  }
  EXPECT_THAT(faults, IsEmpty());
}

TEST_P(Glossaries, LabelEveryFieldThatACorpusPrints) {
  std::set<std::string> faults;
  std::set<std::string> seen;
  LineDissector dissector([&](const LineAnatomy& line) {
    for (const Fragment& fragment : line.fragments) {
      if (seen.insert(fragment.wording + std::string(fragment.decorator)).second)
        expect_explained(fragment, faults);
    }
  });
  for (const Recipe& recipe : plan_corpus(Choices(), 1, 750).recipes) {
    EventSink nowhere;
    if (recipe[Axis::hazard] == 0 || recipe.dialect() == Dialect::openj9)
      LogReader(nowhere, &dissector).read("log", text_of(Sample(recipe).passages));
  }
  EXPECT_GT(seen.size(), 400);
  EXPECT_THAT(faults, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Both, Glossaries, testing::Values(Language::en, Language::zh));

TEST(Phrasebook, HasEachSentenceInBothLanguagesWithTheSameFigures) {
  const auto figures_in = [](std::string_view sentence) {
    std::set<char> figures;
    for (std::size_t at = sentence.find('{'); at != std::string_view::npos; at = sentence.find('{', at + 1))
      figures.insert(sentence[at + 1]);
    return figures;
  };
  const Phrasebook chinese(Language::zh);
  const Phrasebook english(Language::en);
  for (const auto& [key, sentence] : english.sentences())
    EXPECT_EQ(figures_in(sentence), figures_in(chinese.sentences().at(key))) << key;
  for (const std::string_view rule : names_of<Rule>)
    EXPECT_TRUE(chinese.sentences().contains("rule." + std::string(rule)));
  for (const std::string_view name : names_of<Problem>) EXPECT_TRUE(chinese.sentences().contains(name));
  for (const std::string_view name : names_of<Unknown>)
    EXPECT_TRUE(chinese.sentences().contains("unknown." + std::string(name)));
  for (const std::string_view kind : names_of<CollectionKind>)
    EXPECT_TRUE(chinese.sentences().contains("kind." + std::string(kind)));
}

}  // namespace
}  // namespace gcsmith
