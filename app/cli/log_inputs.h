#pragma once

#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/files/input_file.h"
#include "validators/read/log_reader.h"

namespace gcsmith::cli {

// Reads each log that the command line names, in order.
template <class Reader>
void read_logs(const Options& options, Reader& reader) {
  if (options.operands().empty()) throw InputError("name a log, or - for standard input");
  for (const std::string& path : options.operands()) {
    InputFile file(path);
    reader.read(file.name(), ByteSource([&](std::span<char> buffer) { return file.read(buffer); }));
  }
  reader.finish();
}

inline void require_gc_output(const Options& options, const LineCounts& counts) {
  if (counts.understood + counts.unparsed > 0) return;
  throw InputError("there is no GC output in {} ({} other lines)", fmt::join(options.operands(), ", "),
                   counts.skipped);
}

}  // namespace gcsmith::cli
