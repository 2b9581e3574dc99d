#include "app/cli/log_inputs.h"
#include "app/files/output_file.h"
#include "app/log_summary.h"
#include "emitters/json/event_writer.h"
#include "emitters/pause_table.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith parse LOG... [--summary | --csv]

Reads a GC log and prints its events as JSON Lines. LOG is a file, a folder, or - for standard input; gzip,
xz, bzip2, zstd, tar and zip open directly. Several files are read in order of time.

  gcsmith parse gc.log --summary
  gcsmith parse logs/ --csv > pauses.csv
)";

void print_summary(const Options& options, OutputFile& out) {
  Overview overview;
  LogReader reader(overview);
  read_logs(options.operands(), reader);
  write_summary(out, overview, reader);
}

void warn_of_what_was_not_understood(const LogReader& reader) {
  constexpr std::size_t most_told = 10;
  for (const Listing listing : {Listing::unparsed, Listing::novelties, Listing::damage}) {
    const std::vector<Ledger::Entry> entries = reader.ledger().entries(listing);
    for (const Ledger::Entry& entry : std::span(entries).first(std::min(entries.size(), most_told))) {
      tell(fmt::format("gcsmith: warning: {}: {}{}{}", reader.index().place_of(entry.first_line),
                       listing == Listing::unparsed ? "not understood: " : "", entry.shape,
                       entry.count > 1 ? fmt::format(" ({} times)", entry.count) : ""));
    }
    if (entries.size() > most_told) tell("gcsmith: warning: there are more, which --summary lists");
  }
  if (const std::int64_t skipped = reader.counts().skipped; skipped > 0)
    tell(fmt::format("gcsmith: {} line{} of other output skipped", skipped, skipped == 1 ? "" : "s"));
}

template <class Writer>
void print_with(const Options& options, OutputFile& out) {
  Writer writer(out);
  LogReader reader(writer);
  read_logs(options.operands(), reader);
  writer.flush();
  warn_of_what_was_not_understood(reader);
}

}  // namespace

ExitStatus parse(const Arguments& arguments) {
  const auto options =
      Options::read(arguments, usage,
                    std::array{Option{"summary", nullptr, "print one object with the main figures"},
                               Option{"csv", nullptr, "print one row for each pause"}});
  if (!options) return done;
  options->forbid_together("summary", "csv");
  OutputFile out("-");
  const auto print = options->has("summary") ? print_summary
                     : options->has("csv")   ? print_with<PauseTable>
                                             : print_with<EventWriter>;
  print(*options, out);
  return done;
}

}  // namespace gcsmith::cli
