#pragma once

#include <memory>
#include <string>

#include "sim/events.h"
#include "validators/read/ledger.h"
#include "validators/read/line_source.h"
#include "validators/read/observer.h"
#include "validators/read/provenance.h"

namespace gcsmith {

// Lines are numbered on from one file to the next; this tells where they came from.
class LineIndex {
 public:
  struct Place {
    std::string_view file;
    std::int64_t line = 0;
  };

  void add_file(std::string name, std::int64_t first_line) {
    files_.push_back({std::move(name), first_line});
  }
  [[nodiscard]] Place locate(std::int64_t line) const;
  // "gc.log:12"
  [[nodiscard]] std::string place_of(std::int64_t line) const;

 private:
  struct File {
    std::string name;
    std::int64_t first_line;
  };
  std::vector<File> files_;
};

// Turns logs of any dialect into events, in constant memory.
class LogReader {
 public:
  explicit LogReader(EventSink& sink, RecordObserver* observer = nullptr);
  ~LogReader();

  // A further file carries on where the last one ended. Throws InputError for a format that is not read.
  void read(const std::string& name, const ByteSource& source);
  void read(const std::string& name, std::string_view text);
  // Throws InputError if all there was is a log of another kind, and names that.
  void finish();

  [[nodiscard]] const Ledger& ledger() const;
  [[nodiscard]] const LineCounts& counts() const { return ledger().counts; }
  [[nodiscard]] const Provenance& provenance() const;
  [[nodiscard]] const LineIndex& index() const { return index_; }
  [[nodiscard]] std::int64_t last_line() const;

 private:
  struct Parts;

  void read_block(const LineSource::Block& block);
  std::string_view unpasted(std::string_view lines, std::string& room);
  std::string_view read_lines(std::string_view lines);
  const char* read_wrapped_line(const char* text, const char* end);
  bool read_unwrapped(std::string_view line, std::string_view stream, bool is_innermost);
  bool read_unusual_line(std::string_view line);
  bool find_wrapper(std::string_view line, std::string_view following);
  void read_xml(std::string_view lines);
  [[noreturn]] void refuse(std::int64_t line, std::string_view source) const;

  std::unique_ptr<Parts> parts_;
  LineIndex index_;
};

}  // namespace gcsmith
