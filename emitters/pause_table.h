#pragma once

#include <fmt/format.h>

#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

// CSV with one row for each pause. A value that the log does not show is empty. No cell holds text from the
// log.
class PauseTable final : public EventSink {
 public:
  explicit PauseTable(ByteSink& sink);

  void on(const Stop& stop) override;
  void on(const LogBreak& log_break) override { run_ = *log_break.jvm; }
  void flush();

 private:
  void add_row(const Collection& pause, bool is_full);

  ByteSink& sink_;
  fmt::memory_buffer rows_;
  std::int64_t run_ = 1;
};

}  // namespace gcsmith
