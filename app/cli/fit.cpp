#include "app/cli/fitting.h"
#include "app/cli/log_inputs.h"
#include "app/cli/subject.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith fit LOG... -o SCENARIO.toml

Finds a short scenario that behaves like a real log, and prints real and simulated figures side by side. Only GC
flags and numbers reach the scenario.

  gcsmith fit gc.log -o service.toml
  gcsmith compare service.toml --vary heap=1x,2x
)";

}  // namespace

ExitStatus fit(const Arguments& arguments) {
  const auto options = Options::read(
      arguments, usage, std::array{Option{"output,o", "FILE", "write the scenario here"}, language_option});
  if (!options) return done;
  const std::string path = options->needed("output");
  const Phrasebook words(read_language(*options));
  forbid_overwriting(path, files_of(options->operands()));
  OutputFile out(path);
  const Fit fitted = fit_logs(options->operands());
  out.write(fitted.scenario);
  out.commit();

  std::string text = fmt::format("{}\n{}\n", likeness_table(fitted, words), words.say("fit.unknown"));
  for (const Unknown unknown : fitted.unknowns)
    text += fmt::format("- {}\n", words.say(fmt::format("unknown.{}", name_of(unknown))));
  path == "-" ? tell(text) : print(text);
  return done;
}

}  // namespace gcsmith::cli
