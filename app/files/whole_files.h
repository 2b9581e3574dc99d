#pragma once

// Small files and their folders. Failures throw InputError.

#include <filesystem>
#include <optional>
#include <set>

namespace gcsmith {

// The file is never seen in part.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);
std::optional<std::string> read_if_there(const std::filesystem::path& path);
void make_folder(const std::filesystem::path& path);
std::set<std::string> names_in_folder(const std::filesystem::path& path);

// A new folder in the system's place for them, removed with all in it at the end or on a signal.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace gcsmith
