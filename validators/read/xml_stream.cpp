#include "validators/read/xml_stream.h"

#include <algorithm>
#include <cstring>

namespace gcsmith {
namespace {

pugi::xml_node next_in_document(pugi::xml_node node) {
  if (const pugi::xml_node child = node.first_child()) return child;
  while (!node.empty() && node.next_sibling().empty()) node = node.parent();
  return node.next_sibling();
}

}  // namespace

// Those that begin in `text`, which is the start of what was parsed.
void XmlStream::report_elements(std::string_view text) {
  const char* line_end = text.data() + text.find('\n');
  const char* const end = text.data() + text.size();
  const auto pass_lines_before = [&](const char* place) {
    for (; line_end < place; ++element_.line) {
      const void* next = std::memchr(line_end + 1, '\n', static_cast<std::size_t>(end - line_end - 1));
      line_end = next == nullptr ? end : static_cast<const char*>(next);
    }
  };
  for (pugi::xml_node node = document_.first_child(); !node.empty(); node = next_in_document(node)) {
    if (node.type() != pugi::node_element) continue;
    const char* const place = text.data() + (node.name() - copy_.data());
    if (place >= end) break;
    pass_lines_before(place);
    element_.name = node.name();
    element_.node = node;
    on_element_(element_);
  }
  pass_lines_before(end);
}

// Returns how much of it was read: all, or up to the end of the first bad line.
std::size_t XmlStream::read_piece(std::string_view piece) {
  copy_ = piece;
  const pugi::xml_parse_result result =
      document_.load_buffer_inplace(copy_.data(), copy_.size(), pugi::parse_fragment, pugi::encoding_utf8);
  const auto offset = std::min(static_cast<std::size_t>(result.offset), piece.size() - 1);
  // Elements may be left open. The piece that closes them finds a bad line there.
  if (result || (result.status == pugi::status_end_element_mismatch && offset == piece.size() - 1)) {
    report_elements(piece);
    return piece.size();
  }
  // A tag that is cut short runs on into the next line, so the fault may lie before the place given.
  const std::size_t start = piece.rfind('\n', piece.rfind('<', offset == 0 ? 0 : offset - 1)) + 1;
  const std::size_t end = piece.find('\n', start);
  if (start > 0) report_elements(piece.substr(0, start));
  on_bad_line_(element_.line++, piece.substr(start, end - start));
  return end + 1;
}

void XmlStream::read(std::string_view lines, std::int64_t first_line) {
  // After a bad line the rest of a piece is copied again, so pieces are small.
  constexpr std::size_t portion = 8192;
  element_.line = first_line;
  while (!lines.empty())
    lines.remove_prefix(
        read_piece(lines.substr(0, lines.find('\n', std::min(portion, lines.size() - 1)) + 1)));
}

}  // namespace gcsmith
