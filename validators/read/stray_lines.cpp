#include "validators/read/stray_lines.h"

#include <algorithm>

#include "emitters/records/dates.h"
#include "emitters/records/digits.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;

constexpr auto signs_of_gc = words(
    "GC(", "[GC", "[Full GC", "[Incremental GC", "[CMS", "[gc", "[safepoint", "K->", "M->", "B->", "G->",
    " secs]", " ms]", "(ms)", "[Times:", "AdaptiveSize", "Desired survivor", "- age ", "% used [", "K, used ",
    "K, committed ", "threads were stopped", "Application time: ", "Safepoint \"",
    "C invocations=", "avg_survived", "[G1Ergonomics", "[ParNew", "[DefNew", "[PSYoungGen", " Min: ");

constexpr auto starts_of_records =
    words("[GC", "[GCAdaptiveSize", "[GCBefore GC:", "[Full GC", "[CMS-concurrent-", "[Pause ",
          "[Concurrent ", "Total time for which application", "Application time: ", "{Heap before GC",
          "OpenJDK 64-Bit Server VM (", "Java HotSpot(TM) 64-Bit Server VM (", "CommandLine flags: -", "GC(",
          "[gc]", "[gc ", "[gc,", "[safepoint", "Using G1", "Using Serial", "Using Parallel",
          "Using Concurrent Mark", "Using The Z", "Using Shenandoah", "Using Epsilon", "<?xml ", "<verbosegc",
          "<exclusive-start ", "<af-start ", "<gc-start ", "<gc-end ", "[Incremental GC (");

struct Source {
  std::string_view sign, name;
};
constexpr auto unreadable = std::to_array<Source>({
    {"<AF[", "IBM's JVM before R26"},
    {"<GC[", "IBM's JVM before R26"},
    {"<GC(", "IBM's JVM before R26"},
    {"[memory ]", "JRockit"},
    {"[INFO ][memory", "JRockit"},
    {"<GC: ", "HP-UX"},
});

bool contains(std::string_view line, std::string_view word) { return line.find(word) != npos; }

std::string_view without_digits(std::string_view text) {
  return text.substr(0, text.find_last_not_of("0123456789") + 1);
}

// Each of these gives the text before its last stamp, or all of it.

std::string_view without_legacy_stamp(std::string_view text) {
  if (!text.ends_with(": ")) return text;
  const std::string_view stamp = text.substr(0, text.size() - 2);
  const std::string_view whole = without_digits(stamp);
  const std::size_t digits = stamp.size() - whole.size();
  if (digits > 0 && whole.ends_with('#')) return whole.substr(0, whole.size() - 1);
  if (digits == 3 && (whole.ends_with('.') || whole.ends_with(','))) {
    const std::string_view before = without_digits(whole.substr(0, whole.size() - 1));
    return before.ends_with(':') ? text : before;
  }
  if (stamp.size() < date_stamp_length) return text;
  const char* date = stamp.data() + stamp.size() - date_stamp_length;
  ZonedDate ignored;
  return take_date(date, ignored) ? stamp.substr(0, stamp.size() - date_stamp_length) : text;
}

std::string_view without_column(std::string_view text) {
  constexpr std::size_t widest = 102;
  const std::size_t open =
      text.ends_with(']') ? text.substr(text.size() - std::min(text.size(), widest)).rfind('[') : npos;
  return open == npos ? text : text.substr(0, text.size() - std::min(text.size(), widest) + open);
}

// Such as "[0.525s]", "[524ms]" or a date, with more after it.
bool is_clock_column(std::string_view text) {
  const std::size_t close = text.substr(0, date_stamp_length + 2).find(']');
  if (!text.starts_with('[') || close == npos || close + 1 == text.size()) return false;
  const std::string_view clock = text.substr(1, close - 1);
  const char* date = clock.data();
  ZonedDate ignored;
  if (clock.size() == date_stamp_length && take_date(date, ignored)) return true;
  const std::size_t unit = clock.find_first_not_of("0123456789.,");
  return unit != npos && unit > 0 && std::ranges::count(words("s", "ms", "ns"), clock.substr(unit)) > 0;
}

// Every line of an application is searched, so most of its words must be ruled out at once.
bool may_begin_message(std::string_view line, std::size_t at) {
  return (line[at - 1] == ' ' || line[at - 1] == '\t') && (line[at] < 'a' || line[at] > 'z');
}

bool is_ergonomics_note(std::string_view text) {
  const std::size_t note = text.substr(0, 32).find("[G1Ergonomics");
  return note != npos && without_legacy_stamp(text.substr(0, note)) == " ";
}

// One of OpenJ9's that has no other around it.
bool is_numbered_element(std::string_view text) {
  return text.starts_with('<') &&
         text.substr(std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", 1), text.size()))
             .starts_with(" id=\"");
}

}  // namespace

std::size_t find_end_of_prefix(std::string_view line) {
  constexpr std::size_t longest_prefix = 512;
  // With some flags a log has little else.
  constexpr auto openings = words("Safepoint \"", "Entering safepoint region: ", "Desired survivor size ",
                                  "AdaptiveSizeStart: ", "AdaptiveSizePolicy::", "Allocation Stall (", "### ",
                                  "Before GC:", " G1HR ");
  const std::size_t record = find_record(line, 0);
  for (std::size_t at = 1; at < std::min({record, line.size(), longest_prefix}); ++at) {
    if (!may_begin_message(line, at)) continue;
    const std::string_view rest = line.substr(at);
    const bool is_indented = at > 1 && line[at - 2] == ' ';
    // A wrapper may have a clock of its own, so a column counts only where a message with no stamp follows.
    const bool leads_on = record == npos || (line.substr(0, record).ends_with("] ") && line[record] != '[' &&
                                             !is_digit(line[record]));
    if ((leads_on && is_clock_column(rest)) || (!is_indented && is_numbered_element(rest))) return at;
    if (is_ergonomics_note(rest)) return at;
    const bool is_heap_sample = rest.starts_with("Heap: ") && contains(rest, " reserved, ");
    if (!is_heap_sample &&
        std::ranges::none_of(openings, [&](std::string_view each) { return rest.starts_with(each); }))
      continue;
    std::string_view before = line.substr(0, line.substr(0, at).ends_with("] ") ? at - 1 : at);
    while (without_column(before).size() < before.size()) before = without_column(before);
    if (before.empty()) break;
    return before.ends_with(' ') ? before.size() : at;
  }
  return record;
}

bool looks_like_gc_output(std::string_view text) {
  const bool has_bracket = text.find('[') != npos;
  return std::ranges::any_of(signs_of_gc, [&](std::string_view sign) {
    return (has_bracket || sign.front() != '[') && contains(text, sign);
  });
}

bool is_jvm_output(std::string_view text) {
  const auto is_in_it = [&](std::string_view sign) { return contains(text, sign); };
  return looks_like_gc_output(text) || std::ranges::any_of(starts_of_records, is_in_it) ||
         contains(text, " contextid=");
}

Relevance relevance_of(std::string_view level, std::string_view tags) {
  if (level == "debug" || level == "trace") return tags == "gc,age" ? Relevance::gc : Relevance::other;
  if (tags.empty()) return Relevance::unknown;
  return tags == "gc" || tags.starts_with("gc,") || tags == "safepoint" ? Relevance::gc : Relevance::other;
}

std::size_t find_record(std::string_view line, std::size_t from) {
  // No wrapper is longer, and the cost of a line stays bounded.
  constexpr std::size_t reach = 4096;
  const std::string_view near = line.substr(0, from + reach);
  std::size_t first = npos;
  const bool has_bracket = near.find('[', from + 1) != npos;
  for (const std::string_view start : starts_of_records) {
    if (!has_bracket && start.front() == '[') continue;
    const std::size_t at = near.find(start, from + 1);
    if (at == npos || (start == "[GC" && at + 3 < near.size() &&
                       std::isalpha(static_cast<unsigned char>(near[at + 3])) != 0))
      continue;
    std::string_view before = near.substr(0, at);
    const bool is_message = start == "GC(" || start.starts_with("Using");
    if (is_message && before.ends_with("] ")) before.remove_suffix(1);
    auto* const strip = is_message || start.starts_with("[gc") || start.starts_with("[sa")
                            ? without_column
                            : without_legacy_stamp;
    while (strip(before).size() < before.size()) before = strip(before);
    if (before.size() > from) first = std::min(first, before.size());
  }
  return first;
}

std::string_view unreadable_source(std::string_view line) {
  for (const Source& source : unreadable) {
    if (contains(line, source.sign)) return source.name;
  }
  return {};
}

}  // namespace gcsmith
