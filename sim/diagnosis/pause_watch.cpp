#include "sim/diagnosis/pause_watch.h"

#include <algorithm>

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

constexpr Duration long_pause = 1s;
constexpr Duration slow_safepoint = 100ms;

Time reference_time(const Collection& collection) {
  const auto phase = std::ranges::find(collection.phases, PhaseKind::weak_references, &Phase::kind);
  return phase == collection.phases.end() ? collection.reference_time : phase->duration;
}

}  // namespace

void PauseWatch::watch_time(const Pause& pause) {
  const bool is_forced = is_forced_full(pause);
  forced_fulls_ += is_forced ? 1 : 0;
  if (!pause.from.moment) {
    is_forced ? fulls_among_pauses_.add(Stretch::of(pause.from, pause.until, 1, 1))
              : fulls_among_pauses_.pass(1);
    return;
  }
  const double running = all_ ? seconds(std::max(pause.from.at - all_.until.at, Duration{})) : 0;
  paused_.pass(running);
  paused_.add(pause.stretch());
  in_fulls_.pass(running);
  is_forced ? in_fulls_.add(pause.stretch()) : in_fulls_.pass(seconds(pause.duration()));
}

// Ticks of CPU time even out over many short pauses.
void PauseWatch::watch_cpu(const Pause& pause) {
  const double real = seconds(*accounted_time(pause));
  const double idle = std::max(real - seconds(cpu_time(pause)), -std::max(real, 0.01));
  if (accounted_time(pause)) idle_.add(Stretch::of(pause.from, pause.until, idle, real));
  if (was_starved(pause)) {
    starved_.add(pause.stretch());
  } else if (was_mostly_in_the_kernel(pause)) {
    in_kernel_.add(pause.stretch());
  }
}

void PauseWatch::on(const Pause& pause) {
  watch_time(pause);
  watch_cpu(pause);
  all_.extend(pause.stretch());
  if (pause.duration() >= long_pause)
    (is_of_a_tool(pause.first.cause) ? long_for_tools_ : long_pauses_).add(pause.stretch());
  const Time references = std::ranges::max({reference_time(pause.first), reference_time(pause.last)}, {},
                                           [](Time time) { return *time; });
  if (*references > 0s)
    in_references_.add(Stretch::of(pause.from, pause.until, seconds(std::min(*references, pause.duration())),
                                   seconds(pause.duration())));
}

void PauseWatch::on(const Stop& stop, const Mark& end) {
  const Mark start = end.moment ? end.moved_by(-std::max(*stop.total, *stop.reaching)) : end;
  if (*stop.reaching >= slow_safepoint)
    slow_safepoints_.add(Stretch::of(start, end, seconds(*stop.reaching)));
  Duration rest = *stop.total - *stop.reaching;
  for (const Collection& pause : stop.collections) rest -= pause.nested ? 0s : *pause.duration;
  if (rest >= long_pause) long_stops_.add(Stretch::of(start, end, seconds(rest)));
}

void PauseWatch::conclude_on_time(Points& points, const Stretch& run) const {
  const Stretch& storm = in_fulls_.worst();
  // A small heap that grows at start-up has a few in quick succession.
  const bool is_an_excerpt = all_.count < 10 && 2 * forced_fulls_ > all_.count;
  if ((storm.count >= 5 && storm.length() >= 500ms) || is_an_excerpt)
    add_timed_point(points, Problem::full_gc_storm, "", storm, false, {Share{storm.share()}});
  if (const Stretch& untimed = fulls_among_pauses_.worst(); untimed && !storm)
    points.push_back({Problem::full_gc_storm, "untimed", untimed, Quantities{untimed.count}});

  // A busy start-up is over before anyone could act on it.
  const Stretch& busy = paused_.worst();
  if (busy.length() >= std::clamp<Duration>(run.length() / 3, 1s, 1min))
    add_timed_point(points, Problem::high_overhead, "", busy, false, {Share{busy.share()}, busy.length()});

  const auto [variant, longest] = std::ranges::max({std::pair("", long_pauses_.worst(run.length())),
                                                    std::pair("tool", long_for_tools_.worst(run.length())),
                                                    std::pair("stop", long_stops_.worst(run.length()))},
                                                   {}, [](const auto& each) { return each.second.largest; });
  add_timed_point(points, Problem::long_pause, variant, longest);

  const Stretch& references = in_references_.worst();
  const bool adds_up = references.part >= 0.2 && references.part >= all_.part / 20;
  const bool makes_the_longest =
      references.largest >= std::max(all_.largest / 2, 0.1) || references.count == all_.count;
  if (references.largest >= seconds(10ms) && (adds_up || makes_the_longest))
    add_timed_point(points, Problem::reference_processing, "", references, false,
                    {Share{references.share()}});
}

void PauseWatch::conclude_on_host(Points& points, const Stretch& run) const {
  // It has to matter: by itself, or beside the other pauses.
  const auto matters = [this](double lost) { return lost >= 1 || (lost >= 0.2 && lost >= all_.part / 10); };
  const Stretch& idle = idle_.worst();
  const Stretch kernel = in_kernel_.worst(run.length());
  if (matters(idle_.excess() * 1.5)) {
    points.push_back(
        {Problem::starved_host, "", idle,
         Quantities{idle.count, from_seconds(idle.whole), from_seconds(idle.whole - idle.part)}});
  } else {
    add_timed_point(points, Problem::starved_host, "rare", starved_.all(), true);
    const bool is_grave = kernel.part >= 1 && kernel.part >= all_.part / 4;
    add_timed_point(points, Problem::starved_host, "kernel", is_grave ? kernel : in_kernel_.all(), !is_grave);
  }
  const Stretch slow = slow_safepoints_.worst(run.length());
  add_timed_point(points, Problem::slow_safepoint, "", slow, slow.part < 0.3);
}

void PauseWatch::conclude(Points& points, const Stretch& run) const {
  conclude_on_time(points, run);
  conclude_on_host(points, run);
}

}  // namespace gcsmith
