#pragma once

// Fields for tables, whose cells are padded on the right too, and for fixed lines of any length.

#include "emitters/records/loose_fields.h"

namespace gcsmith::field {

inline char* pad_to(char* out, char* end) {
  std::memset(out, ' ', 32);
  return std::max(out, end);
}

inline void skip_padding(const char*& text, const char* end) {
  while (text < end && *text == ' ') ++text;
}

// Another field, and then blanks up to that width.
template <class Inner, unsigned Width>
struct Left : Inner {
  static char* print(char* out, const Field& field) { return pad_to(Inner::print(out, field), out + Width); }
  static bool scan(const char*& text, Field& field) {
    const char* const end = text + Width;
    if (!Inner::scan(text, field)) return false;
    skip_padding(text, end);
    return true;
  }
};

// One whole line of a fixed list.
template <const auto& Lines>
struct Sentence {
  using Value = std::size_t;
  static Field encode(Value index) { return {index}; }
  static Value decode(const Field& field) { return field.digits; }
  static char* print(char* out, const Field& field) {
    return std::ranges::copy(Lines[field.digits], out).out;
  }
  static bool scan(const char*& text, Field& field) {
    std::string_view line(text, find_any<'\n', '\r'>(text));
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    for (field.digits = 0; field.digits < Lines.size(); ++field.digits) {
      const std::string_view known = Lines[field.digits];
      if (!known.starts_with(line) || known.find_first_not_of(' ', line.size()) != std::string_view::npos)
        continue;
      text += line.size();
      return true;
    }
    return false;
  }
};

// Text under "%-Ws". Where it is longer, it runs on to the next blank.
template <std::size_t Width>
struct Label : FreeText {
  static char* print(char* out, const Field& field) {
    return pad_to(FreeText::print(out, field), out + Width);
  }
  static bool scan(const char*& text, Field& field) {
    if (find_any<'\n'>(text) < text + Width) return false;
    return take_up_to(find_any<' ', '\n'>(text + Width), text, field);
  }
};

}  // namespace gcsmith::field
