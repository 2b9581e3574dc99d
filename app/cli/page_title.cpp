#include "app/cli/page_title.h"

#include <filesystem>

#include "app/files/log_set.h"

namespace gcsmith::cli {

std::string title_of_log(const Arguments& paths) {
  std::error_code error;
  const bool is_a_folder = std::filesystem::is_directory(paths.front(), error);
  const std::string path = is_a_folder ? find_log_files({paths.front()}).at(0).name : paths.front();
  return path.substr(path.find_last_of('/') + 1);
}

}  // namespace gcsmith::cli
