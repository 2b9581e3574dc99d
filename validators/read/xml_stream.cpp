#include "validators/read/xml_stream.h"

#include <expat.h>

#include <algorithm>

namespace gcsmith {

XmlStream::XmlStream(OnElement on_element, OnBadLine on_bad_line)
    : on_element_(std::move(on_element)),
      on_bad_line_(std::move(on_bad_line)),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {}

// A root of our own lets stanzas stand alone, and leaves no place for a DTD. Thread names come in any
// encoding, and every byte is a character of this one.
void XmlStream::restart(std::int64_t next_line) {
  constexpr std::string_view root = "<log>";
  XML_ParserReset(parser_.get(), "ISO-8859-1");
  XML_Parse(parser_.get(), root.data(), root.size(), XML_FALSE);
  first_line_ = next_line;
  depth_ = 0;
  XML_SetUserData(parser_.get(), this);
  const auto on_start = [](void* data, const char* name, const char** attributes) {
    XmlStream& self = *static_cast<XmlStream*>(data);
    if (++self.depth_ > deepest) XML_StopParser(self.parser_.get(), XML_FALSE);
    const auto line = static_cast<std::int64_t>(XML_GetCurrentLineNumber(self.parser_.get()));
    self.on_element_({name, attributes, self.first_line_ + line - 1});
  };
  XML_SetElementHandler(parser_.get(), on_start,
                        [](void* data, const char* /*name*/) { --static_cast<XmlStream*>(data)->depth_; });
}

void XmlStream::read(std::string_view lines, std::int64_t first_line) {
  // The parser copies what it is given, and after a bad line it is given the rest again.
  constexpr std::size_t portion = 4096;
  if (first_line_ == 0) restart(first_line);
  while (!lines.empty()) {
    std::string_view piece = lines.substr(0, lines.find('\n', std::min(portion, lines.size() - 1)) + 1);
    if (XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), XML_FALSE) ==
        XML_STATUS_ERROR) {
      if (is_too_deep()) return;
      const std::int64_t bad = std::max(
          first_line_ + static_cast<std::int64_t>(XML_GetCurrentLineNumber(parser_.get())) - 1, first_line);
      std::size_t start = 0;
      std::int64_t line = first_line;
      for (; line < bad && piece.find('\n', start) + 1 < piece.size(); ++line)
        start = piece.find('\n', start) + 1;
      piece = piece.substr(0, piece.find('\n', start) + 1);
      on_bad_line_(line, piece.substr(start, piece.size() - start - 1));
      restart(line + 1);
    }
    first_line += std::ranges::count(piece, '\n');
    lines.remove_prefix(piece.size());
  }
}

}  // namespace gcsmith
