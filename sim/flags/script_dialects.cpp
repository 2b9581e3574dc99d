#include "sim/flags/script_dialects.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "sim/flags/argument_text.h"
#include "sim/flags/option_kinds.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t nowhere = std::string_view::npos;

std::size_t indent_of(std::string_view line) { return std::min(line.find_first_not_of(blanks), line.size()); }

std::string_view stripped(std::string_view line) {
  line.remove_prefix(indent_of(line));
  return line.substr(0, line.find_last_not_of(blanks) + 1);
}

std::string first_word_of(std::string_view line) {
  return lower_case(line.substr(0, line.find_first_of(blanks)));
}

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> list) {
  return std::ranges::find(list, word) != list.end();
}

// Each keeps its line end.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    if (text.substr(end).starts_with("\r\n")) ++end;
    lines.push_back(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
  }
  return lines;
}

std::string without_blocks(std::string_view text, std::string_view opening, std::string_view closing) {
  std::string rest;
  for (std::size_t start = text.find(opening); start != nowhere; start = text.find(opening)) {
    const std::size_t end = text.find(closing, start + opening.size());
    if (end == nowhere) break;
    rest += text.substr(0, start);
    text.remove_prefix(end + closing.size());
  }
  return rest.append(text);
}

bool is_batch_comment(std::string_view line) {
  return line.starts_with("::") || is_any_of(first_word_of(line), {"rem", "@rem"});
}

bool is_comment(std::string_view line, bool continues_a_line) {
  if (line.starts_with('#')) return true;
  // In a continued line, a semicolon may instead part two commands or two entries of a class path.
  if (continues_a_line) return line.starts_with(';') && stripped(line.substr(1)).starts_with('-');
  return line.starts_with(';') || line.starts_with("// ") || line.starts_with("//-") ||
         is_batch_comment(line);
}

// A continued line is one.
std::vector<std::string> uncommented_lines_of(std::string_view text) {
  const std::string without_block_comments = without_blocks(without_blocks(text, "<!--", "-->"), "<#", "#>");
  std::vector<std::string> lines;
  bool continues = false;
  for (const std::string_view line : lines_of(without_block_comments)) {
    const std::string_view content = stripped(line);
    if (is_comment(content, continues)) continue;
    if (!continues) lines.emplace_back();
    lines.back() += line;
    continues = content.ends_with('\\') || content.ends_with('^');
  }
  return lines;
}

std::string_view without_yaml_quotes(std::string_view value) {
  value = stripped(value);
  if (!value.starts_with('"') && !value.starts_with('\'')) return stripped(value.substr(0, value.find(" #")));
  std::size_t end = 1;
  while (end < value.size() && (value[end] != value[0] || value[end - 1] == '\\')) ++end;
  return value.substr(1, end - 1);
}

// What tells a variable from a key of the YAML around it.
std::string_view capital_name_at(std::string_view text) {
  const std::string_view name = text.substr(0, name_length(text));
  return std::ranges::any_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; }) ? "" : name;
}

class Rewriter {
 public:
  explicit Rewriter(std::string_view text) : original_(text), lines_(uncommented_lines_of(text)) {}

  ShellScript rewrite() && {
    while (next_ < lines_.size()) take(lines_[next_++]);
    end_stage();
    script_.is_rewritten = script_.text != original_ || lower_case(original_).starts_with("$env:");
    return std::move(script_);
  }

 private:
  void take(const std::string& whole) {
    std::string_view line = stripped(whole);
    const bool is_quiet = is_quiet_batch_command(line);
    if (is_quiet) line.remove_prefix(1);
    if (is_any_of(lower_case(line), {"echo off", "[unit]", "[service]", "[install]", "---"}) ||
        is_any_of(first_word_of(line), {"setlocal", "endlocal"}) || take_picked_up(line) || take_yaml(whole))
      return;
    const std::string_view key = line.substr(0, line.find('='));
    if (line.starts_with("FROM ")) end_stage();
    if (is_any_of(key, {"ExecCondition", "ExecStartPre", "ExecStartPost", "ExecReload", "ExecStop",
                        "ExecStopPost"})) {
      script_.set_aside += whole;
    } else if (key == "UnsetEnvironment" && key != line) {
      withdrawals_ += fmt::format("unset {}\n", line.substr(key.size() + 1));
    } else if (key == "Environment" || line.starts_with("ENV ") || line.starts_with("ARG ") ||
               line.starts_with("FROM ")) {
      declarations_ += whole;
      if (!commands_.empty()) declarations_ += '\n';
    } else {
      commands_ += is_quiet ? std::string(line) + '\n' : whole;
    }
  }

  // Unlike a script's assignment, a declaration holds wherever in its file, or a Dockerfile's stage, it is.
  void end_stage() {
    script_.text += std::exchange(declarations_, {});
    if (!withdrawals_.empty()) script_.text += '\n' + std::exchange(withdrawals_, {});
    script_.text += std::exchange(commands_, {});
  }

  void declare(std::string_view name, std::string_view value) {
    std::string quoted;
    for (const char letter : value) {
      if (letter == '"' && !quoted.ends_with('\\')) quoted += '\\';
      quoted += letter;
    }
    declarations_ += fmt::format("export {}=\"{}{}\"\n", name, quoted, quoted.ends_with('\\') ? " " : "");
  }

  // The JVM prints this for each variable that it has read.
  bool take_picked_up(std::string_view line) {
    constexpr std::string_view launchers_note = "NOTE: ";
    constexpr std::string_view picked_up = "Picked up ";
    if (line.starts_with(launchers_note)) line.remove_prefix(launchers_note.size());
    if (!line.starts_with(picked_up)) return false;
    line.remove_prefix(picked_up.size());
    const std::size_t length = name_length(line);
    if (length == 0 || !line.substr(length).starts_with(':')) return false;
    declare(line.substr(0, length), stripped(line.substr(length + 1)));
    return true;
  }

  bool take_yaml(std::string_view whole) {
    std::string_view line = stripped(whole);
    const bool is_item = line.starts_with("- ");
    if (is_item) line = stripped(line.substr(1));
    if (line.starts_with("name:")) return take_named_value(line, "value:");
    if (is_item && line.starts_with("value:")) return take_named_value(line, "name:");
    if (is_item) line = without_yaml_quotes(line);
    const std::string_view name = capital_name_at(line);
    if (name.size() < 2 || !line.substr(name.size()).starts_with(is_item ? "=" : ": ")) return false;
    const std::string_view value = line.substr(name.size() + 1);
    if (is_item && std::ranges::any_of(split_vm_options(value), is_launcher)) return false;
    declare(name, is_item ? std::string(value) : folded_value(value, indent_of(whole)));
    return true;
  }

  // Kubernetes gives a variable as two keys, in either order.
  bool take_named_value(std::string_view line, std::string_view other_key) {
    if (next_ == lines_.size() || !stripped(lines_[next_]).starts_with(other_key)) return false;
    const std::size_t indent = indent_of(lines_[next_]);
    std::string_view name = line.substr(line.find(':') + 1);
    std::string_view value = stripped(lines_[next_]).substr(other_key.size());
    if (other_key == "name:") std::swap(name, value);
    name = without_yaml_quotes(name);
    if (name.empty() || name_length(name) < name.size()) return false;
    ++next_;
    declare(name, folded_value(value, indent));
    return true;
  }

  // A value runs on over the lines that are indented deeper than its key.
  std::string folded_value(std::string_view first, std::size_t indent) {
    first = stripped(first);
    std::string value(first.starts_with('>') || first.starts_with('|') ? "" : first);
    for (; next_ < lines_.size() && indent_of(lines_[next_]) > indent; ++next_)
      value.append(" ").append(stripped(lines_[next_]));
    return std::string(without_yaml_quotes(value));
  }

  std::string_view original_;
  std::vector<std::string> lines_;
  std::size_t next_ = 0;
  std::string declarations_, withdrawals_, commands_;
  ShellScript script_;
};

std::optional<int> take_number(std::string_view& text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || text.starts_with('-')) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

}  // namespace

ShellScript as_shell_script(std::string_view text) { return Rewriter(text).rewrite(); }

Statement as_shell_statement(Statement statement) {
  if (statement.empty() || is_batch_comment(statement[0])) return {};
  const std::string first = lower_case(statement[0]);
  if (first == "remove-item" && statement.size() > 1 && lower_case(statement[1]).starts_with("env:"))
    return {"unset", statement[1].substr(statement[1].find_last_of(":\\") + 1)};
  const VariableUse use = variable_at_start(statement[0]);
  if (use.length == 0 || !first.starts_with('$')) return statement;
  const std::string line = fmt::format("{}", fmt::join(statement, " "));
  const std::string_view rest = stripped(std::string_view(line).substr(use.length));
  if (!rest.starts_with('=') && !rest.starts_with("+=")) return statement;
  const std::string_view value = stripped(rest.substr(rest.find('=') + 1));
  if (value == "$null") return {"unset", std::string(use.name)};
  std::string assignment = fmt::format("{}{}{}", use.name, rest[0] == '+' ? "+= " : "=", value);
  if (first.starts_with("$env:")) return {"export", std::move(assignment)};
  return {std::move(assignment)};
}

std::string with_lines_for_jdk(std::string_view text, int jdk, std::vector<std::string>& remarks) {
  std::string kept;
  std::string left_out;
  for (const std::string_view line : lines_of(text)) {
    std::string_view rest = line.substr(indent_of(line));
    const std::optional<int> first = take_number(rest);
    std::optional<int> last = first;
    if (first && rest.starts_with('-')) {
      rest.remove_prefix(1);
      last = take_number(rest);
    }
    if (!first || !rest.starts_with(":-")) {
      kept += line;
    } else if (jdk >= *first && jdk <= last.value_or(jdk)) {
      kept += rest.substr(1);
    } else if (const std::string option = split_vm_options(rest.substr(1))[0]; may_bear_on_gc(option)) {
      left_out += ' ' + without_private_text(option);
    }
  }
  if (!left_out.empty())
    remarks.push_back(fmt::format("the lines for JDKs other than {} are skipped with{}", jdk, left_out));
  return kept;
}

bool is_quiet_batch_command(std::string_view line) {
  // Alone, such a word is the name of an argument file.
  const bool has_more = line.find_first_of(blanks) != nowhere;
  const std::string command = first_word_of(line);
  return is_any_of(command, {"@setlocal", "@endlocal"}) ||
         (has_more &&
          is_any_of(command, {"@echo", "@rem", "@set", "@if", "@call", "@cd", "@title", "@java"}));
}

}  // namespace gcsmith
