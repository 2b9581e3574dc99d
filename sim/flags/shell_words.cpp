#include "sim/flags/shell_words.h"

#include <algorithm>
#include <utility>

namespace gcsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view line_ends = "\r\n";

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

class Splitter {
 public:
  explicit Splitter(std::string_view script) : text_(script) {}

  std::vector<Statement> split() && {
    while (!text_.empty()) {
      if (skip_continuation()) continue;
      if (is_one_of(text_[0], " \t") || (is_in_list_ && is_one_of(text_[0], ",\r\n"))) {
        skip(1);
      } else if (text_[0] == '#') {
        skip(text_.find_first_of(line_ends));
      } else if (text_[0] == (is_in_list_ ? ']' : '[') && (is_in_list_ || opens_list())) {
        is_in_list_ = !is_in_list_;
        skip(1);
      } else if (is_one_of(text_[0], "\r\n;&|")) {
        if (!statements_.back().empty()) statements_.emplace_back();
        skip(1);
      } else if (!skip_redirection()) {
        statements_.back().push_back(take_word());
      }
    }
    return std::move(statements_);
  }

 private:
  void skip(std::size_t length) { text_.remove_prefix(std::min(length, text_.size())); }
  [[nodiscard]] bool is_blank_at(std::size_t at) const {
    return at >= text_.size() || is_one_of(text_[at], blanks);
  }

  // As in a Dockerfile's CMD ["java", "-jar", "app.jar"].
  [[nodiscard]] bool opens_list() const {
    const std::size_t next = text_.find_first_not_of(blanks, 1);
    return next != std::string_view::npos && text_[next] == '"' && !text_.substr(next).starts_with("\"$");
  }

  // A shell continues a line with \, a batch file with ^ and PowerShell with `.
  bool skip_continuation() {
    if (!is_one_of(text_[0], "\\^`")) return false;
    const std::size_t end = std::min(text_.find_first_not_of(" \t", 1), text_.size());
    if (end < text_.size() && !is_one_of(text_[end], line_ends)) return false;
    skip(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1));
    return true;
  }

  bool skip_redirection() {
    const std::size_t arrow = is_one_of(text_[0], "12") ? 1 : 0;
    if (arrow >= text_.size() || !is_one_of(text_[arrow], "<>")) return false;
    skip(text_.find_first_not_of("<>& \t", arrow));
    take_word();
    return true;
  }

  // A semicolon inside a word is that of a Windows class path.
  [[nodiscard]] bool is_at_end_of_word() const {
    return is_blank_at(0) || (is_one_of(text_[0], ";&|") && is_blank_at(1)) || text_.starts_with("&&") ||
           text_.starts_with(";;") || (is_in_list_ && is_one_of(text_[0], ",]"));
  }

  std::string take_word() {
    std::string word;
    while (!is_at_end_of_word()) {
      if (skip_continuation()) continue;
      if (is_one_of(text_[0], "\"'")) {
        take_quoted(word, text_[0]);
      } else if (text_[0] == '(' && word.ends_with('=')) {
        take_quoted(word, ')');
      } else if (text_.starts_with("$(") || text_.starts_with("${") || text_[0] == '`') {
        const std::size_t end = text_.find(text_[0] == '`' ? '`' : text_[1] == '(' ? ')' : '}', 1);
        const std::size_t length = std::min(end, text_.size() - 1) + 1;
        word += text_.substr(0, length);
        skip(length);
      } else {
        take_letter(word, "\"' ");
      }
    }
    return word;
  }

  void take_quoted(std::string& word, char closing) {
    for (skip(1); !text_.empty() && text_[0] != closing;) {
      if (text_[0] != '\\' || !skip_continuation()) take_letter(word, closing == '"' ? "\"" : "");
    }
    skip(1);
  }

  // Before any other letter, a backslash is that of a Windows path.
  void take_letter(std::string& word, std::string_view escaped) {
    if (text_.size() > 1 && text_[0] == '\\' && is_one_of(text_[1], escaped)) skip(1);
    word += text_[0];
    skip(1);
  }

  std::string_view text_;
  std::vector<Statement> statements_{1};
  bool is_in_list_ = false;
};

}  // namespace

std::vector<Statement> split_statements(std::string_view script) { return Splitter(script).split(); }

std::size_t name_length(std::string_view text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto* const end = std::ranges::find_if_not(text.data(), text.data() + text.size(), [&](char letter) {
    return letter == '_' || is_digit(letter) || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  });
  return text.empty() || is_digit(text[0]) ? 0 : static_cast<std::size_t>(end - text.data());
}

VariableUse variable_at_start(std::string_view text) {
  constexpr std::size_t longest_use = 4096;
  if (!text.starts_with('$') && !text.starts_with('%')) return {};
  if (text.starts_with("$env:") || text.starts_with("$Env:") || text.starts_with("$ENV:")) {
    const std::string_view name = text.substr(5, name_length(text.substr(5, longest_use)));
    return name.empty() ? VariableUse{} : VariableUse{name.size() + 5, name};
  }
  if (text.starts_with("$(")) {
    // In small letters it is a shell's command.
    const std::string_view name = text.substr(2, name_length(text.substr(2, longest_use)));
    const bool is_variable = !name.empty() && name[0] < 'a' && text.substr(name.size() + 2).starts_with(')');
    return is_variable ? VariableUse{name.size() + 3, name} : VariableUse{};
  }
  const bool has_braces = text.starts_with("${");
  const std::string_view rest = text.substr(has_braces ? 2 : 1, longest_use);
  const std::string_view name = rest.substr(0, name_length(rest));
  const std::string_view after = rest.substr(name.size());
  if (name.empty()) return {};
  if (text[0] == '%') return after.starts_with('%') ? VariableUse{name.size() + 2, name} : VariableUse{};
  if (!has_braces) return {name.size() + 1, name};
  const std::size_t end = after.find('}');
  if (end == std::string_view::npos) return {};
  const bool has_fallback = after.starts_with(":-") || after.starts_with(":=");
  return {name.size() + end + 3, name, has_fallback ? after.substr(2, end - 2) : std::string_view{}};
}

}  // namespace gcsmith
