#pragma once

#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/files/log_set.h"
#include "app/files/oldest_first.h"
#include "app/files/output_file.h"
#include "sim/printable.h"
#include "validators/read/log_reader.h"

namespace gcsmith::cli {

// Reads the files that the command line names as one log. Unless it `may_be_empty`, one of them must have GC
// output.
template <class Reader>
void read_logs(const Arguments& paths, Reader& reader, bool may_be_empty = false) {
  if (paths.empty()) throw InputError("name a log, or - for standard input");
  const auto gc_lines = [&reader] { return reader.counts().understood + reader.counts().unparsed; };
  std::vector<std::string> without_gc;
  std::string cut_file;
  for (const LogFile& log : find_log_files(paths)) {
    const std::int64_t before = gc_lines();
    InputFile file = log.open();
    const Reordered text = oldest_first(file.name(), [&](std::span<char> buffer) {
      try {
        return file.read(buffer);
      } catch (const CutShort&) {
        cut_file = file.name();
        throw;
      }
    });
    if (text.is_reversed)
      tell(fmt::format("gcsmith: {} has its newest records first, so its lines are counted from the end",
                       file.name()));
    reader.read(file.name(), text.bytes);
    if (gc_lines() == before) without_gc.push_back(file.name());
  }
  reader.finish();
  if (may_be_empty) return;
  if (gc_lines() == 0 && !cut_file.empty()) throw CutShort(cut_file);
  if (gc_lines() == 0)
    throw InputError("there is no GC output in {} ({} other lines)",
                     printable_on_one_line(fmt::format("{}", fmt::join(paths, ", "))),
                     reader.counts().skipped);
  if (!cut_file.empty())
    tell(fmt::format("gcsmith: warning: {} is cut short; what came before is read", cut_file));
  constexpr std::size_t most_told = 10;
  for (const std::string& name : std::span(without_gc).first(std::min(without_gc.size(), most_told)))
    tell(fmt::format("gcsmith: warning: there is no GC output in {}", name));
  if (without_gc.size() > most_told)
    tell(fmt::format("gcsmith: warning: nor in {} more files", without_gc.size() - most_told));
}

// With the files in folders.
inline Arguments files_of(Arguments paths) {
  for (const std::string& path : paths_in(paths)) paths.push_back(path);
  return paths;
}

inline void forbid_overwriting(const std::string& output, const Arguments& inputs) {
  for (const std::string& input : inputs) {
    if (is_same_file(output, input == "-" ? "/dev/stdin" : input))
      throw InputError("cannot write to {}: that is an input", output);
  }
}

}  // namespace gcsmith::cli
