#include "validators/read/log_reader.h"

#include "sim/input_error.h"
#include "sim/text.h"
#include "validators/read/line_reader.h"
#include "validators/read/stray_lines.h"
#include "validators/read/wrapper.h"
#include "validators/read/xml_lines.h"

namespace gcsmith {
namespace {

std::string_view first_line_of(const char* text, const char* end) {
  const std::string_view lines(text, end);
  return lines.substr(0, lines.find('\n'));
}

}  // namespace

LineIndex::Place LineIndex::locate(std::int64_t line) const {
  const auto next = std::ranges::upper_bound(files_, line, {}, &File::first_line);
  const File& file =
      files_.at(static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - files_.begin(), 1) - 1));
  return {file.name, std::max<std::int64_t>(line - file.first_line, 0) + 1};
}

std::string LineIndex::place_of(std::int64_t line) const {
  const Place place = locate(line);
  return fmt::format("{}:{}", place.file, place.line);
}

struct LogReader::Parts {
  Parts(EventSink& sink, RecordObserver* observer)
      : events(sink, observer, provenance), lines(events, observer, provenance), xml(events, observer) {}

  Provenance provenance;
  Assembler events;
  LineReader lines;
  XmlLines xml;
  bool is_xml = false;  // from the first sign of it to the end of the file
  std::optional<Wrapper> wrapper;
  std::string unwrapped;
  bool was_wrapped = false;
};

LogReader::LogReader(EventSink& sink, RecordObserver* observer)
    : parts_(std::make_unique<Parts>(sink, observer)) {}

LogReader::~LogReader() = default;

const Ledger& LogReader::ledger() const { return parts_->events.ledger; }

const Provenance& LogReader::provenance() const { return parts_->provenance; }

std::int64_t LogReader::last_line() const { return parts_->events.line; }

void LogReader::finish() { parts_->events.finish_all(); }

void LogReader::refuse(std::int64_t line, std::string_view source) const {
  throw InputError("{}: this is a log of {}, which gcsmith does not read", index_.place_of(line), source);
}

void LogReader::read(const std::string& name, std::string_view text) {
  read(name, [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  });
}

void LogReader::read(const std::string& name, const ByteSource& source) {
  index_.add_file(name, last_line() + 1);
  parts_->is_xml = false;
  parts_->wrapper.reset();
  parts_->lines.begin_file();
  LineSource blocks(source);
  while (const std::optional<LineSource::Block> block = blocks.next()) read_block(*block);
  if (!parts_->unwrapped.empty()) {
    parts_->lines.expect_cut_at(parts_->events.line--);
    read_unwrapped({});
  }
  parts_->lines.end_of_text();
}

void LogReader::read_block(const LineSource::Block& block) {
  using enum LineSource::End;
  Assembler& events = parts_->events;
  if (block.end == too_long)
    throw InputError("{}: the line is longer than {}MB", index_.place_of(last_line() + 1),
                     LineSource::longest_line >> 20U);
  if (block.end != line_feed)
    parts_->lines.expect_cut_at(last_line() + std::ranges::count(block.lines, '\n'));
  read_lines(block.lines.data(), block.lines.data() + block.lines.size());
  if (block.end != nul_run) return;
  parts_->lines.end_of_text();
  events.ledger.damage(events.line, "nul-run", "NUL bytes stand in place of what was written");
  events.note_gap();
  --events.line;
}

void LogReader::read_lines(const char* text, const char* end) {
  Parts& parts = *parts_;
  while (text < end) {
    if (parts.wrapper) {
      text = read_wrapped_line(text, end);
      continue;
    }
    if (parts.is_xml) {
      read_xml({text, end});
      return;
    }
    const char* line_end = nullptr;
    do {
      ++parts.events.line;
      line_end = parts.lines.read(text);
    } while (line_end != nullptr && (text = line_end + 1) < end);
    if (line_end != nullptr) return;

    const std::string_view line = first_line_of(text, end);
    const char* const next = text + line.size() + 1;
    if (parts.lines.read_otherwise(line) ||
        (!find_wrapper(line, first_line_of(next, end)) && read_unusual_line(line))) {
      text = next;
    } else {
      --parts.events.line;
    }
  }
}

// Returns false if it is to be read again, as XML.
bool LogReader::read_unusual_line(std::string_view line) {
  if (OpenJ9Reader::is_sign(line) ||
      (line.starts_with("<?xml") && (counts().understood == 0 || provenance().dialect == Dialect::openj9))) {
    parts_->is_xml = true;
    parts_->provenance.dialect = Dialect::openj9;
    return false;
  }
  // Other text that has such a sign must not stop a log that is being understood.
  if (const std::string_view source = counts().understood == 0 ? unreadable_source(line) : "";
      !source.empty())
    refuse(last_line(), source);
  parts_->lines.mend(line);
  return true;
}

// Text before one record may be the application's. It is a wrapper if the next line has it too.
bool LogReader::find_wrapper(std::string_view line, std::string_view following) {
  std::optional<Wrapper> wrapper =
      looks_like_gc_output(line) || line.find("VM (") != std::string_view::npos || counts().understood == 0
          ? Wrapper::of_json(line)
          : std::nullopt;
  if (!wrapper) {
    const std::size_t record = find_record(line, 0);
    const std::string_view prefix = line.substr(0, record);
    if (record == std::string_view::npos || looks_like_gc_output(prefix) ||
        (!prefix.ends_with(' ') && !prefix.ends_with('\t')))
      return false;
    wrapper = Wrapper::of_prefix(prefix);
    if (following.empty() ? counts().understood > 0 && !parts_->was_wrapped : !wrapper->unwrap(following))
      return false;
  }
  if (!std::exchange(parts_->was_wrapped, true))
    parts_->events.ledger.note(
        last_line(), "wrapper",
        wrapper->is_json() ? "each line is wrapped in JSON" : "each line has a prefix that is not the JVM's");
  parts_->wrapper = std::move(wrapper);
  return true;
}

// Gives the next line to read.
const char* LogReader::read_wrapped_line(const char* text, const char* end) {
  Parts& parts = *parts_;
  const std::string_view line = first_line_of(text, end);
  const std::optional<Wrapper::Content> content = parts.wrapper ? parts.wrapper->unwrap(line) : std::nullopt;
  if (!content && find_record(line, 0) != std::string_view::npos && !parts.is_xml && !line.starts_with('{')) {
    parts.wrapper.reset();
    return text;
  }
  if (content && content->goes_on && parts.unwrapped.size() < LineSource::longest_line) {
    parts.unwrapped += content->text;
    ++parts.events.line;
  } else {
    read_unwrapped(content ? content->text : line);
  }
  return text + line.size() + 1;
}

void LogReader::read_unwrapped(std::string_view line) {
  Parts& parts = *parts_;
  std::string& text = parts.unwrapped.append(line);
  // One line of the file stays one line.
  std::ranges::replace(text, '\n', ' ');
  const std::size_t length = text.size();
  const std::string_view whole(text.append(text_padding, '\n').data(), length);
  if (!parts.is_xml) {
    ++parts.events.line;
    if (parts.lines.read(whole.data()) == nullptr && !parts.lines.read_otherwise(whole) &&
        !read_unusual_line(whole))
      --parts.events.line;
  }
  if (parts.is_xml) read_xml({whole.data(), length + 1});
  text.clear();
}

void LogReader::read_xml(std::string_view lines) {
  parts_->xml.read(lines);
  if (const std::int64_t line = parts_->xml.older_format_at(); line > 0) refuse(line, "IBM's JVM before R26");
}

}  // namespace gcsmith
