#include "sim/workload/agenda.h"

#include "sim/input_error.h"

namespace gcsmith {
namespace {

constexpr Duration day = std::chrono::hours{24};
constexpr std::int64_t most_firings = 10'000'000;

Duration within_day(Duration time) { return (time % day + day) % day; }

}  // namespace

Duration time_of_day(const ZonedDate& start, Duration uptime) {
  return within_day((start.instant.time_since_epoch() + start.offset) % std::chrono::hours{24} + uptime);
}

Agenda::Agenda(const Scenario& scenario, const ZonedDate& start) : scenario_(scenario), start_(start) {
  add_steps();
  add_episodes(scenario.streams, Kind::start_stream, Kind::end_stream);
  add_episodes(scenario.slowdowns, Kind::start_slowdown, Kind::end_slowdown);
}

void Agenda::add_steps() {
  std::int64_t firings = 0;
  for (std::size_t index = 0; index < scenario_.steps.size(); ++index) {
    const Step& step = scenario_.steps[index];
    const Point first = resolved(step.at);
    // A repeating step is not out of place in a run that is shorter than its period.
    if (!step.every) check_reached(first, step.origin, scenario_.duration);
    add(first, Kind::step, index);
    if (step.every) {
      firings +=
          std::max(Duration{}, std::min(last_firing(step), scenario_.duration) - first.time) / *step.every;
    }
    if (firings > most_firings) {
      throw InputError(
          "{}: steps would run more than {} times; use an [[allocation]] stream, or a longer `every`",
          step.origin, most_firings);
    }
  }
}

template <class Episode>
void Agenda::add_episodes(const std::vector<Episode>& episodes, Kind start, Kind end) {
  for (std::size_t index = 0; index < episodes.size(); ++index) {
    const Episode& episode = episodes[index];
    const Point from = resolved(episode.from);
    if (from.time != Duration{}) check_reached(from, episode.origin, scenario_.duration - Duration{1});
    if (episode.until) {
      const Point until = resolved_end(episode.from, *episode.until);
      if (until.time <= from.time && scenario_.duration > Duration{}) {
        unreached_.push_back(episode.origin + ": this never happens, because `until` is not after `from`");
        continue;
      }
      add(until, end, index);
    }
    add(from, start, index);
  }
}

void Agenda::check_reached(Point point, const std::string& origin, Duration last) {
  if (point.time > last) {
    unreached_.push_back(fmt::format("{}: this lies at {:g}s, past the end of the run at {:g}s", origin,
                                     seconds(point.time), seconds(scenario_.duration)));
  } else if (point.time < Duration{}) {
    unreached_.push_back(origin + ": this date is before the JVM starts, so it happens at once");
  }
}

Agenda::Point Agenda::resolved(const When& when) const {
  switch (when.clock) {
    case When::Clock::application: break;
    case When::Clock::share_of_run: return {false, std::min(scaled(scenario_.duration, when.share), never)};
    case When::Clock::uptime: return {true, when.time};
    case When::Clock::time_of_day: return {true, within_day(when.time - time_of_day(start_, {}))};
    case When::Clock::date:
      return {true, std::clamp(when.time - start_.instant.time_since_epoch(), -never, never)};
  }
  return {false, when.time};
}

// A time of day as an end means the first one after the start.
Agenda::Point Agenda::resolved_end(const When& from, const When& until) const {
  Point end = resolved(until);
  if (const Duration start = resolved(from).time;
      until.clock == When::Clock::time_of_day && end.time <= start) {
    end.time += day * ((start - end.time) / day + 1);
  }
  return end;
}

Duration Agenda::last_firing(const Step& step) const {
  return step.until ? resolved_end(step.at, *step.until).time : never;
}

Duration Agenda::end_of(const Stream& stream, Duration lead) const {
  if (!stream.until) return scenario_.duration;
  const Point end = resolved_end(stream.from, *stream.until);
  return end.is_uptime ? end.time - lead : end.time;
}

void Agenda::add(Point point, Kind kind, std::size_t index) {
  const std::size_t clock = point.is_uptime ? 1 : 0;
  queues_[clock].push({point.time, kind, index});
  due_[clock] = queues_[clock].top().time;
}

Agenda::Cue Agenda::take_next(Duration application_time, Duration lead) {
  const bool is_uptime = due_[1] - lead < due_[0];
  auto& queue = queues_[is_uptime ? 1 : 0];
  const Cue cue = queue.top();
  queue.pop();
  due_[is_uptime ? 1 : 0] = queue.empty() ? never : queue.top().time;
  if (cue.kind == Kind::step) {
    const Step& step = scenario_.steps[cue.index];
    // Firings that a long pause has swallowed are not made up for.
    const Duration now = is_uptime ? application_time + lead : application_time;
    const Duration next = step.every ? cue.time + *step.every * ((now - cue.time) / *step.every + 1) : never;
    if (next < never && next <= last_firing(step)) add({is_uptime, next}, Kind::step, cue.index);
  }
  return cue;
}

}  // namespace gcsmith
