#include "app/files/input_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/stream.hpp>

#include "app/files/file_errors.h"
#include "app/files/unpacking.h"
#include "sim/printable.h"

namespace gcsmith {

namespace io = boost::iostreams;

namespace {

struct Device : io::source {
  std::streamsize read(char* out, std::streamsize size) const {
    const std::size_t count = bytes({out, static_cast<std::size_t>(size)});
    return count > 0 ? static_cast<std::streamsize>(count) : -1;
  }

  ByteSource bytes;
};

}  // namespace

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : printable_on_one_line(path);
}

ByteSource stored_bytes(const std::string& path, std::int64_t offset) {
  const std::string name = input_name(path);
  const int handle = path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle < 0) fail_on("read", name);
  const io::file_descriptor file(handle, path == "-" ? io::never_close_handle : io::close_handle);
  if (offset > 0 && ::lseek(handle, offset, SEEK_SET) < 0) fail_on("read", name);
  return [name, file](std::span<char> buffer) {
    const ssize_t count = ::read(file.handle(), buffer.data(), buffer.size());
    if (count < 0) fail_on("read", name);
    return static_cast<std::size_t>(count);
  };
}

ByteSource stored_bytes(const std::string& path, std::shared_ptr<Expansion> expansion) {
  return [bytes = stored_bytes(path), expansion = std::move(expansion)](std::span<char> buffer) {
    const std::size_t count = bytes(buffer);
    expansion->stored += count;
    return count;
  };
}

InputFile::InputFile(const std::string& path) : name_(input_name(path)) {
  const auto expansion = std::make_shared<Expansion>();
  bytes_ = decompressed(name_, stored_bytes(path, expansion), expansion).bytes;
}

std::istream& InputFile::stream() {
  constexpr std::streamsize buffer_size = 64 << 10;
  if (!stream_) stream_ = std::make_unique<io::stream<Device>>(Device{{}, bytes_}, buffer_size);
  stream_->exceptions(std::ios::badbit);
  return *stream_;
}

std::string read_whole_file(const std::string& path, std::size_t limit) {
  InputFile file(path);
  std::string text;
  std::array<char, 16384> block{};
  while (const std::size_t count = file.read(block)) {
    text.append(block.data(), count);
    if (text.size() > limit) throw InputError("{} is above the limit of {}MB", file.name(), limit >> 20U);
  }
  return text;
}

}  // namespace gcsmith
