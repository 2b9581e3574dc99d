#pragma once

#include <istream>
#include <memory>
#include <span>
#include <string>

#include "validators/read/line_source.h"

namespace gcsmith {

// A file, or standard input for "-". What is compressed is decompressed. Failures throw InputError.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(std::string name, ByteSource bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  // Gives 0 at the end. Use either this or stream().
  std::size_t read(std::span<char> buffer) { return bytes_(buffer); }
  std::istream& stream();

 private:
  std::string name_;
  ByteSource bytes_;
  std::unique_ptr<std::istream> stream_;
};

std::string input_name(const std::string& path);

// The bytes as they are stored, from that offset on.
ByteSource stored_bytes(const std::string& path, std::int64_t offset = 0);

struct Expansion;
// The same from the start, counted as stored.
ByteSource stored_bytes(const std::string& path, std::shared_ptr<Expansion> expansion);

// Throws InputError for a file above the limit.
std::string read_whole_file(const std::string& path, std::size_t limit);

}  // namespace gcsmith
