#include "app/files/input_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include "app/files/file_errors.h"
#include "app/files/zstd_source.h"

namespace gcsmith {

namespace io = boost::iostreams;

namespace {

constexpr std::streamsize buffer_size = 64 << 10;

// Reports a failure in our own words.
struct Descriptor : io::source {
  std::streamsize read(char* out, std::streamsize size) const {
    const ssize_t count = ::read(file.handle(), out, static_cast<std::size_t>(size));
    if (count < 0) fail_on("read", name);
    return count > 0 ? count : -1;
  }

  io::file_descriptor file;
  std::string name;
};

}  // namespace

struct InputFile::Streams {
  Descriptor descriptor;
  io::filtering_istream stream;
  bool is_compressed = false;
};

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path), streams_(std::make_unique<Streams>()) {
  const int handle = path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle < 0) fail_on("read", name_);
  streams_->descriptor = {
      {}, io::file_descriptor(handle, path == "-" ? io::never_close_handle : io::close_handle), name_};
  streams_->is_compressed = path.ends_with(".gz") || path.ends_with(".zst");
  if (path.ends_with(".gz"))
    streams_->stream.push(io::gzip_decompressor(io::gzip::default_window_bits, buffer_size), buffer_size);
  if (path.ends_with(".zst")) streams_->stream.push(ZstdDecompressor(), buffer_size);
  streams_->stream.push(streams_->descriptor, buffer_size);
  streams_->stream.exceptions(std::ios::badbit);
}

InputFile::~InputFile() = default;

std::istream& InputFile::stream() { return streams_->stream; }

std::size_t InputFile::read(std::span<char> buffer) {
  const auto size = static_cast<std::streamsize>(buffer.size());
  if (!streams_->is_compressed) {
    return static_cast<std::size_t>(
        std::max<std::streamsize>(streams_->descriptor.read(buffer.data(), size), 0));
  }
  try {
    return static_cast<std::size_t>(streams_->stream.read(buffer.data(), size).gcount());
  } catch (const std::ios::failure&) {
    throw InputError("cannot read {}: it is cut short, damaged, or not compressed as its name says", name_);
  }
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
