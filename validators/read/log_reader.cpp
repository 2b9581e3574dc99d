#include "validators/read/log_reader.h"

#include "sim/input_error.h"
#include "sim/text.h"
#include "validators/read/legacy_reader.h"
#include "validators/read/stray_lines.h"
#include "validators/read/unified_reader.h"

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
      : events(sink, observer), unified(events, observer), legacy(events, observer) {}

  Assembler events;
  UnifiedReader unified;
  LegacyReader legacy;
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

  const bool is_gc = is_gc_output(line, dialects.unified.level(), dialects.unified.tags());
  // Other text that names a collector must not stop a log that is being understood.
  if (const std::string_view source = is_gc || counts_.understood == 0 ? unreadable_source(line) : "";
      !source.empty()) {
    throw InputError("{}: this is a log of {}, which gcsmith does not read yet", index_.place_of(last_line()),
                     source);
  }
  ++(is_gc ? counts_.unparsed : counts_.skipped);
  if (is_gc && observer_ != nullptr) observer_->on_unparsed(last_line(), line);
  return line.data() + line.size();
}

}  // namespace gcsmith
