#include "emitters/records/loose_scan.h"

namespace gcsmith {
namespace {

bool take(const char*& text, std::string_view literal, char ignored_bits) {
  for (const char letter : literal) {
    if (letter == ' ') continue;
    const char* const next = skip_blanks(text);
    if (*next == '\n' || (*next | ignored_bits) != (letter | ignored_bits)) return false;
    text = next + 1;
  }
  if (literal.ends_with(' ')) text = skip_blanks(text);
  return true;
}

bool is_number_to_the_end(const char* text) {
  constexpr std::string_view of_numbers = "0123456789abcdefx.,:+-T";
  text = skip_blanks(text);
  if (!is_digit(*text)) return *text == '\n';
  while (of_numbers.find(*text) != std::string_view::npos) ++text;
  return only_blanks_follow(text);
}

}  // namespace

bool take_loosely(const char*& text, std::string_view literal) { return take(text, literal, 0); }

bool take_word_loosely(const char*& text, std::span<const std::string_view> choices, Field& field) {
  // A word this long is itself in any letter case.
  constexpr std::size_t unmistakable = 8;
  const char* furthest = text;
  for (field.digits = 0; field.digits < choices.size(); ++field.digits) {
    const std::string_view word = choices[field.digits];
    const char* end = text;
    if (take(end, word, word.size() >= unmistakable ? 'a' - 'A' : 0)) {
      text = end;
      return true;
    }
    furthest = std::max(furthest, end);
  }
  text = furthest;
  return false;
}

LooseMatch scan_loosely(const char* text, std::string_view pattern, std::span<const FieldScan> scans,
                        Field* fields) {
  // Free text agrees with anything, so it alone is no sign of a record that was cut.
  bool is_recognised = is_digit(*skip_blanks(text));
  for (std::size_t index = 0;; ++index) {
    const std::string_view literal = pattern.substr(0, pattern.find("{}"));
    const char* const start = skip_blanks(text);
    const bool agrees = take_loosely(text, literal);
    is_recognised |= text > start;
    if (!agrees) return {nullptr, is_recognised && only_blanks_follow(text)};
    if (index == scans.size()) return {text};
    pattern.remove_prefix(literal.size() + 2);
    const char* const field_start = skip_blanks(text);
    const bool is_read = scans[index](text, fields[index]);
    is_recognised |= text > field_start && fields[index].text == nullptr;
    if (!is_read) return {nullptr, is_recognised && is_number_to_the_end(text)};
  }
}

}  // namespace gcsmith
