#pragma once

#include <optional>

#include "app/files/input_file.h"

namespace gcsmith {

// One file of a log.
struct LogFile {
  std::string name;
  std::shared_ptr<ZipArchive> archive;
  ZipArchive::Entry entry;

  [[nodiscard]] InputFile open() const {
    return archive ? InputFile(name, ZipArchive::Member(archive, entry), entry.stored_size) : InputFile(name);
  }
};

// The files that these paths name, with those in folders and in zip archives. They are in order of time if
// each can be read twice and their stamps tell.
std::vector<LogFile> find_log_files(const std::vector<std::string>& paths);

}  // namespace gcsmith
