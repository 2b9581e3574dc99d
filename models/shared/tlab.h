#pragma once

// The application's thread-local allocation buffer. Eden is handed out a buffer at a time, so its reported
// use runs ahead of what was allocated. Source: threadLocalAllocBuffer.cpp, memAllocator.cpp.

#include <algorithm>

#include "sim/heap/space.h"

namespace gcsmith {

class Tlab {
 public:
  explicit Tlab(bool enabled) : enabled_(enabled) {}

  [[nodiscard]] Bytes free() const { return free_; }
  [[nodiscard]] Bytes size(const Space& eden) const {
    constexpr std::int64_t refills = 50;
    return enabled_ ? std::max(align_down(eden.capacity / refills, heap_word), kibibytes(2)) : heap_word;
  }
  // With more than this left, a buffer is kept and an object that does not fit goes outside it.
  [[nodiscard]] Bytes waste_limit(const Space& eden) const { return size(eden) / 64; }

  // Small objects, no more than free() plus eden's free bytes.
  void fill(Bytes bytes, Space& eden) {
    const Bytes lacking = bytes - free_;
    if (lacking <= Bytes{}) {
      free_ -= bytes;
      return;
    }
    const Bytes taken =
        lacking == eden.free() ? lacking : std::min(round_up(lacking, size(eden)), eden.free());
    eden.used += taken;
    free_ = taken - lacking;
  }

  // Whether one object goes into this buffer or the next.
  bool take(Bytes object, Space& eden) {
    if (object > free_) {
      if (!enabled_ || free_ > waste_limit(eden) || object > eden.free()) return false;
      free_ = std::min(object + size(eden), eden.free());
      eden.used += free_;
    }
    free_ -= object;
    return true;
  }

  void retire() { free_ = {}; }

 private:
  bool enabled_;
  Bytes free_;
};

}  // namespace gcsmith
