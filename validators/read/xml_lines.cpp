#include "validators/read/xml_lines.h"

#include "emitters/records/loose_scan.h"

namespace gcsmith {

XmlLines::XmlLines(Assembler& events, RecordObserver* observer)
    : events_(events),
      observer_(observer),
      reader_(events),
      stream_([this](const XmlElement& element) { take(element); },
              [this](std::int64_t line, std::string_view text) { reject(line, text); }) {}

void XmlLines::take(const XmlElement& element) {
  if (reader_.read(element)) {
    if (observer_ != nullptr) observer_->on_element(element);
  } else if (const std::string_view source = OpenJ9Reader::unreadable_source(element.name); !source.empty()) {
    if (refusal_.line == 0) refusal_ = {element.line, source};
  } else {
    events_.ledger.novelty(element.line, "element", element.name);
  }
}

// An end tag is out of place only because its start was in another piece.
void XmlLines::reject(std::int64_t line, std::string_view text) {
  const std::string_view tag = text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!tag.starts_with('<') || tag.starts_with("</") || tag.starts_with("<?xml")) return;
  --events_.ledger.counts.understood;
  events_.ledger.unparsed(line, text, tag.find('>') == std::string_view::npos ? "the line is cut short" : "");
}

void XmlLines::read(std::string_view lines) {
  const std::int64_t first = events_.line + 1;
  std::int64_t line = first;
  for (const char* text = lines.data(); text < lines.data() + lines.size(); ++line) {
    text = skip_blanks(text);
    const char* const end = find_any<'\n'>(text);
    if (*text == '<') {
      ++events_.ledger.counts.understood;
    } else if (text != end) {
      events_.ledger.skipped(line);
    }
    text = end + 1;
  }
  stream_.read(lines, first);
  events_.line = line - 1;
}

}  // namespace gcsmith
