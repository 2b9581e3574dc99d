#include "app/files/log_folder.h"

#include <unistd.h>

#include <algorithm>

#include "app/files/file_errors.h"
#include "app/files/signals.h"
#include "emitters/records/dates.h"

namespace gcsmith {

namespace fs = std::filesystem;

namespace {

std::string archive_name(const std::string& name, const Rotation& rotation, std::int64_t index) {
  // OpenJ9 says where in the name the number goes, and counts from 1.
  if (const std::size_t at = name.find("%seq"); rotation.by_writer && at != std::string::npos)
    return std::string(name).replace(at, 4, fmt::format("{:03}", index + 1));
  if (rotation.by_writer) return fmt::format("{}.{}", name, index);
  return fmt::format("{}.{:0{}}", name, index, std::to_string(rotation.file_count - 1).size());
}

bool rotates(const Rotation& rotation) { return rotation.file_count > 0 && rotation.file_size; }

std::string open_name(const std::string& name, const Rotation& rotation, std::int64_t index) {
  if (!rotation.by_writer || rotation.file_count == 0) return name;
  if (!rotation.marks_open_file) return archive_name(name, rotation, index);
  return rotation.file_count > 1 ? archive_name(name, rotation, index) + ".current" : name;
}

void move_file(const fs::path& from, const fs::path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) fail_on("write", to.string());
}

}  // namespace

std::string log_file_name(std::string_view path, std::string_view pid, const ZonedDate& start) {
  std::string name(path.substr(path.find_last_of("/\\") + 1));
  if (name.empty() || name == "." || name == "..")
    throw InputError("the log path '{}' has no file name", path);
  std::string date = rfc3339(start).substr(0, 19);
  std::ranges::replace(date, 'T', '_');
  std::ranges::replace(date, ':', '-');
  for (const auto& [mark, text] : {std::pair<std::string_view, std::string_view>("%p", pid), {"%t", date}}) {
    if (const auto at = name.find(mark); at != std::string::npos) name.replace(at, mark.size(), text);
  }
  return name;
}

// Once a line takes the file to its size, it is renamed into a ring of numbered ones. Source:
// logFileOutput.cpp.
class LogFolder::RotatingFile final : public ByteSink {
 public:
  RotatingFile(fs::path folder, std::string name, Rotation rotation)
      : folder_(std::move(folder)),
        name_(std::move(name)),
        rotation_(std::move(rotation)),
        path_in_flags_(rotation_.by_writer && rotates(rotation_) ? rotation_.folder_in_flags + name_ : "") {
    open();
  }

  void write(std::string_view bytes) override {
    while (rotates(rotation_) && !rotation_.by_writer) {
      const auto room =
          static_cast<std::size_t>(std::max((rotation_.file_size - size_).count, std::int64_t{1}));
      const std::size_t line_end = bytes.find('\n', room - 1);
      if (line_end == std::string_view::npos) break;
      append(bytes.substr(0, line_end + 1));
      bytes.remove_prefix(line_end + 1);
      rotate();
    }
    append(bytes);
  }

  [[nodiscard]] std::string_view rotating_path() const override { return path_in_flags_; }

  void start_next_file() override {
    close();
    const auto index = [&] { return rotations_ % rotation_.file_count; };
    last_line_in_.resize(static_cast<std::size_t>(rotation_.file_count));
    last_line_in_[static_cast<std::size_t>(index())] = lines_;
    if (rotation_.file_count > 1)
      move_file(folder_ / open_name(name_, rotation_, index()),
                folder_ / archive_name(name_, rotation_, index()));
    ++rotations_;
    // The file whose number comes next is deleted at once.
    lines_lost_ = last_line_in_[static_cast<std::size_t>(index())];
    if (rotation_.file_count > 1) ::unlink((folder_ / archive_name(name_, rotation_, index())).c_str());
    open();
  }

  void close() { file_->close(); }

  [[nodiscard]] std::string loss() const {
    if (lines_lost_ == 0) return {};
    return fmt::format(
        "rotation overwrote lines 1 to {} of {}; raise the count or size of the files to keep them",
        lines_lost_, name_);
  }

 private:
  void open() {
    const fs::path path =
        folder_ / open_name(name_, rotation_, rotations_ % std::max<std::int64_t>(rotation_.file_count, 1));
    // A link in the folder must not lead the log elsewhere.
    ::unlink(path.c_str());
    file_ = std::make_unique<OutputFile>(path.string(), OutputFile::Mode::write_directly);
    size_ = {};
  }

  void append(std::string_view bytes) {
    file_->write(bytes);
    size_ += Bytes{static_cast<std::int64_t>(bytes.size())};
    lines_ += std::ranges::count(bytes, '\n');
  }

  void rotate() {
    close();
    const std::int64_t index = rotations_++ % rotation_.file_count;
    move_file(folder_ / name_, folder_ / archive_name(name_, rotation_, index));
    last_line_in_.resize(static_cast<std::size_t>(rotation_.file_count));
    lines_lost_ = std::exchange(last_line_in_[static_cast<std::size_t>(index)], lines_);
    open();
  }

  fs::path folder_;
  std::string name_;
  Rotation rotation_;
  std::string path_in_flags_;
  std::unique_ptr<OutputFile> file_;
  Bytes size_;
  std::int64_t rotations_ = 0, lines_ = 0, lines_lost_ = 0;
  std::vector<std::int64_t> last_line_in_;
};

LogFolder::LogFolder(fs::path folder, bool force, std::vector<std::string> protected_paths,
                     OutputFile::Mode mode)
    : folder_(std::move(folder)), force_(force), taken_(std::move(protected_paths)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) throw InputError("cannot make the folder {}: {}", folder_.string(), error.message());
  if (mode == OutputFile::Mode::write_directly) return;
  const SignalsHeld held;
  std::string staging = (folder_ / ".gcsmith-XXXXXX").string();
  if (::mkdtemp(staging.data()) == nullptr) fail_on("write in", folder_.string());
  staging_ = staging;
  remove_on_signal(staging_);
}

LogFolder::~LogFolder() {
  std::error_code ignored;
  if (staging_.empty()) return;
  fs::remove_all(staging_, ignored);
  keep_on_signal(staging_);
}

void LogFolder::claim(const std::string& name) {
  const std::string path = (folder_ / name).string();
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::is_directory(status)) throw InputError("{} is a folder", path);
  if (fs::exists(status) && !force_)
    throw InputError("{} is already there; give --force to overwrite it", path);
  if (std::ranges::any_of(taken_, [&](const std::string& other) { return is_same_file(path, other); })) {
    throw InputError("{} is also an input or another output", path);
  }
}

ByteSink& LogFolder::open(const std::string& name, const Rotation& rotation) {
  claim(name);
  if (rotation.by_writer) claim(open_name(name, rotation, 0));
  for (std::int64_t index = 0; rotates(rotation) && index < rotation.file_count; ++index) {
    claim(archive_name(name, rotation, index));
    if (rotation.by_writer) claim(open_name(name, rotation, index));
  }
  taken_.push_back((folder_ / name).string());
  return files_.emplace_back(staging_.empty() ? folder_ : staging_, name, rotation);
}

std::vector<std::string> LogFolder::commit() {
  std::vector<std::string> losses;
  for (RotatingFile& file : files_) {
    file.close();
    if (std::string loss = file.loss(); !loss.empty()) losses.push_back(std::move(loss));
  }
  if (staging_.empty()) return losses;
  const std::vector<fs::path> written(fs::directory_iterator(staging_), {});
  for (const fs::path& path : written) move_file(path, folder_ / path.filename());
  return losses;
}

}  // namespace gcsmith
