#include "sim/heap/flow.h"

#include <algorithm>
#include <utility>

namespace gcsmith {

inline void Flow::settle(Tap& tap, Duration now) {
  if (now == tap.since) return;
  const double due = tap.bytes_per_second * seconds(now - tap.changed) + tap.owed;
  const Bytes words = align_down(whole_bytes(due), heap_word);
  tap.owed = due - as_double(words);
  if (const Bytes bytes = std::min(words, unassigned_)) {
    unassigned_ -= bytes;
    target_->enrol(population_.cohort(tap.source, seconds(tap.since), seconds(now), bytes));
  }
  tap.since = tap.changed = now;
}

void Flow::settle(Duration now) {
  for (Tap& tap : taps_) settle(tap, now);
  unassigned_ = {};
}

void Flow::set_rate(std::uint32_t source, double bytes_per_second, Duration now) {
  if (source >= tap_of_source_.size()) tap_of_source_.resize(source + 1, closed);
  std::size_t& position = tap_of_source_[source];
  if (position == closed) {
    position = taps_.size();
    constexpr double early_deaths = 0.01;
    const Duration blur = from_seconds(population_.source(source).objects.lifetime.quantile(early_deaths));
    taps_.push_back({.source = source, .since = now, .changed = now, .blur = blur});
  }
  Tap& tap = taps_[position];
  if (bytes_per_second > 0 && now - tap.since < tap.blur &&
      population_.source(source).objects.lifetime.is_gradual()) {
    tap.owed += tap.bytes_per_second * seconds(now - std::exchange(tap.changed, now));
  } else {
    settle(tap, now);
  }
  const double change = bytes_per_second - tap.bytes_per_second;
  tap.bytes_per_second = bytes_per_second;
  bytes_per_second_ = std::max(0.0, bytes_per_second_ + change);
  objects_per_second_ += change * population_.source(source).objects_per_byte;

  if (bytes_per_second == 0) {
    tap = taps_.back();
    tap_of_source_[tap.source] = position;
    taps_.pop_back();
    position = closed;
  }
  if (taps_.empty()) {
    bytes_per_second_ = 0;
    objects_per_second_ = 0;
  }
  seconds_per_byte_ = bytes_per_second_ > 0 ? 1 / bytes_per_second_ : 0;
  const double mean_size = objects_per_second_ > 0 ? bytes_per_second_ / objects_per_second_ : 0;
  request_ = std::clamp(align_up(whole_bytes(mean_size), heap_word), heap_word * 2, kibibytes(4));
}

}  // namespace gcsmith
