#include "app/cli/fitting.h"
#include "app/cli/log_inputs.h"
#include "app/cli/page_title.h"
#include "app/cli/progress.h"
#include "app/cli/subject.h"
#include "app/compare/run_names.h"
#include "app/files/input_file.h"
#include "app/files/output_file.h"
#include "app/in_parallel.h"
#include "app/narrated_run.h"
#include "emitters/report/page.h"
#include "sim/flags/override.h"
#include "sim/printable.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage =
    R"(gcsmith compare SCENARIO | LOG [--vary KEY=VALUES]... [-- FLAGS [-- OTHER_FLAGS]...]

Runs one scenario under several sets of flags, each with its own --jdk if need be, and under every combination of
the --vary options. A log is first fitted, as by gcsmith fit.

  gcsmith compare cache --duration 1h --vary collector=parallel,g1,zgc,shenandoah --vary heap=1g,2g,4g
  gcsmith compare gc.log --vary heap=1x,2x --vary load=1,3 -- -- --jdk 25 -XX:+UseG1GC
)";

constexpr auto compare_options = std::to_array<Option>({
    {"vary", "KEY=VALUES",
     "collector, heap (4g or 2x), load, jdk, vm, cpus or a flag's name; or a list of flags", true},
    {"seeds", "N", "how many seeds each is run with (3)"},
    {"csv", nullptr, "print CSV"},
    {"output,o", "FILE", "also write a report with overlaid plots"},
    {"jobs", "N", "how many to run at once (all cores)"},
    language_option,
});

std::vector<Variant> read_variants(const Options& options, Arguments rest) {
  std::vector<Variant> variants;
  do {
    const bool has_more = std::ranges::count(rest, "--") > 0;
    auto [words, others] = split_at_dashes(rest);
    variants.push_back(variant_of(words));
    if (!has_more) break;
    rest = std::move(others);
  } while (true);
  for (const std::string& option : options.all("vary")) variants = crossed(variants, option);
  return variants;
}

struct Candidate {
  Scenario scenario;
  RunSettings settings;
  std::vector<std::string> warnings;
};

// Throws InputError if the JVM would not start.
Candidate candidate_for(const Variant& variant, RunRequest& request) {
  RunSettings settings = request.settings;
  settings.jdk = variant.jdk.value_or(settings.jdk);
  settings.vm = variant.vm.value_or(settings.vm);
  settings.host.cpus = variant.cpus.value_or(settings.host.cpus);
  const Simulation as_given(request.scenario, request.settings);
  Arguments words = flags_for(variant, settings.jdk, as_given.setup());
  words.insert(words.end(), variant.flags.begin(), variant.flags.end());
  settings.java_options = request.java_options(words, settings, true);
  Candidate candidate{under_load(request.scenario, variant.load), settings};
  candidate.warnings = Simulation(candidate.scenario, settings).warnings();
  return candidate;
}

// A refusal quotes the flag, so the table has the one that the GC flags alone meet with.
std::string public_refusal(const Variant& public_part, RunRequest& request) {
  try {
    candidate_for(public_part, request);
  } catch (const InputError& error) {
    return error.what();
  }
  return "a flag that is not shown here is refused";
}

// Gives a run and a candidate for each variant. Throws InputError if none would start.
std::vector<ComparedRun> plan_runs(const std::vector<Variant>& variants, RunRequest& request,
                                   std::vector<Candidate>& candidates) {
  const ReadFile read_file = [](const std::string& path) {
    return read_whole_file(path, std::size_t{16} << 20U);
  };
  std::vector<ComparedRun> runs;
  std::vector<std::string> refusals;
  for (const Variant& variant : variants) {
    const Variant public_part = public_part_of(variant, read_file);
    ComparedRun& run = runs.emplace_back(
        ComparedRun{printable_on_one_line(public_part.name.empty() ? request.name : public_part.name)});
    Candidate& candidate = candidates.emplace_back();
    try {
      candidate = candidate_for(variant, request);
    } catch (const InputError& error) {
      run.refusal = printable_on_one_line(public_refusal(public_part, request));
      if (refusals.emplace_back(error.what()) != run.refusal) candidate.warnings = {error.what()};
    }
  }
  if (refusals.size() == runs.size()) throw InputError("{}", refusals.front());
  number_namesakes(runs);
  for (std::size_t index = 0; index < runs.size(); ++index) {
    for (const std::string& warning : candidates[index].warnings)
      tell(fmt::format("gcsmith: warning: {}: {}", runs[index].name, warning));
  }
  return runs;
}

std::string page_of(Report report, const std::vector<ComparedRun>& runs,
                    const std::vector<Candidate>& candidates, const Phrasebook& words, std::size_t jobs) {
  const std::size_t fewest_entries = std::clamp<std::size_t>(3000 / runs.size(), 5, 400);
  std::vector<RecentLines> no_lines(runs.size());
  std::deque<Chronicle> chronicles;
  for (RecentLines& lines : no_lines)
    chronicles.emplace_back(
        words, lines, [] {}, fewest_entries);
  in_parallel(runs.size(), jobs, [&](std::size_t index, std::size_t /*job*/) {
    if (!runs[index].refusal.empty()) return;
    DiscardingSink nowhere;
    NarratedRun(
        candidates[index].scenario, candidates[index].settings, nowhere,
        [&](const Episode& episode) { chronicles[index].add(episode); }, false)
        .run({});
  });
  for (std::size_t index = 0; index < runs.size(); ++index)
    report.runs.push_back({runs[index].name, {}, &chronicles[index]});
  return report_page(report, words);
}

}  // namespace

ExitStatus compare(const Arguments& arguments) {
  const auto [own, rest] = split_at_dashes(arguments);
  const auto options = Options::read(own, usage, joined(compare_options, run_options));
  if (!options) return done;
  const Phrasebook words(read_language(*options));
  const std::vector<Variant> variants = read_variants(*options, rest);
  const auto seeds = static_cast<std::size_t>(options->integer("seeds", 1, 1000).value_or(3));
  const auto jobs = static_cast<std::size_t>(options->integer("jobs", 1, 1024).value_or(usable_cores()));
  const bool is_a_log = !names_a_scenario(*options);
  const std::optional<Fit> fitted = is_a_log ? std::optional(fit_logs(options->operands())) : std::nullopt;
  if (fitted) tell(likeness_table(*fitted, words));
  RunRequest request(*options, {}, false, fitted ? std::optional(fitted->scenario) : std::nullopt);
  if (is_a_log) request.name = title_of_log(options->operands());
  request.settle_start();

  std::vector<Candidate> candidates;
  std::vector<ComparedRun> runs = plan_runs(variants, request, candidates);
  for (ComparedRun& run : runs) run.by_seed.resize(run.refusal.empty() ? seeds : 0);
  std::optional<OutputFile> page;
  if (const auto path = options->text("output")) {
    forbid_overwriting(*path, request.input_files);
    if (is_a_log) forbid_overwriting(*path, files_of(options->operands()));
    page.emplace(*path);
  }
  {
    ProgressBar progress("runs", runs.size() * seeds);
    in_parallel(runs.size() * seeds, jobs, [&](std::size_t index, std::size_t /*job*/) {
      RunSettings settings = candidates[index / seeds].settings;
      settings.seed += index % seeds;
      if (runs[index / seeds].refusal.empty())
        runs[index / seeds].by_seed[index % seeds] = outcome_of(candidates[index / seeds].scenario, settings);
      progress.advance();
    });
  }

  Report report{.title = request.name,
                .table = comparison_table(runs, words),
                .footnotes = {words.say("compare.spread", {static_cast<std::int64_t>(seeds)})}};
  if (!request.scenario.unknowns.empty()) report.footnotes.push_back(words.say("compare.leans"));
  for (const Unknown unknown : request.scenario.unknowns)
    report.footnotes.push_back("- " + words.say(fmt::format("unknown.{}", name_of(unknown))));
  // The page comes first, for whoever reads the table may close the pipe.
  if (page) {
    page->write(page_of(report, runs, candidates, words, jobs));
    page->commit();
  }
  const std::string footnotes = fmt::format("{}", fmt::join(report.footnotes, "\n"));
  print(options->has("csv") ? comparison_csv(runs)
                            : fmt::format("{}\n{}\n", aligned(report.table), footnotes));
  if (options->has("csv")) tell(footnotes);
  return done;
}

}  // namespace gcsmith::cli
