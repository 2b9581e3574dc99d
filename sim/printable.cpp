#include "sim/printable.h"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>

namespace gcsmith {
namespace {

namespace utf = boost::locale::utf;

bool steers_a_terminal(utf::code_point point) {
  const bool is_control = point < 0x20 || (point >= 0x7f && point < 0xa0);
  const bool reorders_text = (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
  return is_control || reorders_text;
}

std::string spelled_out(std::string_view text, bool keeps_layout) {
  std::string shown;
  shown.reserve(text.size());
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    const char* const first = next;
    const utf::code_point point = utf::utf_traits<char>::decode(next, end);
    if (point == utf::illegal || point == utf::incomplete) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(*first));
      next = first + 1;
    } else if (steers_a_terminal(point) && !(keeps_layout && (point == '\n' || point == '\t'))) {
      shown += fmt::format("\\u{:04x}", point);
    } else {
      shown.append(first, next);
    }
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) { return spelled_out(text, true); }

std::string printable_on_one_line(std::string_view text) { return spelled_out(text, false); }

}  // namespace gcsmith
