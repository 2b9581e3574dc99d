#pragma once

// The lines of a log that may be passed around: those that the reader understood as GC output, without their
// wrapper or host name, and with "…" for the names of threads, classes and files. Any other line is empty.

#include <map>
#include <string>
#include <vector>

#include "emitters/records/text_buffer.h"
#include "validators/read/observer.h"

namespace gcsmith {

class GcText final : public RecordObserver {
 public:
  // Lines keep their numbers in `out`.
  explicit GcText(ByteSink& out) : out_(out) {}

  void on_attempt(std::span<const Column> columns) override;
  void on_record(const Record& record, std::optional<Channel> channel) override;
  void on_understood(std::int64_t line, std::string_view text) override;
  void on_mended(std::int64_t line, std::string_view text) override;
  void on_element(const XmlElement& element) override;

  void flush();

 private:
  std::string_view without_private_parts(std::string_view line);
  std::size_t public_length(std::string_view free_text);
  void add(std::int64_t line, std::string_view text);

  ByteSink& out_;
  std::vector<Column> columns_;
  std::vector<Record> records_;
  std::string line_, pending_;
  std::int64_t last_line_ = 0;
  std::map<std::string, std::size_t, std::less<>> public_lengths_;  // a log repeats a few texts
};

}  // namespace gcsmith
