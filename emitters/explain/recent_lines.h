#pragma once

#include <deque>
#include <string>

#include "emitters/records/text_buffer.h"

namespace gcsmith {

// The last few megabytes of a log, by line number.
class RecentLines final : public ByteSink {
 public:
  void write(std::string_view bytes) override;

  // Without its line feed. Empty if it is gone or has not come. It holds until the next write.
  std::string_view line(std::int64_t number);
  [[nodiscard]] std::int64_t count() const { return count_; }

 private:
  struct Block {
    std::int64_t first_line;
    std::string text;
  };

  std::deque<Block> blocks_;
  std::string open_line_;
  std::size_t size_ = 0;
  std::int64_t count_ = 0;
  // Where the last line that was asked for lies.
  std::int64_t cursor_line_ = 0;
  std::size_t cursor_ = 0;
};

}  // namespace gcsmith
