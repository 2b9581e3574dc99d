#include "app/files/spool.h"

#include <unistd.h>

#include <filesystem>

#include "app/files/file_errors.h"

namespace gcsmith {
namespace {

constexpr std::string_view verb = "unpack an archive into";
constexpr std::string_view place = "the folder for temporary files (TMPDIR)";

std::shared_ptr<const int> open_nameless_file() {
  std::error_code missing;
  std::string path = (std::filesystem::temp_directory_path(missing) / "gcsmith-XXXXXX").string();
  if (missing) throw InputError("cannot {} {}: {}", verb, place, missing.message());
  const int handle = ::mkstemp(path.data());
  if (handle < 0) fail_on(verb, place);
  ::unlink(path.c_str());
  return {new int(handle), [](const int* open) {
            ::close(*open);
            delete open;
          }};
}

}  // namespace

void Spool::append(std::span<const char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(*handle_, bytes.data(), bytes.size());
    if (count < 0) fail_on(verb, place);
    size_ += count;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

Seekable Spool::copy(const std::string& name, const ByteSource& source) {
  if (!handle_) handle_ = open_nameless_file();
  const std::int64_t begin = size_;
  bool is_cut = false;
  std::vector<char> block(std::size_t{128} << 10U);
  try {
    while (const std::size_t count = source(block)) append({block.data(), count});
  } catch (const CutShort&) {
    is_cut = true;
  }
  return [=, handle = handle_, end = size_](std::int64_t offset) -> ByteSource {
    return [=, next = std::make_shared<std::int64_t>(begin + offset)](std::span<char> buffer) {
      if (*next >= end && is_cut) throw CutShort(name);
      const auto left = static_cast<std::size_t>(std::max<std::int64_t>(end - *next, 0));
      const ssize_t count = ::pread(*handle, buffer.data(), std::min(buffer.size(), left), *next);
      if (count < 0) fail_on("read", name);
      *next += count;
      return static_cast<std::size_t>(count);
    };
  };
}

}  // namespace gcsmith
