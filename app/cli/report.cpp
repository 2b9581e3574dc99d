#include "app/cli/log_inputs.h"
#include "app/cli/page_title.h"
#include "app/cli/subject.h"
#include "app/diagnose.h"
#include "app/files/output_file.h"
#include "app/narrated_run.h"
#include "app/privacy/gc_text.h"
#include "emitters/report/page.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith report LOG | SCENARIO -o FILE.html [OPTIONS] [-- JAVA_FLAGS]

Writes one HTML file that works offline: figures, diagnosis, plots, and a heap to step through.
Of a log it quotes GC text only, so that it can be passed around.

  gcsmith report gc.log -o gc.html
  gcsmith report humongous-buffers -o g1.html --lang zh
)";

constexpr auto report_options =
    std::to_array<Option>({{"output,o", "FILE", "write the page here"}, language_option});
constexpr std::size_t fewest_entries = 600;

struct Findings {
  std::string page(Report report, CollectorKind collector, Chronicle& chronicle, const Diagnosed& diagnosed,
                   const Phrasebook& words) const {
    chronicle.finish();
    report.overview = &overview;
    report.diagnosis = diagnosed.worded(words);
    report.runs = {{report.title, collector, &chronicle}};
    return report_page(report, words);
  }

  RecentLines lines;
  Overview overview;
  Diagnosis diagnosis;
};

std::string page_of_log(const Arguments& paths, const Phrasebook& words) {
  Findings found;
  GcText gc_text(found.lines);
  Chronicle chronicle(
      words, found.lines, [&] { gc_text.flush(); }, fewest_entries);
  EpisodeFinder finder([&](const Episode& episode) { chronicle.add(episode); });
  EventFanOut sinks({&found.overview, &found.diagnosis, &finder, &chronicle});
  LogReader reader(sinks, &gc_text);
  read_logs(paths, reader);
  const CollectorKind collector = reader.provenance().collector();
  return found.page({title_of_log(paths), std::string(name_of(collector))}, collector, chronicle,
                    diagnose_log(found.diagnosis, reader), words);
}

std::string page_of_scenario(const RunRequest& request, const Phrasebook& words) {
  Findings found;
  std::optional<NarratedRun> run;
  Chronicle chronicle(
      words, found.lines, [&] { run->text().flush(); }, fewest_entries);
  run.emplace(
      request.scenario, request.settings, found.lines,
      [&](const Episode& episode) { chronicle.add(episode); }, true);
  const Simulation& simulation = run->simulation();
  tell_set_up(request, simulation);
  run->run({&found.overview, &found.diagnosis, &chronicle});
  return found.page(
      {.title = request.name,
       .subtitle = set_up_of(simulation.setup()),
       .footnotes = {request.scenario.description}},
      simulation.setup().collector, chronicle,
      diagnose_scenario(found.diagnosis, found.overview, simulation, request.scenario, request.settings),
      words);
}

}  // namespace

ExitStatus report(const Arguments& arguments) {
  const auto [own, java_words] = split_at_dashes(arguments);
  const auto options = Options::read(own, usage, joined(report_options, run_options));
  if (!options) return done;
  const std::string path = options->needed("output");
  const Phrasebook words(read_language(*options));
  std::optional<RunRequest> request;
  if (names_a_scenario(*options)) {
    request.emplace(*options, java_words, false).settle_start();
  } else {
    forbid_run_options(*options, java_words);
  }
  forbid_overwriting(path, request ? request->input_files : files_of(options->operands()));
  OutputFile out(path);
  out.write(request ? page_of_scenario(*request, words) : page_of_log(options->operands(), words));
  out.commit();
  return done;
}

}  // namespace gcsmith::cli
