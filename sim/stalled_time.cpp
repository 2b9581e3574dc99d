#include "sim/stalled_time.h"

#include <algorithm>

namespace gcsmith {

Duration StalledTime::add(Duration end, Duration length) {
  constexpr std::ptrdiff_t most = 256;
  Interval merged{end - length, end};
  Duration covered{};
  for (; !recent_.empty() && recent_.back().until >= merged.from; recent_.pop_back()) {
    // Time has gone back, so this is a log that was spliced.
    if (recent_.back().from > end) continue;
    covered += recent_.back().until - recent_.back().from;
    merged = {std::min(merged.from, recent_.back().from), std::max(merged.until, recent_.back().until)};
  }
  if (std::ssize(recent_) == most) recent_.erase(recent_.begin(), recent_.begin() + most / 2);
  recent_.push_back(merged);
  return merged.until - merged.from - covered;
}

Duration pacing_delay(const Note& note) {
  const auto* const end = std::get_if<shenandoah::CycleEnd>(std::get_if<shenandoah::Note>(&note.content));
  return end == nullptr ? Duration{} : end->paced;
}

}  // namespace gcsmith
