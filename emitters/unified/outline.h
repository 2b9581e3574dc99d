#pragma once

// Prints the indented rows in which a pause accounts for its time.

#include "emitters/unified/decorated_text.h"
#include "emitters/worker_spread.h"

namespace gcsmith {

class Outline {
 public:
  Outline(DecoratedText& log, int jdk, const Collection& pause);

  // Times are in milliseconds.
  void time(std::size_t indent, std::string_view label, double time, Channel channel = Channel::phases_debug);
  void workers(std::size_t indent, std::string_view label, double mean, std::int64_t workers,
               Channel channel = Channel::phases_debug);
  void count(std::size_t indent, std::string_view label, std::int64_t sum, std::int64_t workers);
  void skipped(std::size_t indent, std::string_view label, Channel channel = Channel::phases_debug);

  void skipped_reference_phases(const ReferenceWork& work);
  // With no workers, as a collector that has none prints it.
  void references(std::size_t indent, const ReferenceWork& work, double time, std::int64_t workers);
  void weak_roots(std::size_t indent, double time);

 private:
  std::string_view padded(std::size_t indent, std::string_view label, std::size_t width);
  void reference_list(std::size_t indent, std::string_view kind, bool is_met, double time,
                      std::int64_t workers);

  DecoratedText& log_;
  int jdk_;
  unsigned decimals_;
  std::size_t width_;
  WorkerSpread spread_;
  std::array<char, 96> label_{};
};

// Of the times in a young pause of G1.
unsigned phase_decimals(int jdk);

}  // namespace gcsmith
