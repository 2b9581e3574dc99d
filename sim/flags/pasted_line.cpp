#include "sim/flags/pasted_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <optional>
#include <set>

#include "sim/flags/argument_text.h"
#include "sim/flags/java_environment.h"
#include "sim/flags/lost_options.h"
#include "sim/flags/option_kinds.h"
#include "sim/flags/other_commands.h"
#include "sim/flags/script_dialects.h"
#include "sim/flags/script_variables.h"
#include "sim/flags/shell_words.h"
#include "sim/input_error.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr int deepest_nesting = 8;

// They stand before a command or an assignment, and change neither.
constexpr auto lead_ins =
    words("$", "-", "exec", "nohup", "env", "sudo", "time", "eval", "sh", "bash", "/bin/sh", "/bin/bash",
          "-c", "export", "local", "readonly", "then", "else", "do", "set", "SET", "call", "start", "ENV",
          "CMD", "ENTRYPOINT", "RUN", "ARG", "Set", "unset", "declare", "typeset", "Picked", "up");
constexpr auto batch_setters = words("set", "SET", "Set");
constexpr auto exporters = words("export", "set", "SET", "Set", "ENV");

template <class List>
bool is_among(const List& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

// Web pages and word processors put these in.
std::string with_plain_punctuation(std::string text) {
  for (const auto& [fancy, plain] :
       {std::pair("\u00A0", " "), {"\u201C", "\""}, {"\u201D", "\""}, {"\u200B", ""}})
    boost::replace_all(text, fancy, plain);
  return text;
}

bool begins_like_an_argument(std::string_view word) {
  return word.starts_with('-') || word.starts_with('@') || word.starts_with('$') || word.starts_with('%');
}

struct Assignment {
  std::string_view name, value;
  bool appends = false;
};

std::optional<Assignment> assignment_in(std::string_view word) {
  const std::string_view name = word.substr(0, name_length(word));
  const std::string_view rest = word.substr(name.size());
  if (name.empty() || (!rest.starts_with('=') && !rest.starts_with("+="))) return std::nullopt;
  return Assignment{name, rest.substr(rest.find('=') + 1), rest[0] == '+'};
}

// A shell has taken the quotes from NAME="a b". If they are there, or a command follows, no shell has read
// it.
bool is_unread_script(std::string_view word, const Assignment& assignment) {
  const std::vector<std::string> parts = split_vm_options(assignment.value);
  const bool has_statements =
      word.find('\n') != std::string_view::npos && std::ranges::any_of(parts, [](const std::string& part) {
        return part == "unset" || assignment_in(part).has_value();
      });
  return assignment.value.find_first_of("\"'(") == 0 || std::ranges::any_of(parts, is_launcher) ||
         is_among(parts, "-c") || has_statements;
}

// Such as $APP_HOME/bin/migrate.sh, which is no list of options.
bool is_path_from_variable(std::string_view word) {
  const std::size_t length = variable_at_start(word).length;
  return length > 0 && word.find_first_of("/\\", length) == length;
}

class LineReader {
 public:
  // Without a java command, `NAME=value command` is taken to start java in turn.
  LineReader(int jdk, bool expects_launcher) : jdk_(jdk), expects_launcher_(expects_launcher) {}

  void take_pasted(const std::string& word) {
    if (launcher_ || collecting_ || (!statement_.empty() && takes_next_word(statement_.back()))) {
      take(word, 0);
      return;
    }
    const std::string text = with_lines_for_jdk(word, jdk_, line_.remarks);
    const ShellScript script = as_shell_script(text);
    for (const Statement& statement : split_statements(script.set_aside))
      line_.words.insert(line_.words.end(), statement.begin(), statement.end());
    script.is_rewritten ? take_text(script.text, 0) : take(text, 0);
  }

  PastedLine finish() && {
    end_statement();
    if (!line_.names_launcher && line_.arguments.empty())
      line_.arguments = take_options_of_other_commands(skipped_, line_.remarks);
    if (skipped_.size() == 1 && !line_.names_launcher && line_.arguments.empty() &&
        std::ranges::any_of(skipped_[0], may_bear_on_gc)) {
      line_.arguments = std::move(skipped_[0]);  // the launcher says what is wrong with it
    } else {
      for (const Statement& statement : skipped_) remark_on_skipped(statement);
    }
    environment_.settle(variables_, line_);
    return std::move(line_);
  }

 private:
  void take(const std::string& word, int depth) {
    if (depth > deepest_nesting)
      throw InputError("the java flags are quoted more than {} deep", deepest_nesting);
    if (++words_taken_ > most_java_words)
      throw InputError("there are more than {} java flags", most_java_words);
    if (word.find_first_not_of(blanks) == std::string::npos || word == "\\") return;
    const std::optional<Assignment> assignment = assignment_in(word);
    if (collecting_) {
      assign({*collecting_, " " + word, true});
    } else if (!statement_.empty() && takes_next_word(statement_.back())) {
      statement_.push_back(word);
    } else if (assignment && !launcher_ && !has_options()) {
      take_assignment(word, *assignment, depth);
    } else if (!take_variable_name(word) && !take_lead_in(word)) {
      take_argument(word, depth);
    }
  }

  [[nodiscard]] bool has_options() const {
    return !statement_.empty() && looks_like_java_option(statement_.front());
  }

  void take_text(std::string_view text, int depth) {
    bool is_first = true;
    for (const Statement& statement : split_statements(text)) {
      if (!std::exchange(is_first, false)) end_statement();
      for (const std::string& word : as_shell_statement(statement)) take(word, depth + 1);
    }
  }

  void take_assignment(const std::string& word, const Assignment& assignment, int depth) {
    if (assignment.name == "Environment" || assignment.name == "ExecStart") {  // of systemd
      std::string_view value = assignment.value;
      if (assignment.name == "Environment") {
        lead_in_ = "export";
      } else {
        // These say how the command is run. With @, its second word is only the name of the process.
        const std::string_view modes = value.substr(0, value.find_first_not_of("-@:+!"));
        names_process_ = modes.find('@') != std::string_view::npos;
        value.remove_prefix(modes.size());
      }
      depth == 0 ? take_text(value, depth) : take(std::string(value), depth + 1);
    } else if (depth == 0 && is_unread_script(word, assignment)) {
      take_text(word, depth);
    } else if (is_among(batch_setters, setter())) {
      // A batch file's value is the rest of the line, and its names have no case.
      collecting_ = boost::to_upper_copy(std::string(assignment.name));
      assign({*collecting_, assignment.value}).is_exported = true;
    } else {
      // A function's brace or the pattern of a case is no command.
      const bool lasts = is_among(exporters, setter()) || setter().ends_with(')') || setter().ends_with('{');
      if (!lasts) variables_.begin_prefix(assignment.name);
      assign(assignment).is_exported |= is_among(exporters, setter()) || exports_all_;
    }
  }

  // The word before an assignment, which may follow a condition: `if not defined A set A=1`.
  [[nodiscard]] const std::string& setter() const {
    return statement_.empty() ? lead_in_ : statement_.back();
  }

  // What follows `unset`, `export`, `declare` or `set`, when it is no assignment.
  bool take_variable_name(const std::string& word) {
    if (!statement_.empty() || is_launcher(word)) return false;
    const bool is_name = name_length(word) == word.size();
    if (lead_in_ == "unset" && (is_name || word == "-v")) {
      if (is_name) assign({word, ""}).is_exported = false;
    } else if (lead_in_ == "export" && word == "-n") {
      lead_in_ = "export -n";
    } else if (lead_in_ == "export -n" && is_name) {
      environment_.withhold(word);
    } else if (lead_in_ == "export" && is_name && !is_among(lead_ins, word)) {
      variables_.named(word).is_exported = true;
      environment_.release(word);
    } else if ((lead_in_ == "declare" || lead_in_ == "typeset") && word.starts_with('-')) {
      if (word.find('x') != std::string::npos) lead_in_ = "export";
    } else if (lead_in_ == "set" && word.starts_with('-') && !looks_like_java_option(word) && word != "--") {
      exports_all_ |= word.find('a') != std::string::npos;
    } else {
      return false;
    }
    return true;
  }

  bool take_lead_in(const std::string& word) {
    if (!statement_.empty()) return false;
    if (is_among(lead_ins, word)) {
      lead_in_ = word;
      return true;
    }
    // A Dockerfile's `ENV NAME value`, and YAML's `NAME: value`.
    const std::string name = word.substr(0, name_length(word));
    const bool is_key = word == name + ':' && name != "command" && name != "args" && name != "entrypoint";
    if (!is_key && !(lead_in_ == "ENV" && word == name)) return word == name + ':';
    if (name.empty()) return true;  // the shell's `:` does nothing
    assign({name, ""}).is_exported = true;
    collecting_ = name;
    return true;
  }

  void take_argument(const std::string& word, int depth) {
    const std::string text = has_blanks(word) && holds_several(word) ? word : filled_in(word, depth);
    const bool is_from_variable = text != word && variable_at_start(word).length > 0;
    if (is_from_variable && !is_launcher(text)) {
      for (std::string& part : split_arguments(text)) add(std::move(part));
    } else if (text == word && has_blanks(word) && holds_several(word)) {
      take_text(word, depth);
    } else {
      add(text);
    }
  }

  std::string filled_in(const std::string& word, int depth) {
    const bool is_read_with_its_prefixes = depth == 1 && launcher_ == 0U && lead_in_ != "-c";
    return is_read_with_its_prefixes ? variables_.expanded_without_prefixes(word) : variables_.expanded(word);
  }

  static bool has_blanks(std::string_view word) {
    return word.find_first_of(blanks) != std::string_view::npos;
  }

  bool holds_several(const std::string& word) {
    const std::vector<std::string> parts = split_vm_options(word);
    if (parts.size() < 2) return parts.size() == 1;
    if (word.starts_with("$(") || word.starts_with('`') || variable_at_start(word).length == word.size())
      return false;
    const bool has_option = std::any_of(parts.begin() + 1, parts.end(), looks_like_java_option);
    if (takes_free_text(parts[0])) return has_option && !is_one_value(parts[0]);
    const bool is_a_path = is_launcher(word) || (!statement_.empty() && statement_.back() == "-jar");
    return has_option || !is_a_path;
  }

  // After `java` the words are as the launcher gets them, and a property may hold a child process's options.
  bool is_one_value(const std::string& first) {
    if (!first.starts_with("-D") && !first.starts_with("-XX:On")) return false;
    // So are they after another command, unless it asks for a list, as Spark's --driver-java-options does.
    const bool follows_command =
        launcher_ || (!statement_.empty() && !begins_like_an_argument(statement_[0]) &&
                      !statement_.back().ends_with("ptions") && !statement_.back().ends_with(':'));
    if (!follows_command &&
        !looks_like_java_option(first.substr(std::min(first.find('='), first.size() - 1) + 1)))
      return false;
    remark(remark_on_options_in_value(first));
    return true;
  }

  void add(std::string word) {
    if (++words_added_ > most_java_words)
      throw InputError("there are more than {} java flags", most_java_words);
    if (statement_.size() == 1 && std::exchange(names_process_, false)) return;
    const bool is_printed = !statement_.empty() && (statement_[0] == "echo" || statement_[0] == "ECHO");
    if (!launcher_ && !is_printed && is_launcher(word)) launcher_ = statement_.size();
    line_.words.push_back(word);
    statement_.push_back(std::move(word));
  }

  ScriptVariable& assign(const Assignment& assignment) {
    const std::string value = variables_.expanded(assignment.value);
    line_.words.push_back('=' + value);  // as a list, even if it begins with a property
    ScriptVariable& variable = variables_.named(assignment.name);
    if (!assignment.appends) variable.value.clear();
    // Whether an array or a string is added to, a new option is a new word.
    if (!variable.value.empty() && value.starts_with('-')) variable.value += ' ';
    variable.value += value;
    variable.is_used = false;
    return variable;
  }

  void end_statement() {
    Statement statement = std::exchange(statement_, {});
    const std::optional<std::size_t> launcher = std::exchange(launcher_, {});
    const bool is_command =
        launcher || (!statement.empty() && !statement[0].starts_with('-') && !statement[0].starts_with('@'));
    if (launcher) {
      const auto java = statement.begin() + static_cast<std::ptrdiff_t>(*launcher);
      take_command({statement.begin(), java}, {java + 1, statement.end()});
    } else if (statement.size() > 1 && statement[0] == "FROM") {
      begin_docker_stage(statement);
    } else if (!statement.empty() && (begins_like_an_argument(statement[0]) || !line_.arguments.empty()) &&
               continues_arguments(statement)) {
      std::ranges::move(statement, std::back_inserter(line_.arguments));
    } else if (!statement.empty()) {
      skipped_.push_back(std::move(statement));
    }
    is_command&& expects_launcher_ ? variables_.undo_prefixes() : variables_.keep_prefixes();
    collecting_.reset();
    lead_in_.clear();
    names_process_ = false;
  }

  // A stage has the variables of the one before only if it is built on an earlier stage.
  void begin_docker_stage(const Statement& from) {
    const bool inherits =
        std::ranges::any_of(from, [this](const std::string& word) { return stages_.contains(word); });
    if (!inherits && !stages_.empty()) {
      for (const ScriptVariable& variable : variables_.all()) {
        if (variable.is_exported) variables_.named(variable.name).value.clear();
      }
    }
    stages_.insert(from.size() > 3 ? from.back() : "");
  }

  // Options are often pasted one to a line, and the value of the last may then stand on the next.
  [[nodiscard]] bool continues_arguments(const Statement& statement) const {
    if (is_path_from_variable(statement[0]) && (line_.arguments.empty() || !line_.names_launcher))
      return false;
    if (begins_like_an_argument(statement[0])) return true;
    return takes_next_word(line_.arguments.back()) || line_.arguments.back() == "-jar";
  }

  void take_command(const Statement& before, const Statement& arguments) {
    if (line_.names_launcher && arguments.empty()) return;
    if (line_.names_launcher && !line_.arguments.empty()) {
      remark("there are several java commands; the last is simulated");
      line_.arguments.clear();
    }
    line_.names_launcher = true;
    environment_.capture(variables_);
    if (lead_in_ == "env") environment_.apply_options_of_env(before);
    std::ranges::copy_if(before, std::back_inserter(line_.arguments), may_bear_on_gc);
    if (const auto other = std::ranges::find_if_not(before, may_bear_on_gc); other != before.end())
      remark(fmt::format("'{}' and what follows it up to java is skipped; --cpus and --memory set the host",
                         without_private_text(*other)));
    line_.arguments.insert(line_.arguments.end(), arguments.begin(), arguments.end());
  }

  void remark_on_skipped(const Statement& statement) {
    std::string options;
    for (const std::string& word : statement)
      options += may_bear_on_gc(word) ? ' ' + without_private_text(word) : "";
    remark(fmt::format("'{}' is neither java nor an option, and is skipped{}{}",
                       without_private_text(statement[0]), options.empty() ? "" : " with", options));
  }

  void remark(std::string text) {
    if (!is_among(line_.remarks, text)) line_.remarks.push_back(std::move(text));
  }

  int jdk_;
  bool expects_launcher_;
  PastedLine line_;
  ScriptVariables variables_;
  bool exports_all_ = false;  // after `set -a`
  JavaEnvironment environment_;
  std::set<std::string> stages_;  // of a Dockerfile
  std::vector<Statement> skipped_;
  std::size_t words_taken_ = 0, words_added_ = 0;

  Statement statement_;
  std::optional<std::size_t> launcher_;    // its place in the statement
  std::optional<std::string> collecting_;  // the variable that gets the rest of the statement
  std::string lead_in_;
  bool names_process_ = false;
};

}  // namespace

PastedLine read_pasted_line(const std::vector<std::string>& words, int jdk) {
  const auto read = [&](bool expects_launcher) {
    LineReader reader(jdk, expects_launcher);
    for (const std::string& word : words) reader.take_pasted(with_plain_punctuation(word));
    return std::move(reader).finish();
  };
  PastedLine line = read(true);
  return line.names_launcher ? std::move(line) : read(false);
}

}  // namespace gcsmith
