#include "app/java_sources.h"

#include <map>

#include "app/files/whole_files.h"
#include "app/process.h"

namespace gcsmith {

void compile_java(std::vector<std::string> javac, const std::vector<std::string_view>& class_names,
                  const std::string& class_path, const std::filesystem::path& folder) {
  using std::string_view_literals::operator""sv;
  static const std::map<std::string_view, std::string_view> sources{
#include "java_sources.inc"
  };
  std::vector<std::string> command = std::move(javac);
  command.insert(command.end(), {"-nowarn", "-proc:none", "-cp", class_path, "-d", folder.string()});
  for (const std::string_view name : class_names) {
    command.push_back((folder / name).string() + ".java");
    write_whole_file(command.back(), sources.at(name));
  }
  run_program(command);
}

}  // namespace gcsmith
