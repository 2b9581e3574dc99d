#include "sim/flags/launcher.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>

#include "sim/flags/catalog.h"
#include "sim/flags/command_line.h"
#include "sim/flags/lost_options.h"
#include "sim/flags/option_kinds.h"
#include "sim/flags/pasted_line.h"
#include "sim/flags/script_dialects.h"
#include "sim/flags/shell_words.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using Words = std::vector<std::string>;

constexpr Releases has_modules{9};  // with them came @argfiles, JDK_JAVA_OPTIONS and -XX:VMOptionsFile
constexpr std::string_view vm_options_file = "-XX:VMOptionsFile=";
constexpr std::string_view flags_file = "-XX:Flags=";
constexpr std::string_view openj9_options_file = "-Xoptionsfile=";

void append(Words& all, const Words& more) {
  if (all.size() + more.size() > most_java_words)
    throw InputError("there are more than {} java flags", most_java_words);
  all.insert(all.end(), more.begin(), more.end());
}

// $JAVA_OPTS, "$@" or $(a command), of which the paste does not give the value.
bool is_unknown_value(std::string_view word) {
  return word.starts_with('$') || word.starts_with('`') || word == "%*" || variable_at_start(word).length > 0;
}

bool stands_for_program(std::string_view word) {
  const VariableUse use = variable_at_start(word);
  const std::string name = lower_case(use.name);
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (use.length > 0 && use.length < word.size()) return word[use.length] == '/' || word[use.length] == '\\';
  return (has("main") || has("class") || has("jar")) && !has("opt") && !has("arg") && !has("classpath");
}

// Its hyphen is missing or typographic, or its -XX: is.
bool is_mistyped_option(std::string_view word) {
  const bool begins_with_a_dash = word.starts_with("\xE2\x80") || word.starts_with("\u2212");
  return begins_with_a_dash || word.starts_with('+') || word.starts_with('@') || word.starts_with("XX:") ||
         word.starts_with("Xlog:") || word.find("-XX:") != std::string_view::npos ||
         (word.starts_with("Xm") && word.size() > 3 && word[3] >= '0' && word[3] <= '9') ||
         !find_flag(newest_jdk, word.substr(0, word.find('='))).value_or(FlagSpec{}).topic.empty();
}

// An argument file begins with an option or the main class. Anything else is a pasted line that was saved.
bool is_a_script(const std::string& text) {
  const Words words = split_arguments(text);
  if (words.empty()) return false;
  const std::string& first = words[0];
  if (first == "-" || first == "---" || is_quiet_batch_command(first + ' ')) return true;
  if (first.starts_with('-') || first.starts_with('@')) return false;
  return std::ranges::any_of(words, [](const std::string& each) {
    return is_launcher(each) || !gc_options_in(each).empty() ||
           (name_length(each) > 0 && each.substr(name_length(each)).starts_with('='));
  });
}

class Gatherer {
 public:
  explicit Gatherer(const Launcher& launcher)
      : launcher_(launcher), is_modular_(launcher.is_openj9 || has_modules.has(launcher.jdk)) {}

  Launch gather(Words words) && {
    if (!words.empty() && words[0].starts_with('@')) open_if_a_script(words[0]);
    line_ = read_pasted_line(words, launcher_.jdk);
    std::ranges::move(line_.remarks, std::back_inserter(remarks_));

    Words options = from_variable("JAVA_TOOL_OPTIONS");
    if (launcher_.is_openj9) {
      append(options, from_variable("OPENJ9_JAVA_OPTIONS"));
      append(options, from_variable("IBM_JAVA_OPTIONS"));
    }
    append(options, with_options_files(from_command_line()));
    append(options, from_variable("_JAVA_OPTIONS"));
    for (const auto& [name, value] : line_.environment) remark("{} does not read {}", vm_name(), name);
    if (!launcher_.is_openj9) put_flags_file_first(options);
    if (misplaced_ && !ignores_unrecognized_options(options)) refuse("Unrecognized option: " + *misplaced_);
    remark_on_lost_options(line_.words, applied_, remarks_);
    return {std::move(options), std::move(remarks_)};
  }

 private:
  [[nodiscard]] std::string vm_name() const {
    return launcher_.is_openj9 ? "OpenJ9" : fmt::format("JDK {}", launcher_.jdk);
  }
  [[noreturn]] void refuse(const std::string& reason) const {
    throw Refusal("{} would not start: {}", vm_name(), reason);
  }
  template <class... Values>
  void remark(fmt::format_string<Values...> text, Values&&... values) {
    remarks_.push_back(fmt::format(text, std::forward<Values>(values)...));
  }

  // A pipe can be read only once.
  const std::string& text_of(const std::string& path) {
    if (files_.contains(path)) return files_[path];
    const std::string& text = files_[path] = decoded_text(launcher_.read_file(path));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) remark("{} is empty", path);
    return text;
  }

  void open_if_a_script(std::string& word) {
    if (word.find(" -") != std::string::npos || word.find('\n') != std::string::npos ||
        word.starts_with("@@") || is_quiet_batch_command(word))
      return;
    const std::string& text = text_of(word.substr(1));
    if (is_a_script(text)) word = '\n' + text + '\n';
  }

  std::optional<std::string> take_variable(const std::string& name) {
    auto variable = line_.environment.extract(name);
    return variable ? std::optional(std::move(variable.mapped())) : std::nullopt;
  }

  bool skips_unknown_value(const std::string& word) {
    if (!is_unknown_value(word)) return false;
    const VariableUse use = variable_at_start(word);
    remark("{} has no value here, so any options in it are missing",
           use.length > 0 ? '$' + std::string(use.name) : word.substr(0, word.find(' ')));
    return true;
  }

  // These go to the JVM as they are, without the launcher's help.
  Words for_the_jvm(std::string_view text) {
    Words options = split_vm_options(text);
    std::erase_if(options, [this](const std::string& word) { return skips_unknown_value(word); });
    if (std::erase(options, "-verbosegc") > 0)
      remark("-verbosegc counts only on the command line; write -verbose:gc");
    for (std::size_t index = 1; index < options.size(); ++index) {
      if (options[index - 1].starts_with("-D") && !options[index].starts_with('-') && options[index] != "#")
        refuse("Unrecognized option after " + without_private_text(options[index - 1]) + "; quote its value");
    }
    if (const auto found = std::ranges::find_if(options, is_for_launcher_only); found != options.end())
      misplaced_ = without_private_text(*found);
    return options;
  }

  Words from_variable(const std::string& name) {
    Words options = with_options_files(for_the_jvm(take_variable(name).value_or("")));
    if (is_modular_) return options;
    if (std::erase_if(options, [](const std::string& option) { return option.starts_with(flags_file); }) > 0)
      remark("{} takes no notice of -XX:Flags in {}", vm_name(), name);
    return options;
  }

  void open_argument_file(const std::string& path) {
    if (!is_modular_) remark("the launcher of {} reads no @argfile; gcsmith does", vm_name());
    const ArgumentFile file = split_argument_file(with_lines_for_jdk(text_of(path), launcher_.jdk, remarks_));
    line_.words.insert(line_.words.end(), file.arguments.begin(), file.arguments.end());
    for (const std::string& word : file.cut_short)
      remark("a # follows {} with no blank between, so java drops it and the rest of its line",
             without_private_text(word));
    Words all = file.arguments;
    append(all, {pending_.begin(), pending_.end()});
    pending_.assign(all.begin(), all.end());
    from_file_ = file.arguments.size();
  }

  // Argument files are opened as they are met, and do not nest.
  std::optional<std::string> next_argument() {
    while (!pending_.empty()) {
      std::string word = std::move(pending_.front());
      pending_.pop_front();
      if (++arguments_met_ > 2 * most_java_words)
        throw InputError("there are more than {} java flags", most_java_words);
      const bool is_from_file = from_file_ > 0;
      if (is_from_file) --from_file_;
      if (word.empty()) continue;
      if (is_from_file || !word.starts_with('@')) return word;
      if (word.starts_with("@@")) return word.substr(1);
      open_argument_file(word.substr(1));
    }
    return std::nullopt;
  }

  Words from_command_line() {
    Words options;
    if (const auto text = is_modular_ ? take_variable("JDK_JAVA_OPTIONS") : std::nullopt) {
      const Words words = split_vm_options(*text);
      pending_.assign(words.begin(), words.end());
      const bool names_program = read_options(options).has_value();
      if (runs_jar_) refuse("Option -jar is not allowed in environment variable JDK_JAVA_OPTIONS");
      if (names_program) refuse("Cannot specify main class in environment variable JDK_JAVA_OPTIONS");
    }
    pending_.assign(line_.arguments.begin(), line_.arguments.end());
    if (const auto program = read_options(options)) check_program(*program);
    return options;
  }

  // Returns the main class, jar or module. -jar only says which it is: options go on after it.
  std::optional<std::string> read_options(Words& options) {
    while (const std::optional<std::string> word = next_argument()) {
      const bool names_module = *word == "-m" || *word == "--module" || word->starts_with("--module=");
      if (!is_modular_ &&
          (names_module || *word == "-p" || (takes_next_word(*word) && word->starts_with("--")))) {
        options.push_back(*word);  // for the JVM to refuse
        if (word->find('=') == std::string::npos) next_argument();
      } else if (names_module) {
        runs_module_ = true;
        return word;
      } else if (*word == "-jar") {
        runs_jar_ = true;
      } else if (takes_next_word(*word)) {
        if (!next_argument()) throw InputError("{} needs an argument", *word);
      } else if (word->starts_with('-')) {
        append(options, {modern_spelling(*word)});
      } else if (stands_for_program(*word) || !skips_unknown_value(*word)) {
        return word;
      }
      last_option_ = *word;
    }
    return std::nullopt;
  }

  void check_program(const std::string& program) {
    // An unquoted property leaves the rest of its value here.
    const std::string name = last_option_.starts_with("-D") && !is_mistyped_option(program)
                                 ? "the word after " + without_private_text(last_option_)
                                 : fmt::format("'{}'", without_private_text(program));
    Words lost;
    for (const std::string& word : pending_) {
      if (may_bear_on_gc(word)) lost.push_back(without_private_text(word));
    }
    const bool is_surely_meant = runs_jar_ || runs_module_ || line_.names_launcher;
    if (is_mistyped_option(program)) {
      throw InputError(
          "java would take {} as the {}; an option begins with a plain hyphen, and a flag with -XX:", name,
          runs_jar_ ? "jar" : "main class");
    }
    if (!lost.empty() && !is_surely_meant) {
      throw InputError("java would take {} as the main class and never see {}; remove it or move it last",
                       name, lost[0]);
    }
    if (!lost.empty()) {
      remark("java hands what follows the {} to the program, so the JVM never sees {}",
             runs_jar_ ? "jar's name" : "main class", fmt::join(lost, " "));
    } else if (!is_surely_meant && program.find('.') == std::string::npos) {
      remark("{} is taken as the main class", name);
    }
  }

  // Each variable, and the command line, may name one.
  Words with_options_files(const Words& given) {
    Words options;
    bool has_file = false;
    applied_.insert(given.begin(), given.end());
    for (const std::string& option : given) {
      if (launcher_.is_openj9 && option.starts_with(openj9_options_file)) {
        append(options, {option});  // its log lists this one too
        append_openj9_file(options, option.substr(openj9_options_file.size()));
      } else if (is_modular_ && !launcher_.is_openj9 && option.starts_with(vm_options_file)) {
        if (std::exchange(has_file, true)) refuse("The option '-XX:VMOptionsFile' is already specified");
        const Words more = for_the_jvm(text_of(option.substr(vm_options_file.size())));
        if (std::ranges::any_of(more,
                                [](const std::string& each) { return each.starts_with(vm_options_file); }))
          refuse("A VM options file may not refer to a VM options file.");
        append(options, more);
      } else {
        append(options, {option});
      }
    }
    return options;
  }

  void append_openj9_file(Words& options, const std::string& path) {
    const Words more = split_openj9_options_file(text_of(path));
    if (std::ranges::any_of(more,
                            [](const std::string& each) { return each.starts_with(openj9_options_file); }))
      remark("an -Xoptionsfile inside another is not read");
    append(options, more);
  }

  void put_flags_file_first(Words& options) {
    Words paths;
    std::erase_if(options, [&](const std::string& option) {
      if (option.starts_with(flags_file)) paths.push_back(option.substr(flags_file.size()));
      return option.starts_with(flags_file);
    });
    if (paths.empty()) return;
    if (paths.size() > 1) remark("of several -XX:Flags files, the JVM reads only the last");
    Words all = split_flags_file(text_of(paths.back()));
    if (std::erase(all, "-XX:+IgnoreUnrecognizedVMOptions") > 0)
      remark("+IgnoreUnrecognizedVMOptions comes too late in a -XX:Flags file; give it on the command line");
    append(all, options);
    options = std::move(all);
  }

  const Launcher& launcher_;
  bool is_modular_;
  PastedLine line_;
  Words remarks_;
  std::set<std::string> applied_;
  std::map<std::string, std::string> files_;
  std::optional<std::string> misplaced_;  // an option of the launcher that reached the JVM

  std::deque<std::string> pending_;
  std::size_t from_file_ = 0, arguments_met_ = 0;
  std::string last_option_;
  bool runs_jar_ = false, runs_module_ = false;
};

}  // namespace

Launch launch(const std::vector<std::string>& words, const Launcher& launcher) {
  return Gatherer(launcher).gather(words);
}

std::vector<std::string> jvm_options(const std::vector<std::string>& words, const ReadFile& read_file) {
  return launch(words, {read_file}).options;
}

}  // namespace gcsmith
