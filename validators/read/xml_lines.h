#pragma once

// Reads the lines of OpenJ9's log, and tells the ledger what became of each.

#include "validators/read/openj9_reader.h"
#include "validators/read/xml_stream.h"

namespace gcsmith {

class XmlLines {
 public:
  XmlLines(Assembler& events, RecordObserver* observer);

  // Whole lines.
  void read(std::string_view lines);
  // The line of an element that only IBM's JVMs before R26 write, or 0.
  [[nodiscard]] std::int64_t older_format_at() const { return older_format_at_; }

 private:
  void take(const XmlElement& element);
  void reject(std::int64_t line, std::string_view text);

  Assembler& events_;
  RecordObserver* observer_;
  OpenJ9Reader reader_;
  XmlStream stream_;
  std::int64_t older_format_at_ = 0;
};

}  // namespace gcsmith
