#pragma once

// Cuts bytes into blocks of whole lines of UTF-8, each ending in a line feed, with padding after the last.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/input_error.h"

namespace gcsmith {

// Fills the buffer as far as it can and gives the number of bytes, which is 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// A source throws this after its last byte, if it knows that there should have been more. A log keeps what
// came before.
struct CutShort : InputError {
  explicit CutShort(std::string_view name) : InputError("cannot read {}: it is cut short", name) {}
};

class LineSource {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20U;

  enum class End : std::uint8_t {
    line_feed,
    file,     // the last line had no line feed of its own
    nul_run,  // likewise, and the same line goes on after the run
    too_long  // there is no block
  };
  struct Block {
    std::string_view lines;
    End end = End::line_feed;
  };

  explicit LineSource(const ByteSource& source) : source_(source) {}

  // It holds until the next call.
  std::optional<Block> next();
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

 private:
  void begin();
  bool fill();
  void decode_from(std::size_t start);

  const ByteSource& source_;
  std::vector<char> buffer_;
  std::size_t start_ = 0, searched_ = 0, filled_ = 0;
  std::string undecoded_;
  bool has_begun_ = false, is_at_end_ = false, is_in_nul_run_ = false, was_cut_short_ = false;
  bool is_utf16_ = false, is_big_endian_ = false, ends_lines_in_cr_ = false;
};

}  // namespace gcsmith
