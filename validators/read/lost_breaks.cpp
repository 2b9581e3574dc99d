#include "validators/read/lost_breaks.h"

#include <algorithm>

#include "sim/vocabulary.h"
#include "validators/read/stray_lines.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool starts_with_banner(std::string_view line) {
  return std::ranges::any_of(words("OpenJDK ", "Java HotSpot(TM) ", "Memory: ", "CommandLine flags: "),
                             [&](std::string_view start) { return line.starts_with(start); });
}

// These look like records, and are parts of a pause of G1.
bool is_inner_phase(std::string_view record) {
  const std::string_view name = record.substr(std::min(record.find('['), record.size()));
  return name.starts_with("[GC ref-proc") || name.starts_with("[GC Worker");
}

// Where the message of the record at `start` begins. A search from before there would find that record again.
std::size_t end_of_stamps(std::string_view line, std::size_t start) {
  constexpr std::size_t widest = 256;
  const std::string_view record = line.substr(start, widest);
  const auto is_digit_at = [&](std::size_t at) { return record.find_first_of("0123456789", at) == at; };
  if (is_digit_at(0)) return start + (record.find('[') == npos ? 0 : record.find('['));
  const bool has_columns =
      record.starts_with('[') && (is_digit_at(1) || record.starts_with("[info") || record.starts_with("[gc"));
  return start + (has_columns && record.find("] ") != npos ? record.find("] ") + 2 : 0);
}

std::vector<std::size_t> starts_of_records(std::string_view line) {
  constexpr std::size_t stride = 2048;  // well within the reach of one search
  std::vector<std::size_t> starts;
  for (std::size_t from = end_of_stamps(line, 0); from < line.size();) {
    const std::size_t at = find_record(line, from);
    from = at == npos ? from + stride : end_of_stamps(line, at);
    if (at == npos || is_inner_phase(line.substr(at, stride))) continue;
    const std::string_view before = line.substr(0, at);
    if (before.ends_with("ms") || (before.ends_with(' ') && !before.ends_with(": "))) starts.push_back(at);
  }
  return starts;
}

std::vector<std::string_view> parts_of(std::string_view line) {
  // JSON and XML need no line breaks.
  if (line.starts_with('<') || line.find("\":") != npos) return {};
  std::vector<std::size_t> starts = starts_of_records(line);
  if (starts.empty()) return {};
  // A prefix, or another thread that breaks in, also puts a record or two inside a line.
  const std::string_view first = line.substr(0, starts.front());
  const bool follows_a_whole_line =
      (starts_with_banner(line) && line.find(" secs]") != npos) ||
      (first.find(" Pause ") != npos && (first.ends_with("ms") || first.ends_with("ms ")));
  if (!follows_a_whole_line && starts.size() < 4) return {};
  // Lines that are no records are known by their indent or their first words.
  for (const std::string_view join : words("]    ", "]  [Times: ", "  Heap  ")) {
    for (std::size_t at = line.find(join); at != npos; at = line.find(join, at + 1)) starts.push_back(at + 2);
  }
  if (const std::size_t memory = first.find(" Memory: "); memory != npos && starts_with_banner(line))
    starts.push_back(memory + 1);
  starts.push_back(line.size());
  std::ranges::sort(starts);
  std::vector<std::string_view> parts;
  std::size_t from = 0;
  for (const std::size_t next : starts) {
    std::string_view part = line.substr(from, next - from);
    if (next < line.size() && part.ends_with(' ')) part.remove_suffix(1);
    if (!part.empty()) parts.push_back(part);
    from = next;
  }
  return parts;
}

}  // namespace

RunTogether find_lost_breaks(std::string_view lines, bool at_head) {
  constexpr std::size_t head = 4096;
  constexpr std::size_t stride = 4096;
  for (std::size_t start = 0; start < lines.size();) {
    if (!at_head || start >= head) {
      // Only the line at each stride is measured, which is enough to meet every very long one.
      constexpr std::size_t long_rest = 1024;
      const std::size_t probe = start + stride;
      const std::size_t end = lines.find('\n', probe);
      if (end == npos) break;
      if (end - probe < long_rest) {
        start = end + 1;
        continue;
      }
      start = lines.rfind('\n', probe) + 1;
    }
    const std::string_view line = lines.substr(start, lines.find('\n', start) - start);
    if (std::vector<std::string_view> parts = parts_of(line); !parts.empty()) return {line, std::move(parts)};
    start += line.size() + 1;
  }
  return {};
}

}  // namespace gcsmith
