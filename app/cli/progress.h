#pragma once

#include <chrono>
#include <mutex>

#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith::cli {

// A line on standard error that says how far a long run has come. It is wiped at the end.
class Progress final : public EventSink {
 public:
  Progress(const TextBuffer& log, Duration duration, std::optional<Bytes> size);
  ~Progress() override;

  // On a terminal that the log itself is not going to.
  static bool is_wanted(bool log_goes_to_standard_output);

  void on(const Stop& stop) override;

 private:
  const TextBuffer& log_;
  Duration duration_, application_time_{};
  std::optional<Bytes> size_;
  std::int64_t collections_ = 0;
  std::chrono::steady_clock::time_point next_;
  bool is_shown_ = false;
};

// The same for work in like pieces. It may be called from several threads.
class ProgressBar {
 public:
  // A total of 0 is one that is not known.
  ProgressBar(std::string_view unit, std::size_t total) : unit_(unit), total_(total) {}
  ~ProgressBar();

  void advance();

 private:
  std::string_view unit_;
  std::size_t total_, done_ = 0;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_;
  bool is_wanted_ = Progress::is_wanted(false);
};

}  // namespace gcsmith::cli
