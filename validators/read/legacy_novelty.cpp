// How LegacyReader keeps a pause that has text in it which it does not know.

#include "emitters/legacy/patterns.h"
#include "validators/read/legacy_reader.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;
// It bounds the work on a line of any length.
constexpr std::size_t reach = 2000;

// The length of the brackets that the text begins with, or npos.
std::size_t bracketed(std::string_view text, char open, char close) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && text.front() == open; ++at) {
    depth += text[at] == open ? 1 : text[at] == close ? -1 : 0;
    if (depth == 0) return at + 1;
  }
  return npos;
}

}  // namespace

const char* LegacyReader::read_novelty(std::string_view text) {
  const bool is_in_breakdown = is_g1_ && is_at(Stage::awaits_times);
  if ((!is_open() && !is_in_breakdown && !shenandoah_bracket_) || grammar_.has_refused()) return nullptr;
  text = text.substr(std::min(text.find_first_not_of(", "), text.size()), reach);
  // The application's own brackets have no times or sizes in them.
  if (const std::size_t length = bracketed(text, '[', ']'); length != npos) {
    const std::string_view phase = text.substr(0, length);
    if (!phase.ends_with(" secs]") && phase.find("->") == npos && !phase.ends_with(" ms]") &&
        phase.find("(ms)") == npos)
      return nullptr;
    // One that it knows is left to be read.
    if (phase.starts_with("[GC pause") || phase.starts_with("[GC (") || phase.starts_with("[Full GC"))
      return nullptr;
    events_.ledger.novelty(events_.line, "phase", phase.substr(1, phase.find_first_of(",:") - 1));
    return text.data() + length;
  }
  const std::size_t length = bracketed(text, '(', ')');
  if (length == npos || (text.find("s]", length) == npos && text.find("->", length) == npos &&
                         text.find(", start]", length) == npos))
    return nullptr;
  events_.ledger.novelty(events_.line, "suffix", text.substr(1, length - 2));
  const char* const end = text.data() + length;
  return end[0] == ' ' && end[1] != '(' && !shenandoah_bracket_ ? end + 1 : end;
}

const char* LegacyReader::read_next_fragment(std::string_view text) {
  for (std::size_t at = 1; at < std::min(text.size(), reach) && (is_open() || is_at(Stage::awaits_times));
       ++at) {
    const char* const start = text.data() + at;
    const bool is_a_number = is_digit(start[0]) && !is_digit(start[-1]) && start[-1] != '.';
    const bool may_begin = is_a_number ? text.substr(at, 16).find("->") != npos
                                       : *start == '[' || starts_with<2>(start, " [") ||
                                             starts_with<2>(start, ", ") ||
                                             (starts_with<2>(start, ": ") && is_digit(start[2]));
    if (const char* const end = may_begin ? grammar_.read_record(start, false, false) : nullptr) {
      fragment_start_ = start;
      return end;
    }
  }
  return nullptr;
}

}  // namespace gcsmith
