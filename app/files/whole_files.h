#pragma once

// Small files and their folders. Failures throw InputError.

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

namespace gcsmith {

// The file is never seen in part.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);
std::optional<std::string> read_if_there(const std::filesystem::path& path);
void make_folder(const std::filesystem::path& path);
std::set<std::string> names_in_folder(const std::filesystem::path& path);

// Throws unless a file of that name could be written, or with `is_a_folder`, files in it. Nothing changes.
void check_writable(const std::filesystem::path& path, bool is_a_folder = false);

// Makes the folders of a path that are missing, and takes them away again if nothing was put in them.
class OutputFolder {
 public:
  explicit OutputFolder(std::filesystem::path path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder() { remove_if_empty(); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  void remove_if_empty() const;

  std::filesystem::path path_;
  std::vector<std::filesystem::path> made_;  // the innermost first
};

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
