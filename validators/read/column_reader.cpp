#include "validators/read/column_reader.h"

#include "emitters/unified/channels.h"
#include "sim/flags/catalog.h"
#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using enum Decorator;

constexpr std::size_t widest_column = 100;
// No uptime has this many milliseconds, and no date fewer.
constexpr std::uint64_t earliest_epoch_ms = 100'000'000'000;
constexpr std::uint64_t latest_epoch_ms = 100'000'000'000'000;
// A lone clock of nanoseconds is taken for the uptime if it is first seen below a minute.
constexpr std::uint64_t latest_first_uptime_ns = 60'000'000'000;

bool is_tag_set(std::string_view text) {
  static const std::vector<std::string_view> known = [] {
    std::vector<std::string_view> all;
    for (const int jdk : catalogued_jdks) std::ranges::copy(log_tags(jdk).tags, std::back_inserter(all));
    std::ranges::sort(all);
    return all;
  }();
  return text.empty() || std::ranges::binary_search(known, text.substr(0, text.find(',')));
}

bool suits(const Column& column, const char* next) {
  const std::string_view text = field::FreeText::decode(column.field);
  const bool is_level =
      column.field.text != nullptr && std::ranges::find(names_of<Level>, text) != names_of<Level>.end();
  Column following{uptime_nanos};
  switch (column.decorator) {
    case time_millis: return column.field.digits >= earliest_epoch_ms;
    case time_nanos: return column.field.digits >= latest_first_uptime_ns || scan_column(next, following);
    case hostname:
      return !is_level && !(*next != '[' && is_tag_set(text)) &&
             text.find_first_not_of("0123456789") != std::string_view::npos &&
             text.find_first_of(" ,:+") == std::string_view::npos &&
             !(is_digit(text[0]) && text.ends_with('s'));
    case level: return is_level;
    case tags:
      return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_,") == std::string_view::npos;
    default: return true;
  }
}

// Editors strip the blank before an empty message.
const char* message_after(const char* columns_end) {
  if (*columns_end == ' ') return columns_end + 1;
  return is_line_end(columns_end) ? columns_end : nullptr;
}

bool same_text(const char* a, const char* b, std::size_t length) {
  std::uint64_t difference = load_eight(a + length - 8) ^ load_eight(b + length - 8);
  for (std::size_t at = 0; at + 8 < length; at += 8) difference |= load_eight(a + at) ^ load_eight(b + at);
  return difference == 0;
}

}  // namespace

void ColumnReader::note_time(const Column& column) {
  const auto count = static_cast<std::int64_t>(std::min(column.field.digits, field::largest));
  switch (column.decorator) {
    case time:
    case utc_time:
    case time_millis:
      if (moment_.epoch_ms) break;
      moment_.epoch_ms = count;
      moment_.zone = std::chrono::minutes{column.field.mark};
      break;
    case uptime:
      // Some JVMs count their uptime from 1970.
      if (column.field.digits < earliest_epoch_ms) {
        moment_.uptime = field::Uptime::decode(column.field);
      } else if (!moment_.epoch_ms && column.field.digits < latest_epoch_ms) {
        moment_.epoch_ms = count;
      }
      break;
    case uptime_millis:
      if (!moment_.uptime && count < Time::limit / 1'000'000) {
        moment_.uptime = Time(std::chrono::milliseconds{count}, Precision::whole_ms);
      }
      break;
    case uptime_nanos: moment_.uptime = Duration{count}; break;
    default: break;
  }
}

const char* ColumnReader::read_clocks(const char* text) {
  const char* const first = text;
  moment_ = {};
  clock_length_ = 0;
  for (std::size_t index = 0; index < clock_count_; ++index) {
    if (!scan_column(text, columns_[index])) return nullptr;
    note_time(columns_[index]);
  }
  const auto length = static_cast<std::size_t>(text - first);
  if (!reads_labels_ && length >= 8 && length <= text_padding / 2) {
    std::memcpy(clock_text_.data(), first, text_padding / 2);
    clock_length_ = length;
  }
  return text;
}

const char* ColumnReader::read_as_before(const char* text) {
  // A message that begins with free text would take the columns for that.
  if (columns_.empty()) return *text == '[' ? nullptr : text;
  // Several lines in a row usually share a millisecond.
  text = clock_length_ > 0 && same_text(text, clock_text_.data(), clock_length_) ? text + clock_length_
                                                                                 : read_clocks(text);
  if (text == nullptr) return nullptr;
  const char* const labels = text;
  for (std::size_t index = clock_count_; index < columns_.size(); ++index) {
    Column& column = columns_[index];
    if (!reads_labels_ && text[0] == '[' && text[column.width + 1] == ']') {
      text += column.width + 2;
    } else if (!scan_column(text, column) || column.width > widest_column) {
      column.width = 0;
      return nullptr;
    }
  }
  // Labels are passed over by their width, which leads out of a line that was cut among them.
  return std::string_view(labels, text).find('\n') == std::string_view::npos ? message_after(text) : nullptr;
}

const char* ColumnReader::read_anew(const char* text) {
  previous_.swap(columns_);
  columns_.clear();
  moment_ = {};
  for (std::size_t index = 0; index < decorator_count && *text == '['; ++index) {
    Column column{static_cast<Decorator>(index)};
    const char* next = text;
    if (!scan_column(next, column) || column.width > widest_column || !suits(column, next)) continue;
    columns_.push_back(column);
    note_time(column);
    text = next;
  }
  count_clocks();
  if (columns_.empty()) return text;
  return message_after(text);
}

void ColumnReader::forget() {
  columns_.swap(previous_);
  count_clocks();
}

void ColumnReader::count_clocks() {
  clock_count_ = static_cast<std::size_t>(
      std::ranges::count_if(columns_, [](const Column& column) { return column.decorator < level; }));
  clock_length_ = 0;
}

std::string_view ColumnReader::text_of(Decorator decorator) const {
  const auto column = std::ranges::find(columns_, decorator, &Column::decorator);
  return column == columns_.end() ? std::string_view{} : field::FreeText::decode(column->field);
}

}  // namespace gcsmith
