#include "app/fuzz/finding_files.h"

#include <fmt/format.h>
#include <rapidjson/document.h>
#include <rapidjson/pointer.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "app/files/input_file.h"
#include "app/files/whole_files.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

std::string shown(std::optional<double> figure) { return figure ? fmt::format("{:.10g}", *figure) : "null"; }

// A parser's output may be in any encoding, and may try to end the block that quotes it.
std::string quotable(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(
      plain, [](char each) { return each != '\n' && each != '\t' && (each < ' ' || each > '~'); }, '?');
  return boost::algorithm::replace_all_copy(plain, "```", "'''");
}

void write_figures(JsonLines& json, std::string_view key, const PauseFigures& figures) {
  json.object(key, [&] {
    for (std::size_t index = 0; index < figures.size(); ++index) {
      const double figure = figures.at(index).value_or(std::nan(""));
      if (!std::isfinite(figure)) {
        json.null(figure_keys.at(index));
      } else if (figure == std::floor(figure) && std::abs(figure) < 1e15) {
        json(figure_keys.at(index), Count{static_cast<std::int64_t>(figure)});
      } else {
        json(figure_keys.at(index), figure);
      }
    }
  });
}

std::string table_of(const Acceptable& expected, const Answer& answer) {
  if (answer.kind != Answer::Kind::read)
    return answer.message.empty() ? "" : fmt::format("```\n{}\n```\n\n", quotable(answer.message));
  std::string table = "| | The log | The parser |\n|---|---|---|\n";
  for (std::size_t index = 0; index < figure_keys.size(); ++index) {
    if (answer.figures.at(index))
      table += fmt::format("| `{}` | {} | {} |\n", figure_keys.at(index), shown(expected.exact.at(index)),
                           shown(answer.figures.at(index)));
  }
  return table + '\n';
}

std::string report_of(const std::string& key, const Failure& example, const std::string& repeat) {
  constexpr std::size_t most_quoted = 8000;
  const Sample& sample = example.log.sample();
  const Recipe& recipe = sample.recipe;
  const Acceptable expected = example.log.acceptable();
  const std::string log = example.log.text();
  std::string text =
      fmt::format("# {}\n\nOn the log below, {}.\n\n{}", key, headline_of(expected, example.verdict),
                  table_of(expected, example.verdict.answer));
  text += fmt::format("- JVM: {}{}\n- Flags: `{}`\n", recipe.jdk() == 0 ? "" : "JDK ",
                      recipe.value(Axis::jdk), fmt::join(sample.settings.java_options, " "));
  if (sample.hazard != nullptr) text += fmt::format("- {}.\n", sample.hazard->description);
  text += fmt::format(
      "- The log is an excerpt of a run that gcsmith {} simulated{}. Its wording was checked against {}.\n\n",
      GCSMITH_VERSION, example.log.has_hole() ? ", behind the header of that run" : "",
      was_checked_on_a_real_jvm(recipe) ? "a real JVM of that version" : "the JVM's source and public logs");
  const std::size_t cut = log.size() > most_quoted ? log.rfind('\n', log.size() - most_quoted) + 1 : 0;
  text += fmt::format("```\n{}{}```\n\n", quotable(std::string_view(log).substr(cut)),
                      log.ends_with('\n') ? "" : "\n");
  if (cut > 0) text += "That is the end of it; `gc.log` has all.\n\n";
  return text + fmt::format("To repeat it:\n\n```\n{}\n```\n", quotable(repeat));
}

}  // namespace

std::string headline_of(const Acceptable& expected, const Verdict& verdict) {
  if (verdict.fault == "hang") return "the parser does not end in time";
  if (verdict.fault == "refusal") return "the parser refuses a log that is whole";
  if (verdict.fault != "wrong") return verdict.fault.empty() ? "the parser is right" : "the parser crashes";
  const auto index = static_cast<std::size_t>(
      std::ranges::find_if(verdict.errors, [](double error) { return error != 0; }) - verdict.errors.begin());
  return fmt::format("the parser gives a {} of {}, and the log has {}", figure_keys.at(index),
                     shown(verdict.answer.figures.at(index)), shown(expected.exact.at(index)));
}

std::string write_finding(const fs::path& folder, const std::string& key, const Failure& example,
                          std::int64_t failures, const std::string& parser_options) {
  const Sample& sample = example.log.sample();
  const Acceptable expected = example.log.acceptable();
  const std::string repeat =
      fmt::format("gcsmith fuzz {} --repeat {}", parser_options, shell_quoted(folder.string()));
  const std::string values = json_line([&](JsonLines& json) {
    json("format", "gcsmith-finding"sv);
    json("version", Count{1});
    json("gcsmith", std::string_view(GCSMITH_VERSION));
    json("cause", key);
    json("failing_logs", Count{failures});
    json("jdk", sample.recipe.value(Axis::jdk));
    json("flags", sample.settings.java_options);
    json("hazards", sample.run.hazards);
    write_figures(json, "expected", expected.exact);
    write_figures(json, "expected_at_most", expected.most);
    json("digits_ms", expected.digits_ms);
    json("may_refuse", expected.may_refuse);
    write_figures(json, "actual", example.verdict.answer.figures);
    json("message", quotable(example.verdict.answer.message));
    json("repeat", quotable(repeat));
    json("whole_log", sample.command("scenario.toml", "whole"));
  });
  std::string report = report_of(key, example, repeat);
  make_folder(folder);
  const std::array contents{example.log.text(), sample.scenario.toml, values, report};
  for (std::size_t index = 0; index < contents.size(); ++index)
    write_whole_file(folder / finding_files.at(index), contents.at(index));
  return report;
}

StoredFinding::StoredFinding(const fs::path& folder) {
  constexpr std::size_t largest = std::size_t{64} << 20U;
  const std::string path = (folder / "finding.json").string();
  rapidjson::Document values;
  values.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(
      read_whole_file(path, largest).c_str());
  const auto number_at = [&](const std::string& pointer) {
    const rapidjson::Value* value = rapidjson::Pointer(pointer.c_str()).Get(values);
    return value != nullptr && value->IsNumber() ? std::optional(value->GetDouble()) : std::nullopt;
  };
  if (values.HasParseError() || !number_at("/digits_ms"))
    throw InputError("{} is not a finding of gcsmith fuzz", path);
  for (std::size_t index = 0; index < figure_keys.size(); ++index) {
    expected.exact.at(index) = number_at(fmt::format("/expected/{}", figure_keys.at(index)));
    expected.most.at(index) = number_at(fmt::format("/expected_at_most/{}", figure_keys.at(index)));
  }
  expected.digits_ms = number_at("/digits_ms").value_or(0);
  expected.may_refuse = values.HasMember("may_refuse");
  log = read_whole_file((folder / "gc.log").string(), largest);
}

}  // namespace gcsmith
