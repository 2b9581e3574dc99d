#include "validators/read/log_reader.h"

#include <set>

#include "sim/input_error.h"
#include "sim/text.h"
#include "validators/read/line_reader.h"
#include "validators/read/lost_breaks.h"
#include "validators/read/other_logs.h"
#include "validators/read/other_pods.h"
#include "validators/read/pasted_text.h"
#include "validators/read/stray_lines.h"
#include "validators/read/unwrapper.h"
#include "validators/read/xml_lines.h"

namespace gcsmith {
namespace {

constexpr std::string_view nul_run_found = "NUL bytes stand in place of what was written";
constexpr std::int64_t lines_of_a_paste = 100;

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
  Parts(EventSink& sink, RecordObserver* observer, Unwrapper::OnLine on_unwrapped)
      : events(sink, observer, provenance),
        lines(events, observer, provenance),
        xml(events, observer),
        unwrapper(std::move(on_unwrapped)) {}

  // The stamps cannot tell this, for two pods may have started in the same second.
  void begin_other_jvm(std::int64_t line) {
    is_xml = false;
    gc_streams.clear();
    events.line = line;
    events.now = {};
    events.start_anew();
  }

  Provenance provenance;
  Assembler events;
  LineReader lines;
  XmlLines xml;
  bool is_xml = false;                                 // from the first sign of it to the end of the file
  std::int64_t first_line = 1, understood_before = 0;  // this file
  std::int64_t early_nul_run = 0;                      // it is told if GC output follows in the file
  Unwrapper unwrapper;
  std::int64_t wrapped_line = 0;    // of the file; it may hold several of the JVM's
  std::string_view untold_wrapper;  // it is told once GC output is found inside
  std::set<std::string, std::less<>> gc_streams;
  OtherPods other_pods;
  bool was_wrapped = false;
  bool may_be_pasted = true;  // a log that reads smoothly is not searched for marks of that
  std::string unwrapped, restored, restored_line;
  std::string_view other_log;
  std::int64_t other_log_line = 0;
};

LogReader::LogReader(EventSink& sink, RecordObserver* observer)
    : parts_(std::make_unique<Parts>(sink, observer, [this](const Unwrapper::Line& line) {
        const OtherPods::Turn turn = parts_->other_pods.sort(line, parts_->wrapped_line);
        if (turn == OtherPods::Turn::now) return read_unwrapped(line.text, line.stream, line.is_innermost);
        if (turn == OtherPods::Turn::none) parts_->events.ledger.skipped(parts_->wrapped_line);
        if (parts_->other_pods.is_full())
          throw InputError("{}: more than {}GB is from other pods than the first; give each pod a file",
                           index_.place_of(parts_->wrapped_line), OtherPods::most_bytes >> 30U);
        return true;
      })) {}

LogReader::~LogReader() = default;

const Ledger& LogReader::ledger() const { return parts_->events.ledger; }

const Provenance& LogReader::provenance() const { return parts_->provenance; }

std::int64_t LogReader::last_line() const { return parts_->events.line; }

void LogReader::finish() {
  if (counts().understood == 0 && !parts_->other_log.empty())
    throw InputError("{}: this is {}", index_.place_of(parts_->other_log_line), parts_->other_log);
  parts_->events.finish_all();
}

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
  Parts& parts = *parts_;
  parts.first_line = last_line() + 1;
  parts.understood_before = counts().understood;
  parts.early_nul_run = 0;
  index_.add_file(name, parts.first_line);
  parts.is_xml = false;
  parts.may_be_pasted = true;
  parts.unwrapper.clear();
  parts.gc_streams.clear();
  parts.lines.begin_file();
  LineSource blocks(source);
  while (const std::optional<LineSource::Block> block = blocks.next()) read_block(*block);
  if (parts.unwrapper.has_parts()) {
    parts.lines.expect_cut_at(parts.wrapped_line);
    parts.unwrapper.flush();
  }
  parts.lines.end_of_text();
  const std::int64_t last = last_line();
  const OtherPods others = std::exchange(parts.other_pods, {});
  for (const OtherPods::Pod& pod : others.waiting()) {
    if (pod.has_record) parts.begin_other_jvm(pod.lines.front().number);
    for (const OtherPods::Line& line : pod.lines) {
      parts.wrapped_line = line.number;
      read_unwrapped(line.text, line.stream, false);
    }
    parts.lines.end_of_text();
  }
  parts.events.line = last;
  if (parts.early_nul_run > 0 && counts().understood > parts.understood_before)
    parts.events.ledger.damage(parts.early_nul_run, "nul-run", nul_run_found);
  if (!blocks.was_cut_short()) return;
  parts.events.line = std::max(last_line(), parts.first_line);
  parts.events.ledger.damage(last_line(), "cut", "the compressed file or the archive is cut short");
}

void LogReader::read_block(const LineSource::Block& block) {
  using enum LineSource::End;
  Parts& parts = *parts_;
  Assembler& events = parts.events;
  if (block.end == too_long)
    throw InputError("{}: the line is longer than {}MB", index_.place_of(last_line() + 1),
                     LineSource::longest_line >> 20U);
  if (block.end != line_feed) parts.lines.expect_cut_at(last_line() + std::ranges::count(block.lines, '\n'));
  std::string_view rest = block.lines;
  if (!parts.may_be_pasted) rest = read_lines(rest);
  if (!rest.empty()) {
    parts.may_be_pasted = true;
    const std::int64_t strays = counts().skipped + counts().unparsed;
    const std::string_view plain = unpasted(rest, parts.restored);
    std::string_view unread = plain;
    while (!parts.is_xml && parts.unwrapper.is_empty()) {
      const RunTogether joined = find_lost_breaks(unread, last_line() - parts.first_line < lines_of_a_paste);
      if (joined.parts.empty()) break;
      read_lines({unread.data(), joined.line.data()});
      unread = {joined.line.data(), plain.data() + plain.size()};
      if (parts.is_xml || !parts.unwrapper.is_empty()) break;
      parts.wrapped_line = last_line() + 1;
      events.ledger.damage(parts.wrapped_line, "joined", "line breaks were lost");
      for (const std::string_view part : joined.parts) read_unwrapped(part, {}, false);
      unread.remove_prefix(joined.line.size() + 1);
    }
    read_lines(unread);
    parts.may_be_pasted = plain.data() != rest.data() || counts().skipped + counts().unparsed > strays;
  }
  if (block.end != nul_run) return;
  parts.lines.end_of_text();
  // A heap dump or a jar beside the logs is full of NULs, and is no damaged log.
  const bool is_at_head =
      parts.first_line == events.line && block.lines.size() == 1 && parts.early_nul_run == 0;
  if (is_at_head || counts().understood > parts.understood_before) {
    events.ledger.damage(events.line, "nul-run", nul_run_found);
    events.note_gap();
  } else if (parts.early_nul_run == 0) {
    parts.early_nul_run = events.line;
    events.note_gap();
  }
  --events.line;
}

// The lines come next in the file. What is given back is they, or lies in `room` with padding after it.
std::string_view LogReader::unpasted(std::string_view lines, std::string& room) {
  const Restoration restoration = restore_pasted(lines, room);
  if (!restoration.has_changed) return lines;
  if (restoration.first_altered_line >= 0)
    parts_->events.ledger.damage(last_line() + 1 + restoration.first_altered_line, "pasted",
                                 "characters were replaced, as a web page does");
  const std::size_t length = room.size();
  return {room.append(text_padding, '\n').data(), length};
}

// Unless they `may_be_pasted`, it stops after the first unusual line, and gives the rest.
std::string_view LogReader::read_lines(std::string_view lines) {
  Parts& parts = *parts_;
  const char* text = lines.data();
  const char* const end = text + lines.size();
  while (text < end) {
    if (!parts.unwrapper.is_empty()) {
      text = read_wrapped_line(text, end);
      continue;
    }
    if (parts.is_xml) {
      read_xml({text, end});
      break;
    }
    const char* line_end = nullptr;
    do {
      ++parts.events.line;
      line_end = parts.lines.read(text);
    } while (line_end != nullptr && (text = line_end + 1) < end);
    if (line_end != nullptr) break;

    const std::string_view line = first_line_of(text, end);
    const char* const next = text + line.size() + 1;
    if (parts.lines.read_otherwise(line)) {
      text = next;
    } else if (!find_wrapper(line, first_line_of(next, end)) && read_unusual_line(line)) {
      text = next;
      if (!parts.may_be_pasted) return {text, end};
    } else {
      --parts.events.line;
    }
  }
  return {};
}

// Returns false if it is to be read again, as XML.
bool LogReader::read_unusual_line(std::string_view line) {
  Parts& parts = *parts_;
  if (OpenJ9Reader::is_sign(line) ||
      (line.starts_with("<?xml") && (counts().understood == 0 || provenance().dialect == Dialect::openj9))) {
    parts.is_xml = true;
    parts.provenance.dialect = Dialect::openj9;
    return false;
  }
  // Other text that has such a sign must not stop a log that is being understood.
  if (const std::string_view source = counts().understood == 0 ? unreadable_source(line) : "";
      !source.empty())
    refuse(last_line(), source);
  // Of these logs, only Elasticsearch's could be taken for damaged GC output.
  const bool may_be_other = counts().understood == 0 || line.find("[gc][") != std::string_view::npos;
  if (const std::string_view other = may_be_other ? other_log_of(line) : ""; !other.empty()) {
    if (parts.other_log.empty())
      std::tie(parts.other_log, parts.other_log_line) = std::pair(other, last_line());
    parts.events.ledger.skipped(last_line());
    return true;
  }
  parts.lines.mend(line);
  return true;
}

// Text before one record may be the application's. It is a wrapper if the next line has it too.
bool LogReader::find_wrapper(std::string_view line, std::string_view following) {
  Parts& parts = *parts_;
  const bool is_at_start = counts().understood == 0;
  std::vector<Wrapper::Content> ignored;
  std::unique_ptr<Wrapper> wrapper = Wrapper::of_json(line, is_at_start);
  if (wrapper) {
    wrapper->unwrap(following, ignored);  // it shows whether whole lines keep their ends
  } else if (wrapper = Wrapper::of_grep(line); wrapper) {
    if (following.empty() ? !is_at_start : !wrapper->unwrap(following, ignored)) return false;
  } else {
    const std::size_t record = find_end_of_prefix(line);
    const std::string_view prefix = line.substr(0, record);
    if (record == std::string_view::npos || looks_like_gc_output(prefix) ||
        (!prefix.ends_with(' ') && !prefix.ends_with('\t')) || !other_log_of(line).empty())
      return false;
    wrapper = Wrapper::of_prefix(prefix, line.substr(record));
    const bool is_likely = is_at_start || (parts.was_wrapped && parts.unwrapper.is_empty());
    if (following.empty() ? !is_likely : !wrapper->unwrap(following, ignored)) return false;
  }
  if (!parts.was_wrapped && parts.unwrapper.is_empty())
    parts.untold_wrapper =
        wrapper->is_json() ? "each line is wrapped in JSON" : "each line has a prefix that is not the JVM's";
  parts.unwrapper.add(std::move(wrapper));
  return true;
}

// Gives the next line to read.
const char* LogReader::read_wrapped_line(const char* text, const char* end) {
  Parts& parts = *parts_;
  const std::string_view line = first_line_of(text, end);
  parts.wrapped_line = last_line() + 1;
  if (!parts.unwrapper.read(line)) {
    if (!parts.is_xml) {
      parts.unwrapper.flush();
      parts.unwrapper.clear();
      parts.events.line = parts.wrapped_line - 1;
      return text;
    }
    read_unwrapped(line, {}, false);
  }
  parts.events.line = parts.wrapped_line;
  return text + line.size() + 1;
}

// Returns false if it has found a further wrapper around the line.
bool LogReader::read_unwrapped(std::string_view line, std::string_view stream, bool is_innermost) {
  Parts& parts = *parts_;
  // What the application writes to the other stream is no part of a record that is under way.
  const bool is_other_stream =
      !stream.empty() && !parts.gc_streams.empty() && !parts.gc_streams.contains(stream);
  if (is_other_stream && !is_jvm_output(line)) {
    if (!trimmed(line).empty()) parts.events.ledger.skipped(parts.wrapped_line);
    return true;
  }
  const std::int64_t understood = counts().understood;
  parts.events.line = parts.wrapped_line - 1;
  parts.unwrapped.assign(line).append(text_padding, '\n');
  const std::string_view whole = unpasted({parts.unwrapped.data(), line.size()}, parts.restored_line);
  if (!parts.is_xml) {
    ++parts.events.line;
    if (parts.lines.read(whole.data()) == nullptr && !parts.lines.read_otherwise(whole)) {
      if (is_innermost && parts.unwrapper.can_go_deeper() && find_wrapper(whole, {})) return false;
      if (!read_unusual_line(whole)) --parts.events.line;
    }
  }
  if (parts.is_xml) read_xml({whole.data(), whole.size() + 1});
  if (counts().understood == understood || !is_innermost) return true;
  if (!stream.empty() && (is_other_stream || parts.gc_streams.empty()) && is_jvm_output(whole))
    parts.gc_streams.emplace(stream);
  if (!std::exchange(parts.was_wrapped, true))
    parts.events.ledger.note(parts.wrapped_line, "wrapper", parts.untold_wrapper);
  return true;
}

void LogReader::read_xml(std::string_view lines) {
  parts_->xml.read(lines);
  if (const XmlLines::Refusal& refusal = parts_->xml.refusal(); refusal.line > 0)
    refuse(refusal.line, refusal.source);
}

}  // namespace gcsmith
