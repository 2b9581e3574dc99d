#pragma once

// The least that writing and reading a text can cost: copying its words and converting its numbers.

#include <cstdint>
#include <string_view>
#include <vector>

namespace gcsmith {

class BareLoops {
 public:
  explicit BareLoops(std::string_view text);

  void format() const;
  void scan() const;

 private:
  struct Piece {
    std::string_view words;
    std::uint64_t number;
  };

  std::string_view text_;
  std::vector<Piece> pieces_;  // of the text's start, so that they stay in the cache as patterns do
};

}  // namespace gcsmith
