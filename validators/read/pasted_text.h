#pragma once

// Undoes what a web page, a word processor or a terminal has done to the characters of a log: other blanks,
// dashes and quotes, full-width punctuation, entities, <br>, an author's comments in 【】, and colours.

#include <string>
#include <string_view>

namespace gcsmith {

struct Restoration {
  bool has_changed = false;
  // Counted from 0: the first line of GC output in which more than colours changed.
  std::int64_t first_altered_line = -1;
};

// `restored` is set only if something changed. It has the same number of lines. JSON is left as it is.
Restoration restore_pasted(std::string_view lines, std::string& restored);

}  // namespace gcsmith
