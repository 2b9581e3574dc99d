#pragma once

// The bracketed columns before each message.

#include <bitset>

#include "emitters/records/pattern.h"
#include "sim/vocabulary.h"

namespace gcsmith {

// In the order in which they are printed.
enum class Decorator : std::uint8_t {
  time,
  utc_time,
  uptime,
  time_millis,
  uptime_millis,
  time_nanos,
  uptime_nanos,
  hostname,
  pid,
  tid,
  level,
  tags,
};
template <>
inline constexpr auto names_of<Decorator> = words("time", "utctime", "uptime", "timemillis", "uptimemillis",
                                                  "timenanos", "uptimenanos", "hostname", "pid", "tid",
                                                  "level", "tags");
inline constexpr auto decorator_abbreviations =
    words("t", "utc", "u", "tm", "um", "tn", "un", "hn", "p", "ti", "l", "tg");

inline constexpr std::size_t decorator_count = names_of<Decorator>.size();
using Decorators = std::bitset<decorator_count>;

struct Column {
  Decorator decorator = Decorator::time;
  Field field;
  std::size_t width = 0;  // between the brackets
};

// Writes the column with its brackets, and widens it if its text needs more room.
char* print_column(char* out, Column& column);
// Reads the field and the width of a column of that decorator, and moves past it.
bool scan_column(const char*& text, Column& column);

}  // namespace gcsmith
