#include "validators/read/log_reader.h"

#include "sim/input_error.h"
#include "sim/text.h"
#include "validators/read/legacy_reader.h"
#include "validators/read/openj9_reader.h"
#include "validators/read/stray_lines.h"
#include "validators/read/unified_reader.h"
#include "validators/read/xml_stream.h"

namespace gcsmith {

std::size_t LineIndex::file_of(std::int64_t line) const {
  const auto next = std::ranges::upper_bound(files_, line, {}, &File::first_line);
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - files_.begin(), 1) - 1);
}

std::string LineIndex::place_of(std::int64_t line) const {
  const File& file = files_.at(file_of(line));
  return fmt::format("{}:{}", file.name, std::max<std::int64_t>(line - file.first_line, 0) + 1);
}

struct LogReader::Dialects {
  Dialects(EventSink& sink, RecordObserver* observer)
      : events(sink, observer), unified(events, observer), legacy(events, observer), openj9(events) {}

  Assembler events;
  UnifiedReader unified;
  LegacyReader legacy;
  OpenJ9Reader openj9;
  std::optional<XmlStream> xml;  // from the first sign of it to the end of the file
};

LogReader::LogReader(EventSink& sink, RecordObserver* observer)
    : observer_(observer), dialects_(std::make_unique<Dialects>(sink, observer)) {}

LogReader::~LogReader() = default;

std::int64_t LogReader::last_line() const { return dialects_->events.line; }

void LogReader::finish() { dialects_->events.finish(); }

void LogReader::read(const std::string& name, std::string_view text) {
  read(name, [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  });
}

void LogReader::read(const std::string& name, const ByteSource& source) {
  constexpr std::size_t block = std::size_t{128} << 10U;
  index_.add_file(name, last_line() + 1);
  dialects_->xml.reset();
  std::vector<char> buffer;
  std::size_t held = 0;  // the start of a line, from the block before
  for (bool is_first = true, at_end = false; !at_end;) {
    if (held > longest_line)
      throw InputError("{}: the line is longer than 1MB", index_.place_of(last_line() + 1));
    buffer.resize(std::max(buffer.size(), held + block + text_padding));
    const std::size_t count = source({buffer.data() + held, block});
    at_end = count == 0;
    std::size_t filled = held + count;
    if (at_end && filled > 0) buffer[filled++] = '\n';

    std::string_view text(buffer.data(), filled);
    if (is_first && (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))) {
      throw InputError("{}:1: this file is UTF-16; convert it first, with iconv -f UTF-16 -t UTF-8", name);
    }
    if (is_first && std::ranges::count(text.substr(0, text.find('\n')), '\r') > 2) {
      throw InputError("{}:1: its lines end in CR alone; convert it first, with tr '\\r' '\\n'", name);
    }
    const std::size_t whole = text.substr(held).rfind('\n') + 1;
    std::string_view lines = text.substr(0, whole == 0 ? 0 : held + whole);
    text.remove_prefix(lines.size());
    if (!lines.empty() && std::exchange(is_first, false)) lines = without_byte_order_mark(lines);
    read_lines(lines.data(), lines.data() + lines.size());
    held = text.size();
    std::memmove(buffer.data(), text.data(), held);
  }
}

void LogReader::read_lines(const char* text, const char* end) {
  Dialects& dialects = *dialects_;
  while (text < end) {
    if (dialects.xml) return read_xml({text, end});
    ++dialects.events.line;
    const char* line_end = is_unified_ ? dialects.unified.read_line(text) : dialects.legacy.read_line(text);
    if (line_end != nullptr) {
      ++counts_.understood;
      if (observer_ != nullptr) observer_->on_understood(dialects.events.line, {text, line_end});
    } else {
      line_end = read_unusual_line(text, end);
    }
    text = line_end + 1;
  }
}

void LogReader::begin_xml() {
  const auto reject = [this](std::int64_t line, std::string_view text) {
    --counts_.understood;
    ++counts_.unparsed;
    if (observer_ != nullptr) observer_->on_unparsed(line, text);
  };
  const auto on_element = [this, reject](const XmlElement& element) {
    if (OpenJ9Reader::is_of_older_format(element.name))
      older_format_at_ = older_format_at_ > 0 ? older_format_at_ : element.line;
    if (!dialects_->openj9.read(element)) return reject(element.line, fmt::format("<{}>", element.name));
    if (observer_ != nullptr) observer_->on_element(element);
  };
  // After a bad line, the ends of the elements that were open are out of place too.
  const auto on_bad_line = [reject](std::int64_t line, std::string_view text) {
    const std::string_view tag = text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
    if (tag.starts_with('<') && !tag.starts_with("</") && !tag.starts_with("<?xml")) reject(line, text);
  };
  dialects_->xml.emplace(on_element, on_bad_line);
}

void LogReader::read_xml(std::string_view lines) {
  const std::int64_t first = last_line() + 1;
  std::int64_t line = first;
  for (const char* text = lines.data(); text < lines.data() + lines.size(); ++line) {
    text = skip_blanks(text);
    if (*text != '\n') ++(*text == '<' ? counts_.understood : counts_.skipped);
    text = find_any<'\n'>(text) + 1;
  }
  dialects_->xml->read(lines, first);

  if (older_format_at_ > 0)
    throw InputError("{}: this is a log of IBM's JVM before R26, which gcsmith does not read",
                     index_.place_of(older_format_at_));
  dialects_->events.line = line - 1;
}

const char* LogReader::read_unusual_line(const char* text, const char* end) {
  Dialects& dialects = *dialects_;
  if (only_blanks_follow(text)) return skip_blanks(text);
  const std::string_view rest(text, end);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if ((is_unified_ ? dialects.legacy.read_line(text) : dialects.unified.read_line(text)) != nullptr) {
    is_unified_ = !is_unified_;
    ++counts_.understood;
    if (observer_ != nullptr) observer_->on_understood(last_line(), line);
    return line.data() + line.size();
  }

  if (OpenJ9Reader::is_sign(line) || (line.starts_with("<?xml") && counts_.understood == 0)) {
    begin_xml();
    --dialects.events.line;
    return text - 1;
  }

  const bool is_gc = is_gc_output(line, dialects.unified.level(), dialects.unified.tags());
  // Other text that names a collector must not stop a log that is being understood.
  if (const std::string_view source = is_gc || counts_.understood == 0 ? unreadable_source(line) : "";
      !source.empty()) {
    throw InputError("{}: this is a log of {}, which gcsmith does not read", index_.place_of(last_line()),
                     source);
  }
  ++(is_gc ? counts_.unparsed : counts_.skipped);
  if (is_gc && observer_ != nullptr) observer_->on_unparsed(last_line(), line);
  return line.data() + line.size();
}

}  // namespace gcsmith
