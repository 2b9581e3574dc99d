#pragma once

// The folder of `--out-dir`, in which the flags' own file names and rotation are honoured.

#include <filesystem>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "app/files/output_file.h"

namespace gcsmith {

struct Rotation {
  std::int64_t file_count = 0;  // none: one file, of any size
  Bytes file_size;
  // Up to JDK 8, the writer says when and may name the files in the log.
  bool by_writer = false;
  bool marks_open_file = false;  // with `.current`
  std::string folder_in_flags;
};

// The last part of a path from the flags, with %p and %t filled in.
std::string log_file_name(std::string_view path, std::string_view pid, const ZonedDate& start);

class LogFolder {
 public:
  // `protected_paths` are inputs and other outputs, which not even `force` overwrites.
  LogFolder(std::filesystem::path folder, bool force, std::vector<std::string> protected_paths,
            OutputFile::Mode mode);
  ~LogFolder();

  // Throws InputError if that file, or one that it would rotate into, is taken.
  ByteSink& open(const std::string& name, const Rotation& rotation);
  // Puts the files in place, and returns a message for each one that lost lines to rotation.
  std::vector<std::string> commit();

 private:
  class RotatingFile;

  void claim(const std::string& name);

  std::filesystem::path folder_, staging_;
  bool force_;
  std::vector<std::string> taken_;
  std::list<RotatingFile> files_;
};

}  // namespace gcsmith
