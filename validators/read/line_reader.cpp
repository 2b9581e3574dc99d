#include "validators/read/line_reader.h"

#include "validators/read/stray_lines.h"

namespace gcsmith {
namespace {

constexpr std::string_view cut_short = "the line is cut short";

}  // namespace

LineReader::LineReader(Assembler& events, RecordObserver* observer, Provenance& provenance)
    : events_(events),
      observer_(observer),
      provenance_(provenance),
      unified_(events, observer),
      legacy_(events, observer) {}

void LineReader::examine(std::string_view line) {
  // With no decorators, some lines are the same in both dialects.
  if (is_unified_ && !unified_.is_marked() && line.find("Using") == std::string_view::npos) return;
  provenance_.examine(is_unified_ ? Dialect::unified : Dialect::legacy, line);
  provenance_.decorators = is_unified_ ? unified_.decorators() : legacy_.stamps();
  unified_.take_bare_lines(provenance_.dialect == Dialect::unified && provenance_.decorators.none());
}

void LineReader::end_of_text() {
  if (std::exchange(is_holding_, false)) events_.ledger.unparsed(held_line_, held_, cut_short);
}

bool LineReader::join_to_held(std::string_view line) {
  joined_.assign(held_, held_from_).append(line);
  const std::size_t length = joined_.size();
  joined_.append(text_padding, '\n');
  const char* const first = joined_.data();
  const char* next = grammar().read_record(first, held_starts_line_, false);
  if (next == nullptr) next = grammar().read_record(first, held_starts_line_, true);
  if (next == nullptr) return false;
  is_holding_ = false;
  ++events_.ledger.counts.understood;
  events_.ledger.damage(held_line_, "wrapped", "the line is wrapped");
  if (grammar().read_on(next) != nullptr) {
    ++events_.ledger.counts.understood;
    if (observer_ != nullptr) observer_->on_mended(events_.line, {first, length});
  } else {
    salvage({first, length});
  }
  return true;
}

bool LineReader::read_otherwise(std::string_view line) {
  if (only_blanks_follow(line.data())) return true;
  if (is_holding_) {
    if (join_to_held(line)) return true;
    end_of_text();
    if (read(line.data()) != nullptr) return true;
  }
  was_unified_ = is_unified_;
  if (grammar().has_read_some()) return false;
  is_unified_ = !is_unified_;
  if (read(line.data()) != nullptr) return true;
  if (grammar().has_read_some()) return false;
  // Neither got anywhere, so what the line looks like decides which goes on.
  const bool is_unified = unified_.is_marked() || provenance_.dialect == Dialect::unified;
  if (std::exchange(is_unified_, is_unified) != is_unified) read(line.data());
  return false;
}

void LineReader::mend(std::string_view line) {
  const std::int64_t understood = events_.ledger.counts.understood;
  if (is_unified_ && relevance_of(unified_.level(), unified_.tags()) == Relevance::other) {
    events_.ledger.skipped_for_tags(events_.line, unified_.level(), unified_.tags());
  } else {
    salvage(line);
  }
  const bool was_of_use = is_holding_ || events_.ledger.counts.understood > understood || legacy_.is_open();
  if (!was_of_use) is_unified_ = was_unified_;
}

// Gives the place from which reading can go on, or null.
const char* LineReader::pass_over(std::string_view line, std::string_view rest, Findings& found) {
  const bool is_misplaced = grammar().has_refused();
  const auto from = static_cast<std::size_t>(rest.data() - line.data());
  const std::size_t record = find_record(line, from);
  const char* next = record == std::string_view::npos ? nullptr : line.data() + record;
  const std::string_view passed = next == nullptr ? rest : rest.substr(0, record - from);
  // A line that has lost its first columns has lost its time.
  if (next != nullptr && passed.ends_with(']') && events_.line == first_line_) next = nullptr;
  const char* const fragment = is_unified_ ? nullptr : legacy_.read_next_fragment(passed);
  const std::string_view lost = fragment == nullptr ? (next == nullptr ? rest : passed)
                                                    : std::string_view(rest.data(), legacy_.fragment_start());

  const bool follows_its_own = is_unified_ ? unified_.is_marked()
                                           : from > 0 && ((events_.now && !legacy_.is_open()) ||
                                                          lost.find("GC") != std::string_view::npos);
  const bool is_gc = is_misplaced || follows_its_own || looks_like_gc_output(lost);
  (is_gc ? found.has_unknown : found.has_other_text) = true;
  if (is_misplaced) found.damage = "what this belongs to is missing";
  if (fragment != nullptr) return fragment;
  if (next == nullptr) return nullptr;
  if (is_gc) found.damage = "the line is cut short by another";
  const char* end = unified_.read_line(next);
  is_unified_ = end != nullptr || unified_.is_marked();
  if (!is_unified_) end = legacy_.read_line(next);
  return end != nullptr ? end : grammar().stuck().at;
}

void LineReader::salvage(std::string_view line) {
  constexpr int most_repairs = 64;
  const char* const end = line.data() + line.size();
  const bool is_stamped = is_unified_ ? unified_.is_marked() : static_cast<bool>(events_.now);
  // Prose about a log quotes pieces of it.
  const bool is_prose = !is_stamped && !legacy_.is_open() &&
                        std::ranges::any_of(line, [](char each) { return (each & 0x80) != 0; }) &&
                        find_record(line, 0) == std::string_view::npos;
  const bool is_gc = is_stamped || (!is_prose && looks_like_gc_output(line));
  const bool may_be_gc =
      is_gc || (!is_prose && !is_unified_ && (*skip_blanks(line.data()) == '[' || grammar().has_read_some()));
  Findings found{.has_other_text = !may_be_gc};
  for (int repairs = 0; may_be_gc; ++repairs) {
    const Grammar::Place stuck = grammar().stuck();
    const std::string_view rest(stuck.at, end);
    const char* next = grammar().read_record(stuck.at, stuck.starts_line, true);
    found.has_odd_blanks |= next != nullptr;
    if (next == nullptr) next = is_unified_ ? unified_.read_novelty(rest) : legacy_.read_novelty(rest);
    if (next == nullptr && is_gc && grammar().has_run_out() && !grammar().has_refused() &&
        !found.has_unknown) {
      held_ = line;
      held_from_ = line.size() - rest.size();
      held_line_ = events_.line;
      held_starts_line_ = stuck.starts_line;
      is_holding_ = true;
      return;
    }
    if (next == nullptr) next = pass_over(line, rest, found);
    found.has_unknown |= repairs == most_repairs;
    if (next == nullptr || repairs == most_repairs || grammar().read_on(next) != nullptr) break;
  }
  conclude(line, found);
}

void LineReader::conclude(std::string_view line, const Findings& found) {
  Ledger& ledger = events_.ledger;
  if (found.has_unknown || found.has_other_text) legacy_.forget_torn_stamps();
  const bool ends_among_columns = events_.line == cut_line_ && found.has_other_text &&
                                  line.starts_with('[') && provenance_.dialect == Dialect::unified;
  if (found.has_unknown || ends_among_columns) {
    const bool is_headless = events_.line == first_line_ &&
                             !(is_unified_ ? unified_.is_marked() || grammar().has_read_some()
                                           : events_.now || legacy_.is_open() || line.starts_with("[GC") ||
                                                 line.starts_with("[Full GC"));
    ledger.unparsed(events_.line, line,
                    events_.line == cut_line_ ? cut_short
                    : is_headless             ? "the file begins inside a line"
                                              : found.damage);
    return;
  }
  if (found.has_odd_blanks)
    ledger.damage(events_.line, "blanks", "blanks were added to the line or taken from it");
  if (found.has_other_text) {
    legacy_.note_inner_output();
    ledger.skipped(events_.line);
  } else {
    ++ledger.counts.understood;
    if (observer_ != nullptr) observer_->on_mended(events_.line, line);
    examine(line);
  }
}

}  // namespace gcsmith
