#pragma once

// Reads one line of a HotSpot log, in either dialect. Where the patterns stop, it saves what it can of the
// line, and tells the ledger what became of the rest.

#include "validators/read/legacy_reader.h"
#include "validators/read/provenance.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {

class LineReader {
 public:
  LineReader(Assembler& events, RecordObserver* observer, Provenance& provenance);

  // Gives the line feed that ends the line, or null if it needs `mend`.
  const char* read(const char* text) {
    if (is_holding_) return nullptr;
    const char* end = is_unified_ ? unified_.read_line(text) : legacy_.read_line(text);
    if (end != nullptr && end != text) accept({text, end});
    return end;
  }

  // These follow a `read` that failed, in this order. The first returns false if no JVM's record begins the
  // line.
  bool read_otherwise(std::string_view line);
  void mend(std::string_view line);

  void begin_file() {
    first_line_ = events_.line + 1;
    unified_.begin_file();
  }
  // The file, or a run of NULs, cuts this line off.
  void expect_cut_at(std::int64_t line) {
    cut_line_ = line;
    if (observer_ != nullptr) observer_->on_open_end(line);
  }
  // No more of the last line will come.
  void end_of_text();

 private:
  // What was met on the way through a line.
  struct Findings {
    bool has_odd_blanks = false, has_other_text = false, has_unknown = false;
    std::string_view damage;
  };

  void accept(std::string_view line) {
    ++events_.ledger.counts.understood;
    if (observer_ != nullptr) observer_->on_understood(events_.line, line);
    if (grammar().take_news() || events_.ledger.counts.understood < lines_examined) examine(line);
  }
  Grammar& grammar() { return is_unified_ ? unified_.grammar() : legacy_.grammar(); }
  void examine(std::string_view line);
  bool join_to_held(std::string_view line);
  void salvage(std::string_view line);
  const char* pass_over(std::string_view line, std::string_view rest, Findings& found);
  void conclude(std::string_view line, const Findings& found);

  static constexpr std::int64_t lines_examined = 200;

  Assembler& events_;
  RecordObserver* observer_;
  Provenance& provenance_;
  UnifiedReader unified_;
  LegacyReader legacy_;
  bool is_unified_ = true, was_unified_ = true;
  std::int64_t first_line_ = 1, cut_line_ = 0;

  // A line that ends in the middle of a record, in case the next one has the rest.
  bool is_holding_ = false, held_starts_line_ = false;
  std::string held_, joined_;
  std::size_t held_from_ = 0;
  std::int64_t held_line_ = 0;
};

}  // namespace gcsmith
