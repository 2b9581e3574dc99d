#pragma once

// Reads the decorators before a message. Which ones a log has is told from their shapes and their order.

#include <vector>

#include "emitters/unified/decorators.h"
#include "sim/events.h"

namespace gcsmith {

class ColumnReader {
 public:
  // Unless it `reads_labels`, the level and tags are only stepped over.
  explicit ColumnReader(bool reads_labels) : reads_labels_(reads_labels) {}

  // Both give the start of the message, or null. The first expects the columns of the line before.
  const char* read_as_before(const char* text);
  const char* read_anew(const char* text);
  // Goes back to the columns from before read_anew, for a line that was not a message after all.
  void forget();

  [[nodiscard]] const Moment& moment() const { return moment_; }
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  // Empty if the log has no such column.
  [[nodiscard]] std::string_view text_of(Decorator decorator) const;

 private:
  const char* read_clocks(const char* text);
  void note_time(const Column& column);
  void count_clocks();

  bool reads_labels_;
  std::vector<Column> columns_, previous_;
  std::size_t clock_count_ = 0;
  std::array<char, 256> clock_text_{};
  std::size_t clock_length_ = 0;
  Moment moment_;
};

}  // namespace gcsmith
