#include "app/cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "sim/quantity.h"

namespace gcsmith::cli {

using namespace std::chrono_literals;

namespace {

constexpr const char* wipe_line = "\r\033[K";

}  // namespace

Progress::Progress(const TextBuffer& log, Duration duration, std::optional<Bytes> size)
    : log_(log), duration_(duration), size_(size), next_(std::chrono::steady_clock::now() + 500ms) {}

Progress::~Progress() {
  if (is_shown_) std::fputs(wipe_line, stderr);
}

bool Progress::is_wanted(bool log_goes_to_standard_output) {
  return ::isatty(STDERR_FILENO) != 0 && !(log_goes_to_standard_output && ::isatty(STDOUT_FILENO) != 0);
}

void Progress::on(const Stop& stop) {
  application_time_ += *stop.running;
  collections_ += static_cast<std::int64_t>(stop.collections.size());
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + 200ms;
  is_shown_ = true;
  const double done = size_ ? ratio(log_.size(), *size_) : seconds(application_time_) / seconds(duration_);
  std::fputs(fmt::format("{}{:3.0f}%  {} simulated, {} collections, {}", wipe_line, std::min(done, 1.0) * 100,
                         in_words(application_time_), collections_, in_words(log_.size()))
                 .c_str(),
             stderr);
}

ProgressBar::~ProgressBar() {
  if (is_wanted_) std::fputs(wipe_line, stderr);
}

void ProgressBar::advance() {
  constexpr std::size_t width = 30;
  const std::scoped_lock lock(mutex_);
  ++done_;
  const auto now = std::chrono::steady_clock::now();
  if (!is_wanted_ || now < next_) return;
  next_ = now + 100ms;
  const std::string count_so_far =
      total_ == 0
          ? std::to_string(done_)
          : fmt::format("[{:<{}}] {} of {}", std::string(done_ * width / total_, '#'), width, done_, total_);
  std::fputs(fmt::format("{}{} {}", wipe_line, count_so_far, unit_).c_str(), stderr);
}

}  // namespace gcsmith::cli
