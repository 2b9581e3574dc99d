#pragma once

// Where the lines of several pods or containers share a file, those of the first JVM are read as they come.
// The others wait here, so that each JVM's output is read in one piece.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "validators/read/unwrapper.h"

namespace gcsmith {

class OtherPods {
 public:
  struct Line {
    std::int64_t number = 0;
    std::string text, stream;
  };
  struct Pod {
    std::vector<Line> lines;
    bool has_record = false;  // an application's words may only look like GC output
  };
  enum class Turn : std::uint8_t { now, later, none };

  static constexpr std::size_t most_bytes = std::size_t{1} << 30U;

  // It keeps a line whose turn is later. A pod with no JVM has none.
  Turn sort(const Unwrapper::Line& line, std::int64_t number);
  [[nodiscard]] bool is_full() const { return bytes_ > most_bytes; }
  // In the order in which they were met.
  [[nodiscard]] const std::vector<Pod>& waiting() const { return waiting_; }

 private:
  std::string first_;
  std::map<std::string, std::size_t, std::less<>> places_;
  std::vector<Pod> waiting_;
  std::size_t bytes_ = 0;
};

}  // namespace gcsmith
