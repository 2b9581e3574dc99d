#include "app/files/input_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include "app/files/file_errors.h"
#include "app/files/zstd_source.h"
#include "sim/text.h"

namespace gcsmith {

namespace io = boost::iostreams;

namespace {

constexpr std::streamsize buffer_size = 64 << 10;

struct Device : io::source {
  std::streamsize read(char* out, std::streamsize size) const {
    const std::size_t count = (*fill)({out, static_cast<std::size_t>(size)});
    return count > 0 ? static_cast<std::streamsize>(count) : -1;
  }

  const std::function<std::size_t(std::span<char>)>* fill = nullptr;
};

}  // namespace

struct InputFile::Streams {
  std::function<std::size_t(std::span<char>)> fill;
  io::filtering_istream stream;
  bool is_compressed = false;
  std::uint64_t stored = 0, expanded = 0;
};

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path), streams_(std::make_unique<Streams>()) {
  const int handle = path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle < 0) fail_on("read", name_);
  const io::file_descriptor file(handle, path == "-" ? io::never_close_handle : io::close_handle);
  streams_->fill = [this, file](std::span<char> buffer) {
    const ssize_t count = ::read(file.handle(), buffer.data(), buffer.size());
    if (count < 0) fail_on("read", name_);
    streams_->stored += static_cast<std::size_t>(count);
    return static_cast<std::size_t>(count);
  };
  connect();
}

InputFile::InputFile(std::string name, ZipArchive::Member member, std::uint64_t stored_size)
    : name_(std::move(name)), streams_(std::make_unique<Streams>()) {
  streams_->stored = stored_size;
  streams_->fill = [member = std::move(member)](std::span<char> buffer) mutable {
    return member.read(buffer);
  };
  connect();
}

void InputFile::connect() {
  const std::string name = lower_case(name_);
  streams_->is_compressed = name.ends_with(".gz") || name.ends_with(".zst");
  if (name.ends_with(".gz"))
    streams_->stream.push(io::gzip_decompressor(io::gzip::default_window_bits, buffer_size), buffer_size);
  if (name.ends_with(".zst")) streams_->stream.push(ZstdDecompressor(), buffer_size);
  streams_->stream.push(Device{{}, &streams_->fill}, buffer_size);
  streams_->stream.exceptions(std::ios::badbit);
}

InputFile::~InputFile() = default;

// A log shrinks to a thirtieth at best.
void InputFile::check_expansion() const {
  constexpr std::uint64_t always_allowed = std::uint64_t{1} << 30U;
  constexpr std::uint64_t largest_ratio = 500;
  if (streams_->expanded > always_allowed && streams_->expanded / largest_ratio > streams_->stored)
    throw InputError(
        "cannot read {}: it expands to more than 1GB and to {} times its size; unpack it first if that is "
        "right",
        name_, largest_ratio);
}

std::istream& InputFile::stream() { return streams_->stream; }

std::size_t InputFile::read(std::span<char> buffer) {
  try {
    const std::size_t count =
        streams_->is_compressed
            ? static_cast<std::size_t>(
                  streams_->stream.read(buffer.data(), static_cast<std::streamsize>(buffer.size())).gcount())
            : streams_->fill(buffer);
    streams_->expanded += count;
    check_expansion();
    return count;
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
