#pragma once

// What a log file has beyond the log itself: its banner, and the notices of rotation.

#include "emitters/legacy/options.h"
#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

class FileLayout {
 public:
  FileLayout(TextBuffer& out, const LegacyOptions& options) : out_(out), options_(options) {}

  void begin(const JvmSetup& setup);
  // The JVM looks at the size as each safepoint begins.
  void rotate_if_full(const Moment& now) {
    if (rotates_ && out_.size() - file_began_ >= options_.file_size) rotate(now);
  }

 private:
  void print_banner();
  void rotate(const Moment& now);

  TextBuffer& out_;
  const LegacyOptions& options_;
  int jdk_ = 0;
  Bytes memory_, file_began_;
  bool rotates_ = false;
  std::int64_t file_number_ = 0;
};

}  // namespace gcsmith
