#pragma once

// What falls inside a stop is reported before the stop is, and is held until its place in the stop's lines.

#include <variant>
#include <vector>

#include "sim/events.h"

namespace gcsmith {

class HeldEvents {
 public:
  template <class Event>
  void hold(const Event& event) {
    events_.emplace_back(event);
  }
  [[nodiscard]] bool empty() const { return events_.empty(); }

  // Passes each on in turn, up to the first that `is_due` declines.
  template <class IsDue, class Print>
  void release_while(IsDue is_due, Print print) {
    while (next_ < events_.size() && std::visit(is_due, events_[next_])) std::visit(print, events_[next_++]);
    if (next_ < events_.size()) return;
    events_.clear();
    next_ = 0;
  }
  template <class Print>
  void release_until(Duration uptime, Print print) {
    release_while([uptime](const auto& event) { return *event.at.uptime <= uptime; }, print);
  }

 private:
  std::vector<std::variant<ConcurrentWork, Note>> events_;
  std::size_t next_ = 0;
};

}  // namespace gcsmith
