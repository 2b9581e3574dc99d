#include "emitters/legacy/g1/deduplication.h"

#include "emitters/legacy/g1/note_patterns.h"

namespace gcsmith {
namespace {

using namespace legacy;

void print_counts(TextBuffer& out, const note::Deduplication& pass) {
  using enum Strings;
  const auto put_count = [&](Strings name, std::int64_t count, std::int64_t of) {
    const double percent = of > 0 ? 100 * static_cast<double>(count) / static_cast<double>(of) : 0;
    out.put(string_count, name, column(count, 12), Figure::Value{percent, 1, 5});
  };
  const auto put_bytes = [&](Bytes size) {
    const std::size_t unit = ProperSize::unit_for(size);
    out.put(string_bytes,
            Figure::Value{as_double(size) / static_cast<double>(std::int64_t{1} << (10 * unit)), 1, 9}, unit,
            NotBefore<'-'>::Value{});
  };
  const auto print_saving = [&](Strings name, std::int64_t count, std::int64_t of, Bytes size, Bytes whole) {
    put_count(name, count, of);
    put_bytes(size);
    out.line(string_share_ends, Figure::Value{whole ? 100 * ratio(size, whole) : 0, 1, 5});
  };
  out.line(strings_inspected, column(pass.strings, 12));
  for (const Strings name : {skipped, hashed, known, fresh}) {
    put_count(name, name == hashed || name == fresh ? pass.strings : 0, pass.strings);
    if (name == fresh) put_bytes(pass.inspected);
    out.line(string_count_ends);
  }
  print_saving(deduplicated, pass.duplicates, pass.strings, pass.saved, pass.inspected);
  print_saving(young, 0, pass.duplicates, {}, pass.saved);
  print_saving(old, pass.duplicates, pass.duplicates, pass.saved, pass.saved);
}

}  // namespace

// The table doubles at two entries for each bucket. That entries die is not modelled.
void DeduplicationLog::print_table(TextBuffer& out) const {
  constexpr std::int64_t smallest = 1 << 10;
  constexpr std::int64_t largest_size = 1 << 24;
  constexpr Bytes entry{24};
  const std::int64_t entries = all_.strings - all_.duplicates;
  std::int64_t size = smallest;
  std::int64_t resizes = 0;
  for (; entries > 2 * size && size < largest_size; size *= 2) ++resizes;
  out.line(string_table_title, false);
  out.line(string_table_memory, heap_word * size + entry * entries);
  out.line(string_table_size, size, smallest, largest_size);
  out.line(string_table_entries, entries, 100 * static_cast<double>(entries) / static_cast<double>(size), 0,
           entries, 0);
  out.line(string_table_resizes, resizes, size * 2 / 3, 200.0 / 3, size * 2, 200.0);
  out.line(string_table_hashes, 0, 120, 0);
  out.line(string_setting, false, 3);
  out.line(string_table_title, true);
  out.line(string_setting, true, 0);
}

void DeduplicationLog::print(StampedText& log, const Moment& moment, const note::Deduplication& pass,
                             bool with_statistics) {
  const Duration idle = *moment.uptime - std::exchange(last_end_, *moment.uptime);
  all_ = {all_.strings + pass.strings, all_.duplicates + pass.duplicates, all_.inspected + pass.inspected,
          all_.saved + pass.saved, all_.time + pass.time};
  idle_ += idle;
  ++passes_;
  TextBuffer& out = log.out;
  log.stamp(moment);
  out.line(deduplication, pass.inspected, pass.inspected - pass.saved, pass.saved,
           100 * ratio(all_.saved, all_.inspected), pass.time);
  if (!with_statistics) return;
  out.line(last_pass, pass.time, idle, 0, Duration{});
  print_counts(out, pass);
  out.line(all_passes, passes_, all_.time, passes_, idle_, 0, Duration{});
  print_counts(out, all_);
  print_table(out);
  out.line(deduplication_trim, 0, Duration{400});
}

}  // namespace gcsmith
