#pragma once

#include <vector>

#include "app/files/input_file.h"

namespace gcsmith {

// One file of a log.
struct LogFile {
  std::string name;
  std::function<ByteSource()> bytes;
  bool can_be_read_twice = true;

  [[nodiscard]] InputFile open() const { return {name, bytes()}; }
};

// These paths, with a folder's files in place of the folder. Nothing is read.
std::vector<std::string> paths_in(const std::vector<std::string>& paths);

// The files that these paths name, with those in folders and in archives. They are in order of time if each
// can be read twice and their stamps tell.
std::vector<LogFile> find_log_files(const std::vector<std::string>& paths);

}  // namespace gcsmith
