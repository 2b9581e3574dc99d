#pragma once

// The folder of `--out-dir`, in which the flags' own file names and rotation are honoured.

#include <filesystem>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "app/files/log_ring.h"
#include "app/files/output_file.h"
#include "app/files/whole_files.h"

namespace gcsmith {

// The last part of a path from the flags, with %p and %t filled in.
std::string log_file_name(std::string_view path, std::string_view pid, const ZonedDate& start);

class LogFolder {
 public:
  // `protected_paths` are inputs and other outputs, which not even `force` overwrites.
  LogFolder(std::filesystem::path folder, bool force, std::vector<std::string> protected_paths,
            OutputFile::Mode mode);
  ~LogFolder();

  // Throws InputError if that file, or one that it would rotate into, is taken. No file changes before
  // the first write.
  ByteSink& open(const std::string& name, const Rotation& rotation);
  // Puts the files in place, and returns a message for each one that lost lines to rotation.
  std::vector<std::string> commit();

 private:
  class RotatingFile;

  [[nodiscard]] bool is_protected(const std::string& name) const;
  void claim(const std::string& name) const;
  void remove_earlier_run();

  OutputFolder folder_;
  std::filesystem::path staging_;
  bool force_;
  std::vector<std::string> protected_paths_;
  std::set<std::string> of_earlier_run_;
  std::list<RotatingFile> files_;
};

}  // namespace gcsmith
