#include "sim/flags/pasted_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <optional>

#include "sim/flags/argument_text.h"
#include "sim/flags/option_kinds.h"
#include "sim/flags/shell_words.h"
#include "sim/input_error.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr int deepest_nesting = 8;
constexpr std::size_t most_text = std::size_t{16} << 20U;

constexpr auto read_by_a_jvm = words("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS",
                                     "OPENJ9_JAVA_OPTIONS", "IBM_JAVA_OPTIONS");
constexpr auto unrelated_variables =
    words("JAVA_HOME", "JRE_HOME", "CLASSPATH", "PATH", "LANG", "LC_ALL", "TZ");
// They stand before a command or an assignment, and change neither.
constexpr auto lead_ins = words("$", "-", "exec", "nohup", "env", "sudo", "time", "eval", "sh", "bash",
                                "/bin/sh", "/bin/bash", "-c", "export", "local", "readonly", "then", "else",
                                "do", "set", "SET", "call", "start", "ENV", "CMD", "ENTRYPOINT", "RUN");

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
  return assignment.value.find_first_of("\"'(") == 0 || std::ranges::any_of(parts, is_launcher) ||
         (word.find('\n') != std::string_view::npos &&
          std::ranges::any_of(parts,
                              [](const std::string& part) { return assignment_in(part).has_value(); }));
}

class LineReader {
 public:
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
    } else if (!take_lead_in(word)) {
      take_argument(word, depth);
    }
  }

  PastedLine finish() && {
    end_statement();
    if (skipped_.size() == 1 && line_.arguments.empty() && std::ranges::any_of(skipped_[0], may_bear_on_gc)) {
      line_.arguments = std::move(skipped_[0]);  // the launcher says what is wrong with it
    } else {
      for (const Statement& statement : skipped_) remark_on_skipped(statement);
    }
    settle_variables();
    return std::move(line_);
  }

 private:
  struct Variable {
    std::string name, value;
    bool is_used = false;
  };

  [[nodiscard]] bool has_options() const {
    return !statement_.empty() && looks_like_java_option(statement_.front());
  }

  void take_text(std::string_view text, int depth) {
    bool is_first = true;
    for (const Statement& statement : split_statements(text)) {
      if (!std::exchange(is_first, false)) end_statement();
      for (const std::string& word : statement) take(word, depth + 1);
    }
  }

  void take_assignment(const std::string& word, const Assignment& assignment, int depth) {
    if (assignment.name == "Environment" || assignment.name == "ExecStart") {  // of systemd
      depth == 0 ? take_text(assignment.value, depth) : take(std::string(assignment.value), depth + 1);
    } else if (depth == 0 && is_unread_script(word, assignment)) {
      take_text(word, depth);
    } else {
      assign(assignment);
      // A batch file's value is the rest of the line.
      if (lead_in_ == "set" || lead_in_ == "SET") collecting_ = assignment.name;
    }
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
    assign({name, ""});
    collecting_ = name;
    return true;
  }

  void take_argument(const std::string& word, int depth) {
    const std::string text = has_blanks(word) && holds_several(word) ? word : expanded(word);
    const bool is_from_variable = text != word && variable_at_start(word).length > 0;
    if (is_from_variable && !is_launcher(text)) {
      for (std::string& part : split_arguments(text)) add(std::move(part));
    } else if (text == word && has_blanks(word) && holds_several(word)) {
      take_text(word, depth);
    } else {
      add(text);
    }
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
    if (!launcher_ && !looks_like_java_option(first.substr(std::min(first.find('='), first.size() - 1) + 1)))
      return false;
    remark(
        fmt::format("the value of {} seems to hold JVM options; java takes it as one value and applies none",
                    without_private_text(first)));
    return true;
  }

  void add(std::string word) {
    if (++words_added_ > most_java_words)
      throw InputError("there are more than {} java flags", most_java_words);
    if (!launcher_ && is_launcher(word)) launcher_ = statement_.size();
    statement_.push_back(std::move(word));
  }

  std::string expanded(std::string_view text) {
    std::string result;
    while (!text.empty()) {
      const VariableUse use = variable_at_start(text);
      const std::size_t length = std::max<std::size_t>(use.length, 1);
      const auto known =
          use.length > 0 ? std::ranges::find(variables_, use.name, &Variable::name) : variables_.end();
      if (known != variables_.end()) known->is_used = true;
      const std::string_view value = known != variables_.end() ? known->value
                                     : use.fallback.empty()    ? text.substr(0, length)
                                                               : use.fallback;
      text_made_ += value.size();
      if (text_made_ > most_text) throw InputError("the java flags expand to more than 16MB");
      result += value;
      text.remove_prefix(length);
    }
    return result;
  }

  void assign(const Assignment& assignment) {
    const std::string value = expanded(assignment.value);
    auto variable = std::ranges::find(variables_, assignment.name, &Variable::name);
    if (variable == variables_.end()) variable = variables_.insert(variable, {std::string(assignment.name)});
    if (!assignment.appends) variable->value.clear();
    // Whether an array or a string is added to, a new option is a new word.
    if (!variable->value.empty() && value.starts_with('-')) variable->value += ' ';
    variable->value += value;
    variable->is_used = false;
  }

  void end_statement() {
    Statement statement = std::exchange(statement_, {});
    const std::optional<std::size_t> launcher = std::exchange(launcher_, {});
    collecting_.reset();
    lead_in_.clear();
    if (launcher) {
      const auto java = statement.begin() + static_cast<std::ptrdiff_t>(*launcher);
      take_command({statement.begin(), java}, {java + 1, statement.end()});
    } else if (!statement.empty() && (begins_like_an_argument(statement[0]) || !line_.arguments.empty()) &&
               continues_arguments(statement)) {
      std::ranges::move(statement, std::back_inserter(line_.arguments));
    } else if (!statement.empty()) {
      skipped_.push_back(std::move(statement));
    }
  }

  // Options are often pasted one to a line, and the value of the last may then stand on the next.
  [[nodiscard]] bool continues_arguments(const Statement& statement) const {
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

  // With no java command to pass them on, variables such as JAVA_OPTS are taken to be meant for it.
  void settle_variables() {
    std::vector<std::string> meant;
    std::vector<std::string_view> unused;
    for (const Variable& variable : variables_) {
      const std::vector<std::string> parts = split_arguments(variable.value);
      if (is_among(read_by_a_jvm, variable.name)) {
        line_.environment[variable.name] = variable.value;
      } else if (variable.is_used || parts.empty() || is_among(unrelated_variables, variable.name)) {
        continue;
      } else if (!line_.names_launcher && begins_like_an_argument(parts[0]) &&
                 std::ranges::any_of(parts, [](const std::string& part) {
                   return looks_like_java_option(part) || part.starts_with('@');
                 })) {
        meant.insert(meant.end(), parts.begin(), parts.end());
      } else {
        unused.push_back(variable.name);
      }
    }
    line_.arguments.insert(line_.arguments.begin(), meant.begin(), meant.end());
    if (!unused.empty())
      remark(fmt::format("java does not read the variable{} {}, and nothing here passes {} on",
                         unused.size() > 1 ? "s" : "", fmt::join(unused, ", "),
                         unused.size() > 1 ? "them" : "it"));
  }

  void remark(std::string text) {
    if (!is_among(line_.remarks, text)) line_.remarks.push_back(std::move(text));
  }

  PastedLine line_;
  std::vector<Variable> variables_;
  std::vector<Statement> skipped_;
  std::size_t words_taken_ = 0, words_added_ = 0, text_made_ = 0;

  Statement statement_;
  std::optional<std::size_t> launcher_;    // its place in the statement
  std::optional<std::string> collecting_;  // the variable that gets the rest of the statement
  std::string lead_in_;
};

}  // namespace

PastedLine read_pasted_line(const std::vector<std::string>& words) {
  LineReader reader;
  for (const std::string& word : words) reader.take(with_plain_punctuation(word), 0);
  return std::move(reader).finish();
}

}  // namespace gcsmith
