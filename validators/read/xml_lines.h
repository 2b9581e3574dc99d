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
  // The first element that shows the log to be of a kind that is not read.
  struct Refusal {
    std::int64_t line = 0;
    std::string_view source;
  };
  [[nodiscard]] const Refusal& refusal() const { return refusal_; }

 private:
  void take(const XmlElement& element);
  void reject(std::int64_t line, std::string_view text);

  Assembler& events_;
  RecordObserver* observer_;
  OpenJ9Reader reader_;
  XmlStream stream_;
  Refusal refusal_;
};

}  // namespace gcsmith
