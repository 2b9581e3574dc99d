#pragma once

// Scanning for text that an editor or a web page has had its way with: blanks may be added or missing.

#include <span>

#include "emitters/records/fields.h"

namespace gcsmith {

// On failure it leaves `text` as far as it agreed.
using FieldScan = bool (*)(const char*& text, Field& field);

struct LooseMatch {
  const char* end = nullptr;
  bool is_cut = false;  // all went well until the line ended
};

inline const char* skip_blanks(const char* text) {
  while (*text == ' ' || *text == '\t' || *text == '\r') ++text;
  return text;
}

inline bool only_blanks_follow(const char* text) {
  return *text == '\n' || (*text <= ' ' && *skip_blanks(text) == '\n');
}

// On failure it leaves `text` as far as it agreed.
bool take_loosely(const char*& text, std::string_view literal);
bool take_word_loosely(const char*& text, std::span<const std::string_view> choices, Field& field);
LooseMatch scan_loosely(const char* text, std::string_view pattern, std::span<const FieldScan> scans,
                        Field* fields);

template <class Kind>
bool scan_field_loosely(const char*& text, Field& field) {
  if constexpr (requires { Kind::choices; }) {
    return take_word_loosely(text, Kind::choices, field);
  } else {
    for (const char* start : {text, skip_blanks(text)}) {
      if (!Kind::scan(start, field)) continue;
      text = start;
      return true;
    }
    return false;
  }
}

}  // namespace gcsmith
