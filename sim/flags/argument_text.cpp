#include "sim/flags/argument_text.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <optional>

#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";
constexpr std::string_view line_ends = "\r\n";

struct Syntax {
  bool has_comments = false;
  bool has_escapes = false;  // and continued lines
  bool comments_cut_words = false;
  bool quotes_open_words = true;
};

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

void skip_line(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_of(line_ends), text.size()));
}

// A backslash and a line end go, with the next line's indent.
bool skip_continuation(std::string_view& text) {
  if (text.size() < 2 || text[0] != '\\' || !is_one_of(text[1], line_ends)) return false;
  text.remove_prefix(std::min(text.find_first_not_of(blanks, 1), text.size()));
  return true;
}

std::string take_word(std::string_view& text, const Syntax& syntax) {
  std::string word;
  std::optional<char> quote;
  while (!text.empty() && !is_one_of(text[0], quote ? line_ends : blanks)) {
    if (syntax.has_escapes && skip_continuation(text)) continue;
    const char letter = text[0];
    if (letter == '#' && !quote && syntax.comments_cut_words) break;
    text.remove_prefix(1);
    if (letter == quote) {
      quote.reset();
    } else if (!quote && is_one_of(letter, "\"'") && (syntax.quotes_open_words || !word.empty())) {
      quote = letter;
    } else if (quote && syntax.has_escapes && letter == '\\' && !text.empty()) {
      word += text[0];
      text.remove_prefix(1);
    } else {
      word += letter;
    }
  }
  return word;
}

ArgumentFile split_by(const Syntax& syntax, std::string_view text) {
  ArgumentFile file;
  for (text = without_byte_order_mark(text); !text.empty();) {
    if (is_one_of(text[0], blanks)) {
      text.remove_prefix(1);
    } else if (syntax.has_comments && text[0] == '#') {
      skip_line(text);
    } else if (!syntax.has_escapes || !skip_continuation(text)) {
      std::string word = take_word(text, syntax);
      (text.starts_with('#') ? file.cut_short : file.arguments).push_back(std::move(word));
    }
  }
  return file;
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
  return split_by({.has_comments = true, .has_escapes = true}, text).arguments;
}

ArgumentFile split_argument_file(std::string_view text) {
  return split_by({.has_comments = true, .has_escapes = true, .comments_cut_words = true}, text);
}

std::vector<std::string> split_vm_options(std::string_view text) { return split_by({}, text).arguments; }

std::vector<std::string> split_flags_file(std::string_view text) {
  std::vector<std::string> flags =
      split_by({.has_comments = true, .quotes_open_words = false}, text).arguments;
  for (std::string& flag : flags) flag.insert(0, "-XX:");
  return flags;
}

std::vector<std::string> split_openj9_options_file(std::string_view text) {
  std::vector<std::string> options;
  for (std::string& word : split_arguments(text)) {
    if (options.empty() || word.starts_with('-')) {
      options.push_back(std::move(word));
    } else {
      options.back() += ' ' + word;
    }
  }
  return options;
}

std::string decoded_text(std::string_view bytes) {
  // Windows PowerShell redirects into UTF-16.
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  if (!is_big_endian && !bytes.starts_with("\xFF\xFE")) return std::string(without_byte_order_mark(bytes));
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    const auto high = static_cast<unsigned char>(bytes[is_big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[is_big_endian ? at + 1 : at]);
    units += static_cast<char16_t>(high * 256U + low);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace gcsmith
