#include "validators/read/pasted_text.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <utility>

#include "sim/text.h"
#include "validators/read/stray_lines.h"

namespace gcsmith {
namespace {

namespace utf = boost::locale::utf;

constexpr std::size_t npos = std::string_view::npos;
constexpr char escape = '\x1b';
constexpr utf::code_point no_break_space = 0xa0;

struct Substitute {
  utf::code_point first, last;
  std::string_view plain;
};
constexpr auto substitutes = std::to_array<Substitute>({
    {no_break_space, no_break_space, " "},
    {0xad, 0xad, ""},
    {0x2000, 0x200a, " "},
    {0x200b, 0x200f, ""},
    {0x2010, 0x2013, "-"},
    {0x2014, 0x2014, "--"},
    {0x201c, 0x201e, "\""},
    {0x202f, 0x202f, " "},
    {0x2033, 0x2033, "\""},
    {0x205f, 0x205f, " "},
    {0x2060, 0x2060, ""},
    {0x2192, 0x2192, "->"},
    {0x2212, 0x2212, "-"},
    {0x3000, 0x3000, " "},
    {0xfeff, 0xfeff, ""},
});

constexpr auto entities = std::to_array<std::pair<std::string_view, char>>(
    {{"gt", '>'}, {"lt", '<'}, {"quot", '"'}, {"amp", '&'}, {"nbsp", ' '}});

bool is_mark(char each) { return static_cast<unsigned char>(each) >= 0x80 || each == '&' || each == escape; }

// The tag with which a web page ends a line. It gives where that begins, or npos.
std::size_t find_break_tag(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (!line.ends_with('>')) return npos;
  for (const std::string_view tag : {"<br>", "<br/>", "<br />", "<BR>"}) {
    if (line.ends_with(tag)) return line.size() - tag.size();
  }
  return npos;
}

std::size_t find_mark(std::string_view text) {
  // The compiler makes vector code of the loop over a chunk.
  constexpr std::size_t chunk = 256;
  for (std::size_t at = 0; at < text.size(); at += chunk) {
    const std::string_view part = text.substr(at, chunk);
    unsigned char marks = 0;
    for (const char each : part) marks |= static_cast<unsigned char>(is_mark(each));
    if (marks != 0) return at + static_cast<std::size_t>(std::ranges::find_if(part, is_mark) - part.begin());
  }
  return npos;
}

bool append_plain(utf::code_point point, std::string& out) {
  constexpr utf::code_point full_width_offset = 0xfee0;
  if (point > full_width_offset + ' ' && point <= full_width_offset + '~') point -= full_width_offset;
  if (point >= ' ' && point <= '~') {
    out += static_cast<char>(point);
    return true;
  }
  const auto* const found = std::ranges::find_if(
      substitutes, [point](const Substitute& each) { return point >= each.first && point <= each.last; });
  if (found != substitutes.end()) out += found->plain;
  return found != substitutes.end();
}

// Each of these gives the length of what it has replaced at the start of the text, or 0.

std::size_t take_colour(std::string_view text) {
  const std::size_t end = text.starts_with("\x1b[") ? text.find_first_not_of("0123456789;", 2) : npos;
  return end != npos && (text[end] == 'm' || text[end] == 'K') ? end + 1 : 0;
}

std::size_t take_entity(std::string_view text, std::string& out) {
  constexpr std::size_t longest = 10;
  const std::size_t end = text.substr(0, longest).find(';');
  if (end == npos) return 0;
  const std::string_view name = text.substr(1, end - 1);
  utf::code_point point = 0;
  for (const auto& [known, plain] : entities)
    point = name == known ? static_cast<unsigned char>(plain) : point;
  if (name.starts_with('#')) {
    const bool is_hexadecimal = name.starts_with("#x");
    std::from_chars(name.data() + (is_hexadecimal ? 2 : 1), name.data() + name.size(), point,
                    is_hexadecimal ? 16 : 10);
  }
  return append_plain(point, out) ? end + 1 : 0;
}

std::size_t take_character(std::string_view text, std::string& out) {
  constexpr std::string_view comment_ends = "】";
  if (text.starts_with("【"))
    return std::min(text.find(comment_ends), text.size() - comment_ends.size()) + comment_ends.size();
  const char* next = text.data();
  const utf::code_point point = utf::utf_traits<char>::decode(next, text.data() + text.size());
  const bool is_malformed = point == utf::illegal || point == utf::incomplete;
  // In Latin-1 the no-break space is one byte.
  if (is_malformed && static_cast<unsigned char>(text.front()) == no_break_space) {
    out += ' ';
    return 1;
  }
  const std::size_t length = is_malformed ? 1 : static_cast<std::size_t>(next - text.data());
  if (is_malformed || !append_plain(point, out)) out += text.substr(0, length);
  return length;
}

// Returns whether the line had colours.
bool restore_line(std::string_view line, std::string& out) {
  // In XML, entities are as the JVM wrote them.
  const bool keeps_entities = trimmed(line).starts_with('<');
  bool has_colours = false;
  out.clear();
  while (!line.empty()) {
    const char first = line.front();
    const std::size_t length = first == escape  ? take_colour(line)
                               : first == '&'   ? (keeps_entities ? 0 : take_entity(line, out))
                               : is_mark(first) ? take_character(line, out)
                                                : 0;
    has_colours |= first == escape && length > 0;
    if (length == 0) out += first;
    line.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return has_colours;
}

}  // namespace

Restoration restore_pasted(std::string_view lines, std::string& restored) {
  Restoration result;
  std::string plain;
  std::size_t copied = 0;
  // A page that has these tags has them on every line, so its first lines tell.
  const std::string_view head = lines.substr(0, 1024);
  const bool has_break_tags = head.find("<br") != npos || head.find("<BR>") != npos;
  for (std::size_t from = 0; from < lines.size();) {
    const std::size_t mark =
        has_break_tags ? lines.substr(from).find_first_not_of('\n') : find_mark(lines.substr(from));
    if (mark == npos) break;
    const std::size_t start = lines.rfind('\n', from + mark) + 1;
    from = std::min(lines.find('\n', from + mark), lines.size());
    const std::string_view line = lines.substr(start, from - start);
    if (line.find("{\"") != npos || trimmed(line).starts_with('"')) continue;
    const bool has_colours = restore_line(line.substr(0, find_break_tag(line)), plain);
    if (plain == line) continue;
    if (!std::exchange(result.has_changed, true)) restored.clear();
    restored.append(lines, copied, start - copied).append(plain);
    copied = from;
    if (result.first_altered_line < 0 && !has_colours && is_jvm_output(plain))
      result.first_altered_line = std::ranges::count(lines.substr(0, start), '\n');
  }
  if (result.has_changed) restored.append(lines, copied);
  return result;
}

}  // namespace gcsmith
