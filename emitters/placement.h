#pragma once

// Where in a log each event of a simulation stands, and what a correct parser makes of that log.

#include <variant>

#include "emitters/log_writer.h"
#include "sim/summary.h"

namespace gcsmith {

struct PlacedEvent {
  std::variant<JvmStart, Stop, ConcurrentWork, Stall, HeapSample, GcRequest, ScenarioCue, JvmExit, LogBreak>
      event;
  Shown shown;
};

// Each event must have gone to the log first.
class Placer {
 public:
  explicit Placer(LogWriter& log) : log_(log) {}

  template <class Event>
  const Shown& place(const Event& event) {
    if constexpr (std::is_same_v<Event, Stop>) {
      shown_ = log_.shown();
    } else {
      shown_ = {};
    }
    if constexpr (std::is_same_v<Event, ConcurrentWork>) shown_.printed = log_.prints(event);
    if (const std::int64_t before = std::exchange(lines_, log_.text().lines()); lines_ > before) {
      shown_.first_line = before + 1;
      shown_.last_line = lines_;
    }
    return shown_;
  }

 private:
  LogWriter& log_;
  Shown shown_;
  std::int64_t lines_ = 0;
};

// Calls `use` with each collection as the log shows it, and whether it is timed.
template <class Use>
void for_each_shown(const Stop& stop, const Shown& shown, Use use) {
  const Stop split = shown.regrouping == Regrouping::split ? regrouped(stop, shown.regrouping) : Stop{};
  const Stop& view = shown.regrouping == Regrouping::split ? split : stop;
  for (const ShownCollection& each : shown.collections)
    use(view.collections[static_cast<std::size_t>(*each.index)], each.timed);
}

struct Expectation {
  template <class Event>
  void add(const Event& event, const Shown& shown) {
    Summary& summary = shown.damaged_by.empty() ? certain : doubtful;
    if constexpr (std::is_same_v<Event, Stop>) {
      for_each_shown(event, shown, [&](const Collection& each, bool timed) { summary.add(each, timed); });
    } else if constexpr (std::is_same_v<Event, Stall> || std::is_same_v<Event, ConcurrentWork>) {
      if (std::is_same_v<Event, Stall> ? static_cast<bool>(shown.first_line) : shown.printed)
        summary.on(event);
    }
  }
  void add(const PlacedEvent& placed) {
    std::visit([&](const auto& event) { this->add(event, placed.shown); }, placed.event);
  }

  Summary certain;
  Summary doubtful;  // of events that a hazard left in part, which a parser may count or not
};

}  // namespace gcsmith
