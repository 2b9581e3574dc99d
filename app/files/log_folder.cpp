#include "app/files/log_folder.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "app/files/file_errors.h"
#include "app/files/signals.h"
#include "emitters/records/dates.h"

namespace gcsmith {

namespace fs = std::filesystem;

namespace {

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
  RotatingFile(LogFolder& owner, LogRing ring)
      : owner_(owner),
        folder_(owner.staging_.empty() ? owner.folder_.path() : owner.staging_),
        ring_(std::move(ring)),
        path_in_flags_(
            ring_.rotation.by_writer && ring_.rotates() ? ring_.rotation.folder_in_flags + ring_.name : "") {}

  void write(std::string_view bytes) override {
    while (ring_.rotates() && !ring_.rotation.by_writer) {
      const auto room =
          static_cast<std::size_t>(std::max((ring_.rotation.file_size - size_).count, std::int64_t{1}));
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
    const bool has_several = ring_.rotation.file_count > 1;
    last_line_in_[index()] = lines_;
    if (has_several) move_file(folder_ / ring_.open_name(index()), folder_ / ring_.archive_name(index()));
    ++rotations_;
    // The file whose number comes next is deleted at once.
    lines_lost_ = last_line_in_[index()];
    if (has_several) ::unlink((folder_ / ring_.archive_name(index())).c_str());
    open();
  }

  void close() { file().close(); }

  [[nodiscard]] const LogRing& ring() const { return ring_; }

  [[nodiscard]] std::string loss() const {
    if (lines_lost_ == 0) return {};
    return fmt::format(
        "rotation overwrote lines 1 to {} of {}; raise the count or size of the files to keep them",
        lines_lost_, ring_.name);
  }

 private:
  [[nodiscard]] std::int64_t index() const {
    return rotations_ % std::max<std::int64_t>(ring_.rotation.file_count, 1);
  }

  OutputFile& file() {
    if (!file_) {
      if (owner_.staging_.empty()) owner_.remove_earlier_run();
      open();
    }
    return *file_;
  }

  void open() {
    const fs::path path = folder_ / ring_.open_name(index());
    // A link in the folder must not lead the log elsewhere.
    ::unlink(path.c_str());
    file_ = std::make_unique<OutputFile>(path.string(), OutputFile::Mode::write_directly);
    size_ = {};
  }

  void append(std::string_view bytes) {
    file().write(bytes);
    size_ += Bytes{static_cast<std::int64_t>(bytes.size())};
    lines_ += std::ranges::count(bytes, '\n');
  }

  void rotate() {
    close();
    move_file(folder_ / ring_.name, folder_ / ring_.archive_name(index()));
    lines_lost_ = std::exchange(last_line_in_[index()], lines_);
    ++rotations_;
    open();
  }

  LogFolder& owner_;
  fs::path folder_;
  LogRing ring_;
  std::string path_in_flags_;
  std::unique_ptr<OutputFile> file_;
  Bytes size_;
  std::int64_t rotations_ = 0, lines_ = 0, lines_lost_ = 0;
  std::map<std::int64_t, std::int64_t> last_line_in_;
};

LogFolder::LogFolder(fs::path folder, bool force, std::vector<std::string> protected_paths,
                     OutputFile::Mode mode)
    : folder_(std::move(folder)), force_(force), protected_paths_(std::move(protected_paths)) {
  if (mode == OutputFile::Mode::write_directly) return;
  const SignalsHeld held;
  std::string staging = (folder_.path() / ".gcsmith-XXXXXX").string();
  if (::mkdtemp(staging.data()) == nullptr) fail_on("write in", folder_.path().string());
  staging_ = staging;
  remove_on_signal(staging_);
}

LogFolder::~LogFolder() {
  std::error_code ignored;
  if (staging_.empty()) return;
  fs::remove_all(staging_, ignored);
  keep_on_signal(staging_);
}

bool LogFolder::is_protected(const std::string& name) const {
  return std::ranges::any_of(protected_paths_, [&](const std::string& other) {
    return is_same_file((folder_.path() / name).string(), other);
  });
}

void LogFolder::claim(const std::string& name) const {
  const std::string path = (folder_.path() / name).string();
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (status.type() == fs::file_type::none) throw InputError("cannot write {}: {}", path, error.message());
  if (fs::is_directory(status)) throw InputError("{} is a folder", path);
  if (fs::exists(status) && !force_)
    throw InputError("{} is already there; give --force to overwrite it", path);
  if (is_protected(name)) throw InputError("{} is also an input or another output", path);
}

ByteSink& LogFolder::open(const std::string& name, const Rotation& rotation) {
  const LogRing ring{name, rotation};
  for (const RotatingFile& other : files_) {
    for (const auto& [one, another] : {std::pair(&ring, &other.ring()), {&other.ring(), &ring}}) {
      if (one->may_write(another->name) || one->may_write(another->open_name(0)))
        throw InputError("{} is also an input or another output", (folder_.path() / another->name).string());
    }
  }
  const std::set<std::string> present = names_in_folder(folder_.path());
  std::set<std::string> at_stake = present;
  at_stake.insert({name, ring.open_name(0)});
  if (ring.rotates()) at_stake.insert(ring.archive_name(rotation.file_count - 1));
  for (const std::string& path : protected_paths_) at_stake.insert(final_target(path).filename().string());
  for (const std::string& file : at_stake) {
    if (!ring.may_write(file)) continue;
    claim(file);
    if (present.contains(file)) of_earlier_run_.insert(file);
  }
  for (const std::string& file : force_ ? ring.earlier_ring_among(present) : std::set<std::string>{}) {
    if (!is_protected(file)) of_earlier_run_.insert(file);
  }
  return files_.emplace_back(*this, ring);
}

// What is left of it would be read as a part of this run.
void LogFolder::remove_earlier_run() {
  for (const std::string& name : std::exchange(of_earlier_run_, {}))
    ::unlink((folder_.path() / name).c_str());
}

std::vector<std::string> LogFolder::commit() {
  std::vector<std::string> losses;
  for (RotatingFile& file : files_) {
    file.close();
    if (std::string loss = file.loss(); !loss.empty()) losses.push_back(std::move(loss));
  }
  if (staging_.empty()) return losses;
  for (const std::string& name : names_in_folder(staging_)) {
    move_file(staging_ / name, folder_.path() / name);
    of_earlier_run_.erase(name);
  }
  remove_earlier_run();
  return losses;
}

}  // namespace gcsmith
