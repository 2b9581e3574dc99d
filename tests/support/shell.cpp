#include "tests/support/shell.h"

#include <sys/wait.h>

#include <fstream>
#include <set>

#include "app/files/input_file.h"

namespace gcsmith {

namespace fs = std::filesystem;

void Shell::SetUp() {
  std::string name = (fs::temp_directory_path() / "gcsmith-test-XXXXXX").string();
  ASSERT_NE(::mkdtemp(name.data()), nullptr);
  root_ = name;
  fs::create_directory(root_ / "work");
}

void Shell::TearDown() { fs::remove_all(root_); }

Shell::Outcome Shell::sh(const std::string& command) const {
  write("../script",
        fmt::format("PATH='{}':$PATH\n{}\n", fs::path(GCSMITH_PROGRAM).parent_path().string(), command));
  // NOLINTNEXTLINE(bugprone-command-processor, concurrency-mt-unsafe): the tests are shell commands
  const int status = std::system(
      fmt::format("cd '{}/work' && bash ../script >../out 2>../err </dev/null", root_.string()).c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

void Shell::write(const std::string& name, std::string_view text) const {
  std::ofstream(root_ / "work" / name) << text;
}

std::string Shell::read(const std::string& name) const {
  return read_whole_file((root_ / "work" / name).string(), 1U << 28U);
}

std::string Shell::files(const std::string& folder) const {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(root_ / "work" / folder))
    names.insert(entry.path().filename().string());
  std::string listing;
  for (const std::string& name : names) listing += name + ' ';
  return listing;
}

}  // namespace gcsmith
