#include "app/cli/subject.h"

#include <unistd.h>

#include <filesystem>

#include "scenarios/builtin.h"
#include "sim/text.h"

namespace gcsmith::cli {

Language read_language(const Options& options) {
  const std::string name = lower_case(options.text("lang").value_or("en"));
  const std::string_view language = std::string_view(name).substr(0, name.find_first_of("-_"));
  if (language != "en" && language != "zh") throw InputError("--lang: expected en or zh, not '{}'", name);
  return language == "zh" ? Language::zh : Language::en;
}

bool wants_colour() {
  const char* const refusal = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): nothing sets any
  return ::isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
}

bool names_a_scenario(const Options& options) {
  if (options.operands().empty()) return false;
  const std::string& name = options.operands().front();
  std::error_code error;
  const bool is_a_bare_word = name != "-" && name.find_first_of("./") == std::string::npos;
  return lower_case(name).ends_with(".toml") || (is_a_bare_word && !std::filesystem::exists(name, error)) ||
         (find_builtin_scenario(name) && std::filesystem::is_directory(name, error));
}

void forbid_run_options(const Options& options, const Arguments& java_words) {
  for (const Option& option : run_options) {
    if (options.has(option.name)) throw InputError("--{} is for a scenario, and this is a log", option.name);
  }
  if (!java_words.empty())
    throw InputError("java flags are for a scenario; to try them on a log, see gcsmith compare");
}

}  // namespace gcsmith::cli
