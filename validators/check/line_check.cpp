#include "validators/check/line_check.h"

#include "emitters/legacy/diagnostic_patterns.h"
#include "emitters/legacy/g1/patterns.h"
#include "emitters/legacy/patterns.h"
#include "emitters/unified/g1/patterns.h"
#include "emitters/unified/shenandoah/statistic_patterns.h"

namespace gcsmith {
namespace {

constexpr std::size_t most_threads = 100'000;

std::string_view without_last_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::string without_blanks(std::string_view text) {
  std::string kept(text);
  std::erase(kept, ' ');
  return kept;
}

std::string text_of(Decorator clock, const Field& reading) {
  std::array<char, text_padding> text{};
  Column column{clock, reading};
  return {text.data() + 1, print_column(text.data(), column) - 1};
}

template <class... Patterns>
bool is_any_of(const Record& record, Patterns... patterns) {
  return ((record.wording == &patterns.wording) || ...);
}

// Epsilon reports from whichever thread allocates.
bool is_from_the_application(const Record& record) {
  return is_any_of(record, unified::heap_sample, unified::metaspace_sample, unified::gc_request,
                   legacy::jni_stall, legacy::jni_exit);
}

bool is_from_the_background(const Record& record) {
  using namespace unified;
  return is_any_of(record, legacy::preclean_references, work_starts, work_ends, cycle_ends, work_active,
                   preclean_cut_off, g1_work_starts, g1_work_ends, dated_mark_starts, dated_mark_ends,
                   mark_aborted, using_workers_for);
}

// ZGC and Shenandoah write from many threads. These are the lines that one thread after another writes.
bool is_of_a_cycle(const Record& record) {
  using namespace unified;
  return is_any_of(record, z::pause, z::phase, z::cycle_ends, z::either_ends, sh::phase_starts,
                   sh::phase_ends, sh::phase_ends_with_heap, sh::pause_starts, sh::pause_ends,
                   sh::pause_ends_with_heap);
}

bool is_stamp(const Record& record) {
  return is_any_of(record, legacy::date_stamp, legacy::time_stamp, legacy::id_stamp);
}

// Without thread ids, what is written tells who wrote it.
std::uint64_t writer_of(const Record& record) {
  constexpr std::uint64_t deduplicator = 9;
  if (is_any_of(record, unified::deduplication_starts, unified::deduplication_ends)) return deduplicator;
  if (is_from_the_background(record)) return index_of(Writer::background);
  return index_of(is_from_the_application(record) ? Writer::main : Writer::vm);
}

}  // namespace

void LineCheck::on_attempt(std::span<const Column> columns) {
  columns_ = columns;
  records_.clear();
  channel_.reset();
}

void LineCheck::on_record(const Record& record, std::optional<Channel> channel) {
  records_.push_back(record);
  if (channel) channel_ = channel;
}

void LineCheck::on_understood(std::int64_t line, std::string_view text) {
  check_round_trip(line, without_last_blanks(text));
  check_channel(line);
  check_widths(line);
  check_time_order(line);
  for (const Record& record : records_) {
    printout_rules_.check(line, record);
    if (has_many_writers_) zgc_table_rules_.check(line, record);
  }
}

void LineCheck::on_remark(std::int64_t line, Standing standing, std::string_view rule,
                          std::string_view message) {
  findings_.add_remark({line, standing, rule, std::string(message)});
}

void LineCheck::on_new_run() {
  widths_ = {};
  has_many_writers_ = false;
  openj9_rules_.forget();
  last_readings_.clear();
}

void LineCheck::check_round_trip(std::int64_t line, std::string_view text) {
  rewritten_.resize(
      std::max(rewritten_.size(), text.size() + (records_.size() + decorator_count) * text_padding));
  char* out = rewritten_.data();
  for (Column column : columns_) out = print_column(out, column);
  if (!columns_.empty()) *out++ = ' ';
  for (const Record& record : records_) out = record.wording->print(out, record);

  const std::string_view rewritten = without_last_blanks({rewritten_.data(), out});
  if (rewritten == text) return;
  const auto differs_at = static_cast<std::size_t>(std::ranges::mismatch(text, rewritten).in1 - text.begin());
  findings_.add(line, without_blanks(text) == without_blanks(rewritten) ? "blanks" : "round-trip",
                "the log has {} where a JVM writes {}", excerpt(text, differs_at),
                excerpt(rewritten, differs_at));
}

void LineCheck::check_channel(std::int64_t line) {
  // JDK 24 has the table of ages at another level than 25.
  if (!channel_ || is_any_of(records_.back(), unified::sh::cohort, unified::sh::threshold_rule)) return;
  // The report on a full Metaspace repeats lines of the start under its own tags.
  if (*channel_ == Channel::metaspace && !columns_.empty() && columns_.back().decorator == Decorator::tags &&
      field::FreeText::decode(columns_.back().field).ends_with(",oom"))
    return;
  const ChannelName& name = channel_names[index_of(*channel_)];
  for (const Column& column : columns_) {
    if (column.decorator < Decorator::level) continue;
    const std::string_view expected = column.decorator == Decorator::level ? name_of(name.level) : name.tags;
    if (const std::string_view found = field::FreeText::decode(column.field); found != expected) {
      findings_.add(line, "tags", "this message has [{}], not {}", expected, excerpt(found));
    }
  }
}

void LineCheck::check_widths(std::int64_t line) {
  for (const Column& column : columns_) {
    std::size_t& width = widths_[index_of(column.decorator)];
    if (column.width < width) {
      findings_.add(line, "column-width", "the {} column narrows from {} to {}", name_of(column.decorator),
                    width, column.width);
    }
    width = column.width;
  }
}

void LineCheck::check_time_order(std::int64_t line) {
  const auto tid = std::ranges::find(columns_, Decorator::tid, &Column::decorator);
  // Several threads write CPU times, and not always just after a line of their own.
  if (tid == columns_.end() && is_any_of(records_.back(), unified::cpu_times)) return;
  std::uint64_t thread = writer_of(records_.back());
  const bool is_in_step = is_of_a_cycle(records_.back());
  has_many_writers_ |= is_in_step || is_any_of(records_.back(), unified::z::title);
  if (tid != columns_.end()) {
    thread = tid->field.digits;
  } else if (has_many_writers_) {
    if (!is_in_step) return;
    thread = records_.size() > 2 ? 10 + records_[1].fields[0].digits : 0;
  }
  // Dates can be set back, so they count only where there is no steady clock.
  const auto is_steady = [](const Column& column) {
    return column.decorator == Decorator::uptime ||
           (column.decorator >= Decorator::uptime_millis && column.decorator <= Decorator::uptime_nanos);
  };
  const bool has_steady_column = std::ranges::any_of(columns_, is_steady);
  for (const Column& column : columns_) {
    if (has_steady_column ? is_steady(column) : column.decorator < Decorator::hostname) {
      check_clock(line, thread, column.decorator, column.field);
    }
  }
  if (columns_.empty()) check_stamps(line);
}

// Stamps belong to the record after them. Where two threads' stamps have run together, they tell nothing.
void LineCheck::check_stamps(std::int64_t line) {
  const Record* date = nullptr;
  const Record* uptime = nullptr;
  for (const Record& record : records_) {
    if (is_any_of(record, legacy::torn_date, legacy::torn_uptime, legacy::stamp_end)) return;
    if (record.wording == &legacy::date_stamp.wording || record.wording == &legacy::time_stamp.wording) {
      const Record*& stamp = record.wording == &legacy::date_stamp.wording ? date : uptime;
      if (std::exchange(stamp, &record) != nullptr) return;
    } else if (!is_stamp(record) && (uptime != nullptr || date != nullptr)) {
      const bool is_concurrent = record.wording->text.find("concurrent-") != std::string_view::npos;
      check_clock(line, is_concurrent ? index_of(Writer::background) : writer_of(record),
                  uptime != nullptr ? Decorator::uptime : Decorator::time,
                  (uptime != nullptr ? uptime : date)->fields[0]);
      date = uptime = nullptr;
    }
  }
}

void LineCheck::check_clock(std::int64_t line, std::uint64_t thread, Decorator clock, const Field& reading) {
  if (last_readings_.size() > most_threads) last_readings_.clear();
  Field& last = last_readings_[thread][index_of(clock)];
  if (reading.digits < last.digits) {
    findings_.add(line, "time-order", "time goes back from {} to {}", text_of(clock, last),
                  text_of(clock, reading));
  }
  last = reading;
}

}  // namespace gcsmith
