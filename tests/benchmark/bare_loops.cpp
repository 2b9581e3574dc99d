#include "tests/benchmark/bare_loops.h"

#include <algorithm>
#include <charconv>

namespace gcsmith {
namespace {

volatile std::uint64_t result;

bool is_a_digit(char each) { return each >= '0' && each <= '9'; }

}  // namespace

BareLoops::BareLoops(std::string_view text) : text_(text) {
  const std::string_view start = text.substr(0, std::size_t{64} << 10U);
  for (const char* at = start.begin(); at != start.end();) {
    const char* const digits = std::find_if(at, start.end(), is_a_digit);
    Piece piece{{at, digits}, 0};
    at = std::from_chars(digits, start.end(), piece.number).ptr;
    pieces_.push_back(piece);
  }
}

void BareLoops::format() const {
  std::vector<char> block(std::size_t{128} << 10U);
  for (std::size_t written = 0; written < text_.size();) {
    char* out = block.data();
    for (const Piece& piece : pieces_) {
      out = std::ranges::copy(piece.words, out).out;
      out = std::to_chars(out, out + 20, piece.number).ptr;
    }
    written += static_cast<std::size_t>(out - block.data());
    result = static_cast<unsigned char>(out[-1]);
  }
}

void BareLoops::scan() const {
  std::uint64_t sum = 0;
  for (const char* at = text_.begin(); at != text_.end();) {
    std::uint64_t number = 0;
    at = std::from_chars(std::find_if(at, text_.end(), is_a_digit), text_.end(), number).ptr;
    sum += number;
  }
  result = sum;
}

}  // namespace gcsmith
