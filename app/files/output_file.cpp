#include "app/files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/zstd.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include "app/files/file_errors.h"
#include "app/files/signals.h"

namespace gcsmith {

namespace fs = std::filesystem;
namespace io = boost::iostreams;

namespace {

// Names for a file that is already open, which must not be replaced or cut.
bool is_open_descriptor(std::string_view path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

}  // namespace

struct OutputFile::Compressor {
  // Failures wait here, because a filter that throws while it closes is left in no state to be destroyed.
  struct Sink : io::sink {
    std::streamsize write(const char* bytes, std::streamsize size) const {
      compressed->append(bytes, static_cast<std::size_t>(size));
      return size;
    }
    std::string* compressed;
  };

  std::string compressed;
  io::filtering_ostream stream;
};

OutputFile::OutputFile(const std::string& path, Mode mode)
    : name_(path == "-" ? "standard output" : path), handle_(STDOUT_FILENO) {
  if (path == "-") return;
  if (path.empty()) throw InputError("an output needs a file name");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool is_special = is_open_descriptor(path) || (fs::exists(status) && !fs::is_regular_file(status));
  if (is_special || mode == Mode::write_directly || path.ends_with('/')) {
    handle_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (is_special ? O_APPEND : 0), 0666);
    if (handle_ < 0) fail_on("write", name_);
    owns_handle_ = true;
    has_old_text_ = !is_special && fs::exists(status);
    if (!is_special && !has_old_text_) unused_ = final_target(path);
  } else {
    if (fs::exists(status) && ::access(path.c_str(), W_OK) != 0) fail_on("write", name_);
    destination_ = final_target(path);
    open_temporary();
    if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  }
  if (!path.ends_with(".gz") && !path.ends_with(".zst")) return;
  constexpr std::streamsize buffer_size = 64 << 10;
  compressor_ = std::make_unique<Compressor>();
  if (path.ends_with(".gz")) {
    compressor_->stream.push(io::gzip_compressor(io::gzip::default_compression, buffer_size), buffer_size);
  } else {
    compressor_->stream.push(io::zstd_compressor(io::zstd::default_compression, buffer_size), buffer_size);
  }
  compressor_->stream.push(Compressor::Sink{{}, &compressor_->compressed}, buffer_size);
}

void OutputFile::open_temporary() {
  const SignalsHeld held;
  for (int attempt = 0;; ++attempt) {
    const fs::path path = destination_.parent_path() / fmt::format(".gcsmith-{}-{}.tmp", ::getpid(), attempt);
    handle_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (handle_ < 0 && errno == EEXIST) continue;
    if (handle_ < 0) fail_on("write", name_);
    owns_handle_ = true;
    temporary_ = path;
    remove_on_signal(temporary_);
    return;
  }
}

OutputFile::~OutputFile() {
  if (owns_handle_) ::close(handle_);
  if (!unused_.empty()) ::unlink(unused_.c_str());
  if (temporary_.empty()) return;
  ::unlink(temporary_.c_str());
  keep_on_signal(temporary_);
}

void OutputFile::begin() {
  unused_.clear();
  if (std::exchange(has_old_text_, false) && ::ftruncate(handle_, 0) != 0) fail_on("write", name_);
}

void OutputFile::write_raw(std::string_view bytes) {
  begin();
  while (!bytes.empty()) {
    const ssize_t count = ::write(handle_, bytes.data(), bytes.size());
    if (count < 0) fail_on("write", name_);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void OutputFile::write(std::string_view bytes) {
  if (!compressor_) {
    write_raw(bytes);
    return;
  }
  compressor_->stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  write_raw(compressor_->compressed);
  compressor_->compressed.clear();
}

void OutputFile::close() {
  begin();
  if (compressor_) {
    compressor_->stream.reset();
    write_raw(compressor_->compressed);
    compressor_.reset();
  }
  if (std::exchange(owns_handle_, false) && ::close(handle_) != 0) fail_on("write", name_);
}

void OutputFile::commit() {
  close();
  if (temporary_.empty()) return;
  if (::rename(temporary_.c_str(), destination_.c_str()) != 0) fail_on("write", name_);
  keep_on_signal(temporary_);
  temporary_.clear();
}

fs::path final_target(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

bool is_same_file(const std::string& a, const std::string& b) {
  const auto path_of = [](const std::string& name) { return fs::path(name == "-" ? "/dev/stdout" : name); };
  struct stat first {};
  struct stat second {};
  if (::stat(path_of(a).c_str(), &first) == 0 && ::stat(path_of(b).c_str(), &second) == 0) {
    // Nothing is lost by writing twice to /dev/null.
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino &&
           (!S_ISCHR(first.st_mode) || (a == "-" && b == "-"));
  }
  return final_target(path_of(a)) == final_target(path_of(b));
}

}  // namespace gcsmith
