#include "app/cli/log_inputs.h"
#include "app/files/file_errors.h"
#include "validators/validator.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith validate LOG... [--truth FILE]

Checks that a JVM could have written the log. The status is 1 if it finds something.

  gcsmith validate gc.log --truth gc.jsonl
)";

std::string problems_in_words(const Findings& findings) {
  const std::size_t problems = findings.problems();
  const std::size_t unknown = findings.count(Standing::unknown);
  const auto share = [problems](std::size_t count) {
    return count == problems ? "all" : count == 0 ? "none" : std::to_string(count);
  };
  return fmt::format("{} problem{}, {}{} from damage to the file", problems, problems == 1 ? "" : "s",
                     unknown > 0 ? share(unknown) + " from wording that gcsmith does not know, " : "",
                     share(problems - unknown - findings.count(Standing::impossible)));
}

std::string pauses_in_words(const Validator& validator) {
  const std::int64_t count = validator.summary().pause_count;
  if (!validator.summary().has_pause_times() || (count == 0 && validator.counts().unparsed > 0))
    return "no pause whose time could be read";
  return fmt::format("{} pause{}", count, count == 1 ? "" : "s");
}

std::string verdict(const Validator& validator, bool has_truth) {
  const Findings& findings = validator.findings();
  const std::size_t problems = findings.problems();
  const std::size_t damage = findings.count(Standing::damage);
  const std::size_t hidden = findings.count(Standing::impossible) + findings.count(Standing::unknown) +
                             damage + findings.count(Standing::note) - findings.kept().size();
  const LineCounts& lines = validator.counts();
  return fmt::format(
      "{}{}: {} in {} lines, {} unparsed, {} skipped{}\n",
      problems == 0 ? std::string(damage == 0 ? "valid" : "valid, with the damage that the truth tells of")
                    : problems_in_words(findings),
      hidden > 0 ? fmt::format(" ({} not shown)", hidden) : "", pauses_in_words(validator),
      lines.understood + lines.unparsed + lines.skipped, lines.unparsed, lines.skipped,
      has_truth ? fmt::format("; {} values compared with the truth", validator.values_compared()) : "");
}

}  // namespace

ExitStatus validate(const Arguments& arguments) {
  const auto options = Options::read(
      arguments, usage,
      std::array{Option{"truth", "FILE", "also compare it with the file that run --truth wrote"}});
  if (!options) return done;
  std::optional<InputFile> truth_file;
  std::optional<EventFile> truth;
  if (const auto path = options->text("truth")) {
    InputFile& file = truth_file.emplace(*path);
    truth.emplace(file.stream(), file.name());
  }

  Validator validator(truth ? &*truth : nullptr);
  read_logs(options->operands(), validator, truth.has_value());
  const ExitStatus status = validator.findings().problems() == 0 ? done : found_something;
  std::string report;
  for (const std::string& line : validator.report()) report += line + '\n';
  try {
    print(report + verdict(validator, truth.has_value()));
  } catch (const ClosedPipe&) {
    return status;  // it still has to tell
  }
  return status;
}

}  // namespace gcsmith::cli
