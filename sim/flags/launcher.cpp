#include "sim/flags/launcher.h"

#include <algorithm>
#include <array>
#include <optional>

#include "sim/input_error.h"
#include "sim/text.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr auto options_with_an_argument =
    words("-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path",
          "--add-modules", "--add-opens", "--add-exports", "--add-reads", "--patch-module", "--limit-modules",
          "--enable-native-access", "--source");
constexpr auto options_that_name_the_program = words("-jar", "-m", "--module");
constexpr std::string_view options_file = "-XX:VMOptionsFile=";

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

bool is_launcher(std::string_view word) {
  const std::string_view name = word.substr(word.find_last_of("/\\") + 1);
  return name == "java" || name == "java.exe" || name == "javaw" || name == "javaw.exe";
}

bool looks_like_jvm_option(std::string_view word) { return word.starts_with("-X") || word == "-verbose:gc"; }

// The length of a backslash and line end at the front of the text, with the next line's indent.
std::size_t continuation_length(std::string_view text) {
  if (!text.starts_with("\\\n") && !text.starts_with("\\\r\n")) return 0;
  return std::min(text.find_first_not_of(" \t\r\n", 1), text.size());
}

std::string take_argument(std::string_view& text) {
  std::string argument;
  std::optional<char> quote;
  while (!text.empty() && (quote ? text[0] != '\n' : !is_blank(text[0]))) {
    if (const std::size_t length = continuation_length(text); length > 0) {
      text.remove_prefix(length);
      continue;
    }
    const char letter = text[0];
    text.remove_prefix(1);
    if (letter == quote) {
      quote.reset();
    } else if (!quote && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote && letter == '\\' && !text.empty()) {
      argument += text[0];
      text.remove_prefix(1);
    } else {
      argument += letter;
    }
  }
  return argument;
}

std::vector<std::string> expanded(const std::vector<std::string>& given, const ReadFile& read_file) {
  std::vector<std::string> all;
  for (const std::string& word : given) {
    const bool holds_several = word.find(" -") != std::string::npos && !word.starts_with("-D") &&
                               !word.starts_with("-XX:On") && !word.starts_with('@');
    for (std::string& part : holds_several ? split_arguments(word) : std::vector{word}) {
      if (part.starts_with('@') || part.starts_with(options_file)) {
        const std::string path = part.substr(part.starts_with('@') ? 1 : options_file.size());
        std::ranges::move(split_arguments(read_file(path)), std::back_inserter(all));
      } else if (!part.empty()) {
        all.push_back(std::move(part));
      }
    }
  }
  return all;
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> arguments;
  for (text = without_byte_order_mark(text); !text.empty();) {
    if (is_blank(text[0])) {
      text.remove_prefix(1);
    } else if (const std::size_t length = continuation_length(text); length > 0) {
      text.remove_prefix(length);
    } else if (text[0] == '#') {
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    } else {
      arguments.push_back(take_argument(text));
    }
  }
  return arguments;
}

std::vector<std::string> jvm_options(const std::vector<std::string>& words, const ReadFile& read_file) {
  const std::vector<std::string> all = expanded(words, read_file);
  const auto is_among = [](const auto& list, std::string_view word) {
    return std::ranges::find(list, word) != list.end();
  };
  std::vector<std::string> options;
  auto word = all.begin() + (!all.empty() && is_launcher(all.front()) ? 1 : 0);
  for (; word != all.end() && !is_among(options_that_name_the_program, *word); ++word) {
    if (is_among(options_with_an_argument, *word)) {
      if (++word == all.end()) throw InputError("{} needs an argument", all.back());
    } else if (word->starts_with('-')) {
      options.push_back(*word);
    } else {
      // Java would hand these to the program, which is almost surely not what was meant.
      if (const auto lost = std::find_if(word, all.end(), looks_like_jvm_option); lost != all.end()) {
        throw InputError("java would take '{}' as the main class and never see {}; remove it or move it last",
                         *word, *lost);
      }
      break;
    }
  }
  return options;
}

}  // namespace gcsmith
