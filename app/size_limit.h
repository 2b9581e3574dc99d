#pragma once

#include "app/simulation.h"

namespace gcsmith {

// Asks the run to end once the log has reached a size. Each event must have gone to the log first.
class SizeLimit final : public EventHandler<SizeLimit> {
 public:
  SizeLimit(const TextBuffer& log, Bytes limit) : log_(log), limit_(limit) {}

  template <class Event>
  void handle(const Event& /*event*/) {
    is_reached_ = log_.size() >= limit_;
  }
  [[nodiscard]] const bool& is_reached() const { return is_reached_; }

 private:
  const TextBuffer& log_;
  Bytes limit_;
  bool is_reached_ = false;
};

// Sets the scenario's duration to what a log of that size takes, going by a trial run, so that its story
// fits.
void stretch_to_size(Scenario& scenario, const RunSettings& settings, Bytes size);

}  // namespace gcsmith
