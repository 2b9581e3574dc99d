// Runs the commands that the manual prints, and checks what the lessons claim of them.

#include <regex>

#include "sim/text.h"
#include "tests/support/shell.h"

namespace gcsmith {
namespace {

class Manual : public Shell, public testing::WithParamInterface<std::string> {};

// Lines that give a command's form, or that need a jar or real time, are no examples.
bool is_example(const std::string& line) {
  static const std::regex command("^    (parallel )?(build/)?gcsmith .*");
  static const std::regex form(R"(\b(LOG|SCENARIO|DIR|NAME|TOPIC)\b|\[--|--pace|--adapter|my_parser)");
  return std::regex_match(line, command) && !std::regex_search(line, form);
}

TEST_P(Manual, ItsCommandsRunAndShowWhatItSays) {
  const std::regex claim("(You see|You no longer see|你会看到|不再出现)[^`]*((`[^`]+`(, |、)?)+)");
  const std::regex quoted("`([^`]+)`");
  const std::string page = project_file(GetParam());
  std::string output;
  int commands = 0;
  for (const std::string_view each : split(page, '\n')) {
    const std::string line(each);
    if (is_example(line)) {
      const Outcome outcome = sh("export HOME=$PWD; " + replaced_everywhere(line, "build/", ""));
      EXPECT_EQ(outcome.status, 0) << line << outcome.err;
      output = outcome.out;
      ++commands;
    }
    for (std::sregex_iterator said(line.begin(), line.end(), claim); said != std::sregex_iterator(); ++said) {
      const std::string texts = (*said)[2];
      const bool is_seen = (*said)[1] == "You see" || (*said)[1] == "你会看到";
      for (std::sregex_iterator text(texts.begin(), texts.end(), quoted); text != std::sregex_iterator();
           ++text)
        EXPECT_EQ(output.find((*text)[1]) != std::string::npos, is_seen) << line;
    }
  }
  EXPECT_GT(commands, 0);
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual,
                         testing::Values("README.md", "docs/command-line.md", "docs/corpus.md",
                                         "docs/fuzzing.md", "docs/teaching.md", "docs/diagnosis.md",
                                         "docs/fitting.md", "docs/lessons.md", "docs/lessons.zh.md"));

class Help : public Shell {};

TEST_F(Help, EachCommandHasAnExample) {
  for (const std::string name : {"run", "parse", "validate", "corpus", "fuzz", "explain", "report", "compare",
                                 "fit", "replay", "list", "show"})
    EXPECT_THAT(sh("gcsmith " + name + " --help").out, HasSubstr("\n  gcsmith " + name + ' '));
  EXPECT_THAT(sh("gcsmith --version").out, testing::StartsWith("gcsmith 0."));
}

}  // namespace
}  // namespace gcsmith
