#include "sim/flags/other_commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sim/flags/lost_options.h"
#include "sim/flags/option_kinds.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using Words = std::vector<std::string>;

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

void add_gc_options(Words& options, const std::string& word) {
  for (std::string& option : gc_options_in(word)) options.push_back(std::move(option));
}

Words gc_options_of(const Statement& statement) {
  Words options;
  for (const std::string& word : statement) add_gc_options(options, word);
  return options;
}

// `jps -v` prints a process id, a main class and the options, and lists itself too.
Words take_jps_lines(std::vector<Statement>& statements, Words& remarks) {
  std::vector<Words> processes;
  std::erase_if(statements, [&](const Statement& line) {
    if (line.size() < 2 || !is_number(line[0])) return false;
    if (line[1] == "Jps" || line[1].ends_with(".Jps")) return true;
    if (gc_options_of(line).empty()) return false;
    processes.push_back(gc_options_of(line));
    return true;
  });
  if (processes.size() > 1) remarks.emplace_back("there are several java processes; the last is simulated");
  return processes.empty() ? Words{} : processes.back();
}

// Spark takes 4g or 4gb, and a bare number as megabytes.
std::string heap_option_for(std::string_view memory) {
  std::string size = lower_case(memory);
  if (size.ends_with('b')) {
    size.pop_back();
  } else if (is_number(size)) {
    size += 'm';
  }
  return "-Xmx" + size;
}

Words spark_options_for(std::string_view role, const Statement& words) {
  const std::string property = fmt::format("spark.{}.", role);
  const std::string argument = fmt::format("--{}-", role);
  Words options;
  bool is_in_list = false;  // its quotes are gone, so it runs up to the next setting
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string_view word = words[index];
    if (word.starts_with("--conf=")) word.remove_prefix(word.find('=') + 1);
    const std::string_view key = word.substr(0, word.find('='));
    if (key.starts_with("--") || key.starts_with("spark."))
      is_in_list = (is_in_list && key.starts_with("--add-")) || key == argument + "java-options" ||
                   key == property + "extraJavaOptions" || key == property + "defaultJavaOptions";
    if (is_in_list) add_gc_options(options, words[index]);
    if (key != property + "memory" && key != argument + "memory") continue;
    if (key != word) {
      options.push_back(heap_option_for(word.substr(key.size() + 1)));
    } else if (index + 1 < words.size()) {
      options.push_back(heap_option_for(words[index + 1]));
    }
  }
  return options;
}

bool is_of_spark(const Statement& statement) {
  return statement[0].starts_with("spark.") || statement[0].ends_with("spark-submit") ||
         statement[0].ends_with("spark-shell") || statement[0].ends_with("spark-sql") ||
         statement[0].ends_with("pyspark");
}

Words take_spark_settings(std::vector<Statement>& statements, Words& remarks) {
  Statement words;
  for (const Statement& statement : statements) {
    if (is_of_spark(statement)) words.insert(words.end(), statement.begin(), statement.end());
  }
  for (const std::string_view role : {"executor", "driver"}) {
    Words options = spark_options_for(role, words);
    if (options.empty()) continue;
    std::erase_if(statements, is_of_spark);
    remarks.push_back(fmt::format("Spark's {} is simulated, with its memory setting, if any, as -Xmx", role));
    return options;
  }
  return {};
}

// A class, a jar or a mistyped option is for the launcher to complain of.
bool may_start_a_jvm(const std::string& command) {
  const std::string name = without_private_text(command);
  if (name.empty() || std::islower(static_cast<unsigned char>(name[0])) == 0) return false;
  return name == lower_case(name) && !name.ends_with(".jar") && name != "echo" && name != "if";
}

Words take_lone_wrapper(std::vector<Statement>& statements, Words& remarks) {
  if (statements.size() != 1 || !may_start_a_jvm(statements[0][0])) return {};
  Words options = gc_options_of(statements[0]);
  if (options.empty()) return {};
  remarks.push_back(fmt::format("'{}' is not java, and is taken to pass its GC and heap options on",
                                without_private_text(statements[0][0])));
  statements.clear();
  return options;
}

}  // namespace

std::vector<std::string> take_options_of_other_commands(std::vector<Statement>& statements,
                                                        std::vector<std::string>& remarks) {
  for (const auto take : {take_jps_lines, take_spark_settings, take_lone_wrapper}) {
    if (Words options = take(statements, remarks); !options.empty()) return options;
  }
  return {};
}

}  // namespace gcsmith
