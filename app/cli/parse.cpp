#include "app/cli/log_inputs.h"
#include "app/files/output_file.h"
#include "emitters/json/event_writer.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith parse LOG... [--summary]

Reads GC logs (- is standard input; .gz and .zst open directly) and prints their events as JSON Lines.

  gcsmith parse gc.log --summary
)";

void print_summary(const Options& options, OutputFile& out) {
  Summary summary;
  LogReader reader(summary);
  read_logs(options, reader);
  require_gc_output(options, reader.counts());
  JsonLines json(out);
  json.begin_line();
  write_pause_figures(json, summary);
  json("unparsed_lines", Count{reader.counts().unparsed});
  json("skipped_lines", Count{reader.counts().skipped});
  json.end_line();
  json.flush();
}

void print_events(const Options& options, OutputFile& out) {
  EventWriter events(out);
  LogReader reader(events);
  read_logs(options, reader);
  require_gc_output(options, reader.counts());
  events.flush();
  if (const std::int64_t unparsed = reader.counts().unparsed; unparsed > 0) {
    tell(fmt::format(
        "gcsmith: warning: {} lines of GC output were not understood; gcsmith validate lists them",
        unparsed));
  }
}

}  // namespace

ExitStatus parse(const Arguments& arguments) {
  const auto options = Options::read(
      arguments, usage, std::array{Option{"summary", nullptr, "print one object with the pause figures"}});
  if (!options) return done;
  OutputFile out("-");
  options->has("summary") ? print_summary(*options, out) : print_events(*options, out);
  return done;
}

}  // namespace gcsmith::cli
