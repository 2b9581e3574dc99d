#include <fmt/format.h>

#include "app/cli/axis_options.h"
#include "app/cli/progress.h"
#include "app/files/input_file.h"
#include "app/fuzz/adapters.h"
#include "app/fuzz/finding_files.h"
#include "app/fuzz/results_folder.h"
#include "app/fuzz/seeds.h"
#include "scenarios/quantities.h"
#include "sim/text.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith fuzz --parser 'COMMAND {}' --out-dir DIR [OPTIONS]

Runs a parser on random logs, and reports its crashes, hangs and wrong answers, grouped by cause and shrunk.
It may print a JSON object with pause_count, pause_total_ms, pause_max_ms and full_count, or some of them.
The status is 1 if there is a new finding. Ctrl-C ends it early, and keeps what was found.

  gcsmith fuzz --parser 'python3 my_parser.py {}' --out-dir results
  gcsmith fuzz --adapter gcviewer --classpath gcviewer.jar --out-dir results --time 10m
)";

constexpr auto fuzz_options = std::to_array<Option>({
    {"parser", "COMMAND", "a shell command, in which {} is the log"},
    {"persistent", nullptr, "start it once: it reads paths on standard input and answers each with a line"},
    {"adapter", "NAME", "in place of --parser: gcviewer, gctoolkit, garbagecat or jifa"},
    {"classpath", "JARS", "that parser's jars"},
    {"runs", "N", "how many logs (1000)"},
    {"time", "TIME", "or for how long"},
    {"timeout", "TIME", "after which the parser hangs (20s)"},
    {"tolerance", "TIME", "for each pause, if the parser keeps fewer digits than the log"},
    {"size", "SIZE", "give a slow parser excerpts of about this size"},
    {"require", "LIST", "dialects that it must read, such as unified-zgc, legacy or all", true},
    {"known", "FILE", "findings that do not fail the run, as listed in findings.txt"},
    {"repeat", "DIR", "only try the parser on the finding in that folder"},
    {"seeds", nullptr, "write a dictionary and seeds for libFuzzer, AFL++ and Jazzer; needs no parser"},
    {"force", nullptr, "replace earlier results in the folder"},
});

ParserCommand read_parser(const Options& options, const ScratchFolder& scratch) {
  options.forbid_together("parser", "adapter");
  ParserCommand parser =
      options.has("adapter")
          ? adapted_parser(options.needed("adapter"), options.needed("classpath"), scratch.path())
          : ParserCommand{options.needed("parser"), options.has("persistent")};
  if (!parser.is_persistent && parser.line.find("{}") == std::string::npos)
    throw InputError("--parser needs a {{}} where the log goes, or --persistent");
  parser.timeout = options.as("timeout", parse_time).value_or(parser.timeout);
  parser.tolerance = options.as("tolerance", parse_time).value_or(parser.tolerance);
  parser.largest_log = options.as("size", parse_size).value_or(parser.largest_log);
  return parser;
}

std::string parser_options(const Options& options) {
  std::vector<std::string> words;
  for (const std::string name : {"parser", "adapter", "classpath", "timeout", "tolerance"}) {
    if (options.has(name)) words.push_back(fmt::format("--{} {}", name, shell_quoted(options.needed(name))));
  }
  return fmt::format("{}{}", fmt::join(words, " "), options.has("persistent") ? " --persistent" : "");
}

ExitStatus repeat(const std::string& folder, const ParserCommand& parser, const ScratchFolder& scratch) {
  constexpr std::string_view not_found = "status 127";
  const StoredFinding finding(folder);
  const Verdict verdict(ParserDriver(parser, scratch.path() / "gc.log").ask(finding.log, parser.timeout),
                        finding.expected, parser.tolerance);
  if (verdict.answer.message.starts_with(not_found))
    throw InputError("the parser did not start: {}", verdict.answer.message);
  print(fmt::format("{}; {} values compared\n{}", headline_of(finding.expected, verdict), verdict.compared,
                    verdict.answer.message));
  return verdict.fault.empty() ? done : found_something;
}

CampaignPlan read_plan(const Options& options, const AxisRequest& request, ParserCommand parser) {
  CampaignPlan plan{std::move(parser), request.choices, {}, request.seed, request.jobs};
  for (const std::string& list : options.all("require")) {
    for (const std::string_view name : split(list, ',')) plan.required.push_back(lower_case(name));
  }
  constexpr std::int64_t endless = 1'000'000'000;
  plan.runs = static_cast<std::size_t>(
      options.integer("runs", 1, endless).value_or(options.has("time") ? endless : 1000));
  plan.time = options.as("time", parse_time).value_or(never);
  return plan;
}

void write_seeds_for(const AxisRequest& request, const Options& options) {
  const std::size_t count =
      write_seeds(request.folder, request.choices, request.seed, request.jobs, options.has("force"));
  tell(fmt::format("gcsmith: gc.dict and {} seeds in {}", count, request.folder));
}

void print_outcome(const Campaign& campaign, const std::vector<std::string>& findings, std::size_t known) {
  print(fmt::format(
      "{}{} runs, {} values compared, {} runs failed, {} damaged logs refused; {} new findings, {} known\n",
      fmt::join(findings, ""), campaign.runs, campaign.compared, campaign.failed_runs,
      campaign.refused_damage, findings.size(), known));
  if (campaign.not_looked_into > 0)
    tell(fmt::format("gcsmith: warning: {} before {} other failing logs were looked into",
                     is_interrupted() ? "a signal came" : "the time ran out", campaign.not_looked_into));
  if (campaign.compared == 0)
    tell(
        "gcsmith: warning: the parser printed no figures, so only crashes, hangs and refusals could be "
        "found");
}

ExitStatus run_campaign(const Options& options, const AxisRequest& request, const CampaignPlan& plan) {
  // It goes last, so that the folders are tidied before a signal has its way.
  std::optional<InterruptionDeferred> deferred;
  const ResultsFolder results(request.folder, options.has("force"));
  if (options.has("seeds")) check_room_for_seeds(request.folder, options.has("force"));
  Casebook casebook;
  if (const auto path = options.text("known"))
    casebook.add_known(read_whole_file(*path, std::size_t{1} << 20U), *path);
  const std::size_t known = casebook.cases().size();
  Campaign campaign(plan, casebook);
  const Support& support = campaign.support();
  print(fmt::format(
      "reads: {}\nunsupported: {}\n", fmt::join(support.read, " "),
      support.unsupported.empty() ? "none" : fmt::format("{}", fmt::join(support.unsupported, " "))));

  const auto save = [&] { return results.write(casebook, support, parser_options(options)); };
  deferred.emplace();
  try {
    ProgressBar progress("runs", options.has("time") ? 0 : plan.runs);
    campaign.run([&] { progress.advance(); });
  } catch (const InputError&) {
    if (casebook.cases().size() > known) tell(fmt::format("{}", fmt::join(save(), "")));
    throw;
  }
  if (campaign.runs == 0) throw InputError("the time was up before the first run");
  const std::vector<std::string> findings = save();
  if (options.has("seeds") && !is_interrupted()) write_seeds_for(request, options);
  print_outcome(campaign, findings, known);
  return findings.empty() ? done : found_something;
}

}  // namespace

ExitStatus fuzz(const Arguments& arguments) {
  const auto options = Options::read(arguments, usage, joined(fuzz_options, axis_options));
  if (!options) return done;
  const ScratchFolder scratch;
  if (const auto folder = options->text("repeat"))
    return repeat(*folder, read_parser(*options, scratch), scratch);
  const AxisRequest request(*options);
  if (options->has("seeds") && !options->has("parser") && !options->has("adapter")) {
    write_seeds_for(request, *options);
    return done;
  }
  return run_campaign(*options, request, read_plan(*options, request, read_parser(*options, scratch)));
}

}  // namespace gcsmith::cli
