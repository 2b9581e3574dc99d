#pragma once

// The names of the files that one log rotates through.

#include <set>
#include <string>

#include "sim/units.h"

namespace gcsmith {

struct Rotation {
  std::int64_t file_count = 0;  // none: one file, of any size
  Bytes file_size;
  // Up to JDK 8, the writer says when and may name the files in the log.
  bool by_writer = false;
  bool marks_open_file = false;  // with `.current`
  std::string folder_in_flags;
};

struct LogRing {
  [[nodiscard]] bool rotates() const { return rotation.file_count > 0 && rotation.file_size; }
  [[nodiscard]] std::string archive_name(std::int64_t index) const;
  // While it is being written.
  [[nodiscard]] std::string open_name(std::int64_t index) const;
  [[nodiscard]] bool may_write(const std::string& file) const;
  // Of these files, those that a log of this name left, whatever its count of files was.
  [[nodiscard]] std::set<std::string> earlier_ring_among(const std::set<std::string>& files) const;

  std::string name;
  Rotation rotation;
};

}  // namespace gcsmith
