#pragma once

#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/files/log_set.h"
#include "validators/read/log_reader.h"

namespace gcsmith::cli {

// Reads the files that the command line names as one log. Unless it `may_be_empty`, one of them must have GC
// output.
template <class Reader>
void read_logs(const Options& options, Reader& reader, bool may_be_empty = false) {
  if (options.operands().empty()) throw InputError("name a log, or - for standard input");
  const auto gc_lines = [&reader] { return reader.counts().understood + reader.counts().unparsed; };
  std::vector<std::string> without_gc;
  for (const LogFile& log : find_log_files(options.operands())) {
    const std::int64_t before = gc_lines();
    InputFile file = log.open();
    reader.read(file.name(), ByteSource([&](std::span<char> buffer) { return file.read(buffer); }));
    if (gc_lines() == before) without_gc.push_back(file.name());
  }
  reader.finish();
  if (may_be_empty) return;
  if (gc_lines() == 0)
    throw InputError("there is no GC output in {} ({} other lines)", fmt::join(options.operands(), ", "),
                     reader.counts().skipped);
  for (const std::string& name : without_gc)
    tell(fmt::format("gcsmith: warning: there is no GC output in {}", name));
}

}  // namespace gcsmith::cli
