#pragma once

#include <array>
#include <queue>
#include <string>
#include <vector>

#include "sim/workload/scenario.h"

namespace gcsmith {

// The scenario's cues in order of time. Some follow the application's clock and some the JVM's uptime,
// which runs ahead of it by the `lead` that start-up and pauses have built up.
class Agenda {
 public:
  enum class Kind : std::uint8_t { step, start_stream, end_stream, start_slowdown, end_slowdown };
  struct Cue {
    Duration time{};
    Kind kind = Kind::step;
    std::size_t index = 0;

    friend auto operator<=>(const Cue&, const Cue&) = default;
  };

  // Throws InputError if steps repeat too often to simulate.
  Agenda(const Scenario& scenario, const ZonedDate& start);

  // In application time.
  [[nodiscard]] Duration next_due(Duration lead) const { return std::min(due_[0], due_[1] - lead); }
  Cue take_next(Duration application_time, Duration lead);
  // When a stream will end, in application time, if no further pause comes.
  [[nodiscard]] Duration end_of(const Stream& stream, Duration lead) const;

  // A message for each step, stream or slowdown whose time does not come.
  [[nodiscard]] const std::vector<std::string>& unreached() const { return unreached_; }

 private:
  struct Point {
    bool is_uptime = false;
    Duration time{};
  };

  [[nodiscard]] Point resolved(const When& when) const;
  [[nodiscard]] Point resolved_end(const When& from, const When& until) const;
  [[nodiscard]] Duration last_firing(const Step& step) const;
  template <class Episode>
  void add_episodes(const std::vector<Episode>& episodes, Kind start, Kind end);
  void add_steps();
  void add(Point point, Kind kind, std::size_t index);
  void check_reached(Point point, const std::string& origin, Duration last);

  const Scenario& scenario_;
  ZonedDate start_;
  std::array<std::priority_queue<Cue, std::vector<Cue>, std::greater<>>, 2> queues_;  // by is_uptime
  std::array<Duration, 2> due_{never, never};
  std::vector<std::string> unreached_;
};

Duration time_of_day(const ZonedDate& start, Duration uptime);

}  // namespace gcsmith
