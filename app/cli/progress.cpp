#include "app/cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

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

std::string in_words(Duration time) {
  const auto in_two_units = [&](Duration large, char large_unit, Duration small, char small_unit) {
    const std::int64_t rest = time % large / small;
    return fmt::format("{}{}", time / large, large_unit) +
           (rest > 0 ? fmt::format(" {}{}", rest, small_unit) : "");
  };
  if (time >= 48h) return in_two_units(24h, 'd', 1h, 'h');
  if (time >= 1h) return in_two_units(1h, 'h', 1min, 'm');
  if (time >= 2min) return in_two_units(1min, 'm', 1s, 's');
  return fmt::format("{:.4g}s", seconds(time));
}

std::string in_words(Bytes size) {
  double value = as_double(size);
  for (const std::string_view unit : {"B", "KB", "MB", "GB"}) {
    if (value < 1024) return fmt::format("{:.4g}{}", value, unit);
    value /= 1024;
  }
  return fmt::format("{:.4g}TB", value);
}

}  // namespace gcsmith::cli
