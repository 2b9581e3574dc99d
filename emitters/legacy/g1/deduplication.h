#pragma once

#include "emitters/legacy/stamped_text.h"

namespace gcsmith {

// Prints each pass of string deduplication, with the totals so far.
class DeduplicationLog {
 public:
  void print(StampedText& log, const Moment& moment, const note::Deduplication& pass, bool with_statistics);

 private:
  void print_table(TextBuffer& out) const;

  note::Deduplication all_;
  std::int64_t passes_ = 0;
  Duration idle_{}, last_end_{};
};

}  // namespace gcsmith
