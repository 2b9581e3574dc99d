#pragma once

#include "emitters/explain/recent_lines.h"
#include "validators/read/log_reader.h"

namespace gcsmith {

// A LogReader that also keeps the text of the last lines, as it numbers them.
class QuotingReader {
 public:
  QuotingReader(EventSink& sink, RecentLines& lines, RecordObserver* observer = nullptr)
      : reader_(sink, observer), lines_(lines) {}

  void read(const std::string& name, const ByteSource& source);
  void finish() { reader_.finish(); }
  [[nodiscard]] const LineCounts& counts() const { return reader_.counts(); }
  [[nodiscard]] const LogReader& reader() const { return reader_; }

 private:
  LogReader reader_;
  RecentLines& lines_;
};

}  // namespace gcsmith
