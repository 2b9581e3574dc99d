#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/events.h"
#include "validators/read/observer.h"

namespace gcsmith {

// Fills the buffer as far as it can and gives the number of bytes, which is 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

struct LineCounts {
  std::int64_t understood = 0;
  std::int64_t unparsed = 0;  // look like GC output
  std::int64_t skipped = 0;
};

// Lines are numbered on from one file to the next; this tells where they came from.
class LineIndex {
 public:
  void add_file(std::string name, std::int64_t first_line) {
    files_.push_back({std::move(name), first_line});
  }
  [[nodiscard]] std::size_t file_of(std::int64_t line) const;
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
  static constexpr std::size_t longest_line = std::size_t{1} << 20U;

  explicit LogReader(EventSink& sink, RecordObserver* observer = nullptr);
  ~LogReader();

  // A further file carries on where the last one ended. Throws InputError for a format that is not read.
  void read(const std::string& name, const ByteSource& source);
  void read(const std::string& name, std::string_view text);
  void finish();

  [[nodiscard]] const LineCounts& counts() const { return counts_; }
  [[nodiscard]] const LineIndex& index() const { return index_; }
  [[nodiscard]] std::int64_t last_line() const;

 private:
  struct Dialects;

  void read_lines(const char* text, const char* end);
  void begin_xml();
  void read_xml(std::string_view lines);
  const char* read_unusual_line(const char* text, const char* end);

  RecordObserver* observer_;
  std::unique_ptr<Dialects> dialects_;
  bool is_unified_ = true;
  std::int64_t older_format_at_ = 0;
  LineCounts counts_;
  LineIndex index_;
};

}  // namespace gcsmith
