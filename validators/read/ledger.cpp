#include "validators/read/ledger.h"

#include <fmt/format.h>

#include "sim/printable.h"
#include "validators/read/observer.h"

namespace gcsmith {
namespace {

char in_ascii(char letter) { return letter < ' ' || letter > '~' ? '?' : letter; }

// Each number becomes a 9, and each run of blanks one blank.
void make_shape(std::string& shape, std::string_view text, std::size_t longest) {
  shape.clear();
  for (std::size_t at = 0; at < text.size() && shape.size() < longest; ++at) {
    const char letter = text[at] == '\t' || text[at] == '\r' ? ' ' : text[at];
    const char last = shape.empty() ? ' ' : shape.back();
    const bool is_in_number = is_digit(letter) || ((letter == '.' || letter == ',') && at + 1 < text.size() &&
                                                   is_digit(text[at + 1]));
    if ((last == '9' && is_in_number) || (last == ' ' && letter == ' ')) continue;
    shape += is_digit(letter) ? '9' : in_ascii(letter);
  }
  if (shape.ends_with(' ')) shape.pop_back();
}

}  // namespace

std::string excerpt(std::string_view line, std::size_t position) {
  constexpr std::size_t before = 40;
  constexpr std::size_t length = 160;
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  const std::size_t start = std::min(position - std::min(position, before), line.size());
  const std::string part = printable_on_one_line(line.substr(start, length));
  return fmt::format("\"{}{}{}\"", start > 0 ? "..." : "", part, start + length < line.size() ? "..." : "");
}

bool Ledger::list(Listing listing, std::int64_t line, std::string_view shape) {
  auto& entries = entries_[index_of(listing)];
  auto found = entries.find(shape);
  if (found == entries.end()) {
    const std::string key(entries.size() < most_shapes ? shape : "(other shapes)");
    found = entries.try_emplace(key, Entry{key, line}).first;
  }
  return ++found->second.count == 1;
}

void Ledger::unparsed(std::int64_t line, std::string_view text, std::string_view why) {
  constexpr std::size_t longest = 120;
  ++counts.unparsed;
  make_shape(shape_, text, longest);
  list(Listing::unparsed, line, shape_);
  if (!why.empty()) list(Listing::damage, line, why);
  if (observer_ == nullptr) return;
  if (why.empty()) {
    observer_->on_remark(line, Standing::unknown, "wording", "gcsmith does not know " + excerpt(text));
  } else {
    observer_->on_remark(line, Standing::damage, "cut", fmt::format("{}: {}", why, excerpt(text)));
  }
}

void Ledger::skipped(std::int64_t line) {
  ++counts.skipped;
  list(Listing::skipped, line, "other output");
}

void Ledger::skipped_for_tags(std::int64_t line, std::string_view level, std::string_view tags) {
  ++counts.skipped;
  shape_.assign("[").append(level).append("][").append(tags).append("]");
  std::ranges::transform(shape_, shape_.begin(), in_ascii);
  list(Listing::skipped, line, shape_);
}

void Ledger::novelty(std::int64_t line, std::string_view what, std::string_view text) {
  constexpr std::size_t longest = 80;
  make_shape(shape_, text, longest);
  const std::string message = fmt::format("the {} \"{}\" is new to gcsmith", what, shape_);
  if (list(Listing::novelties, line, message) && observer_ != nullptr)
    observer_->on_remark(line, Standing::unknown, "novelty",
                         fmt::format("the {} {} is new to gcsmith", what, excerpt(text)));
}

void Ledger::damage(std::int64_t line, std::string_view rule, std::string_view message) {
  list(Listing::damage, line, message);
  if (observer_ != nullptr) observer_->on_remark(line, Standing::damage, rule, message);
}

void Ledger::note(std::int64_t line, std::string_view rule, std::string_view message) {
  list(Listing::notes, line, message);
  if (observer_ != nullptr) observer_->on_remark(line, Standing::note, rule, message);
}

std::vector<Ledger::Entry> Ledger::entries(Listing listing) const {
  std::vector<Entry> all;
  for (const auto& [shape, entry] : entries_[index_of(listing)]) all.push_back(entry);
  std::ranges::stable_sort(all, {}, &Entry::first_line);
  return all;
}

}  // namespace gcsmith
