#pragma once

#include <istream>
#include <memory>
#include <span>
#include <string>

#include "app/files/zip_archive.h"

namespace gcsmith {

// A file, or standard input for "-". Names that end in .gz or .zst are decompressed. Failures throw
// InputError.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(std::string name, ZipArchive::Member member, std::uint64_t stored_size);
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  // Gives 0 at the end. Use either this or stream().
  std::size_t read(std::span<char> buffer);
  std::istream& stream();

 private:
  struct Streams;

  void connect();
  void check_expansion() const;

  std::string name_;
  std::unique_ptr<Streams> streams_;
};

// Throws InputError for a file above the limit.
std::string read_whole_file(const std::string& path, std::size_t limit);

}  // namespace gcsmith
