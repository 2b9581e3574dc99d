#pragma once

#include <algorithm>

#include "sim/events.h"

namespace gcsmith {

// Gives a moment's uptime or, in a log that has only dates, the time since the first.
class EventClock {
 public:
  Time operator()(const Moment& moment) {
    constexpr std::int64_t furthest_ms = Time::limit / 4'000'000;
    if (moment.uptime || !moment.epoch_ms) return moment.uptime;
    if (!first_ms_) first_ms_ = moment.epoch_ms;
    return Duration{
        std::chrono::milliseconds{std::clamp(*moment.epoch_ms - *first_ms_, -furthest_ms, furthest_ms)}};
  }
  // Of its start.
  Time operator()(const Collection& pause) {
    if (pause.start) return (*this)(pause.start);
    const Time end = (*this)(pause.end);
    return end ? Time{std::max(*end - *pause.duration, Duration{})} : end;
  }

 private:
  Count first_ms_;
};

}  // namespace gcsmith
