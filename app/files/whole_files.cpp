#include "app/files/whole_files.h"

#include <unistd.h>

#include "app/files/file_errors.h"
#include "app/files/input_file.h"
#include "app/files/output_file.h"
#include "app/files/signals.h"

namespace gcsmith {

namespace fs = std::filesystem;

void write_whole_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path.string());
  file.write(bytes);
  file.commit();
}

std::optional<std::string> read_if_there(const fs::path& path) {
  constexpr std::size_t largest = std::size_t{256} << 20U;
  return fs::exists(path) ? std::optional(read_whole_file(path.string(), largest)) : std::nullopt;
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw InputError("cannot make the folder {}: {}", path.string(), error.message());
}

std::set<std::string> names_in_folder(const fs::path& path) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(path))
    names.insert(entry.path().filename().string());
  return names;
}

void check_writable(const fs::path& path, bool is_a_folder) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::exists(status)) return;
  if (fs::is_directory(status) != is_a_folder)
    throw InputError("{} is {}a folder", path.string(), is_a_folder ? "not " : "");
  if (::access(path.c_str(), W_OK) != 0) fail_on("write", path.string());
}

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  for (fs::path each = path_; each.has_relative_path() && !fs::exists(fs::symlink_status(each, error));
       each = each.parent_path())
    made_.push_back(each);
  try {
    make_folder(path_);
    check_writable(path_, true);
  } catch (const InputError&) {
    remove_if_empty();
    throw;
  }
}

void OutputFolder::remove_if_empty() const {
  for (const fs::path& folder : made_) ::rmdir(folder.c_str());
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::absolute(fs::temp_directory_path() / "gcsmith-XXXXXX").string();
  const SignalsHeld held;
  if (::mkdtemp(name.data()) == nullptr) fail_on("make", name);
  path_ = name;
  remove_on_signal(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
  keep_on_signal(path_);
}

}  // namespace gcsmith
