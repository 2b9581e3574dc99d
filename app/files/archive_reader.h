#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "validators/read/line_source.h"

struct archive;

namespace gcsmith {

// One pass of libarchive over a stream. It throws CutShort if the stream ends too soon, and InputError if it
// is damaged.
class ArchiveReader {
 public:
  enum class Layer : std::uint8_t {
    compression,  // xz, bzip2, zstd or none, around a single entry
    container,    // tar or zip
  };
  struct Entry {
    std::string name;
    std::int64_t offset = 0;   // a reader that starts there meets this entry first
    bool has_content = false;  // not a folder, a link or a file that is known to be empty
    bool is_size_known = false;
  };

  ArchiveReader(std::string name, ByteSource source, Layer layer);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;

  [[nodiscard]] bool is_compressed() const;
  std::optional<Entry> next();
  // Of the last entry. Gives 0 at its end.
  std::size_t read(std::span<char> buffer);

 private:
  std::ptrdiff_t refill() noexcept;
  [[noreturn]] void fail() const;

  std::string name_;
  ByteSource source_;
  std::vector<char> input_;
  std::string_view output_;
  std::exception_ptr failure_;  // of the source; it cannot pass through libarchive
  bool has_run_out_ = false;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace gcsmith
