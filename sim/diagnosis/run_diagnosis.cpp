#include "sim/diagnosis/run_diagnosis.h"

#include <algorithm>

#include "sim/diagnosis/consequences.h"
#include "sim/diagnosis/jvm_clues.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

// Zero if the note does not tell.
Bytes metaspace_after_cycle(const Note& note) {
  if (const auto* report = std::get_if<const zgc::Report*>(std::get_if<zgc::Note>(&note.content)))
    return (*report)->metaspace.used;
  const auto* const end = std::get_if<shenandoah::CycleEnd>(std::get_if<shenandoah::Note>(&note.content));
  return end != nullptr && end->metaspace_after != nullptr ? end->metaspace_after->all.used : Bytes{};
}

}  // namespace

Mark RunDiagnosis::mark(const Moment& moment, std::int64_t line) {
  const Time time = clock_(moment);
  // An event without a stamp is where the last one was.
  Mark place = time ? Mark{*time, moment} : run_.until;
  place.line = line;
  if (time && !run_.until.moment) run_ = {};
  if (time || !run_.until.moment) run_.extend(Stretch::of(place, place, 0));
  return place;
}

void RunDiagnosis::on(const JvmStart& start) {
  learn(jvm_, start);
  if (start.at) mark(start.at, start.line);
}

void RunDiagnosis::examine(const Collection& first, const Collection& last) {
  const Duration duration = *first.duration;
  Mark from = mark(first.start ? first.start : first.end, first.line);
  if (!first.start && first.end) from = from.moved_by(-duration);
  const Pause pause{first, last, from, from.moved_by(from.moment ? duration : 1s)};
  run_.extend(Stretch::of(pause.from, pause.until, 0));
  last_pause_at_ = *from.moment.uptime;
  learn(jvm_, first);
  learn(jvm_, last);
  if (pause.heap_after().used && !is_marking(first.kind)) ++collections_;
  heap_.on(pause);
  failures_.on(pause);
  causes_.on(pause);
  pauses_.on(pause);
}

void RunDiagnosis::on(const Stop& stop) {
  const std::vector<Collection>& all = stop.collections;
  for (auto first = all.begin(); first != all.end();) {
    const auto next = std::find_if(first + 1, all.end(), [](const Collection& each) { return !each.nested; });
    if (first->duration) examine(*first, next[-1]);
    first = next;
  }
  if (*stop.total > 0s || *stop.reaching > 0s) pauses_.on(stop, mark(stop.end, stop.line));
}

void RunDiagnosis::on(const ConcurrentWork& work) {
  learn(jvm_, work);
  const bool is_cycle = work.kind == PhaseKind::cycle;
  if (!work.ends || (!is_cycle && !work.pools[Pool::heap].after.used && work.kind != PhaseKind::sweep))
    return;
  Mark end = mark(work.at, work.line);
  if (!end.moment) run_.until = end = end.moved_by(1s);
  if (work.pools[Pool::heap].after.used && (is_cycle || work.kind == PhaseKind::free_regions)) ++collections_;
  if (is_cycle && jvm_.collector == CollectorKind::zgc) causes_.on_concurrent_cycle(work.cause, end);
  heap_.on(work, end);
}

void RunDiagnosis::on(const Stall& stall) {
  jvm_.collector = CollectorKind::zgc;
  jvm_.has_stalled = true;
  const Mark end = mark(stall.at, stall.line);
  const Duration added = end.moment ? stalled_.add(end.at, *stall.duration) : *stall.duration;
  Stretch waiting =
      Stretch::of(end.moment ? end.moved_by(-*stall.duration) : end, end, seconds(*stall.duration));
  waiting.part = seconds(added);
  failures_.on_stall(waiting);
}

void RunDiagnosis::on(const Note& note) {
  const auto here = [&] { return mark(note.at, note.line); };
  if (const Duration delay = pacing_delay(note); delay > 0s) {
    const Mark end = here();
    failures_.on_pacing(Stretch::of(end.moment ? end.moved_by(-delay) : end, end, seconds(delay)));
  }
  if (const Bytes metaspace = metaspace_after_cycle(note)) {
    jvm_.largest_metaspace = std::max(jvm_.largest_metaspace, metaspace);
    causes_.on_metaspace(metaspace, here());
  }
  // Shenandoah gives a cycle's cause in a line of its own.
  if (const auto* trigger = std::get_if<shenandoah::Trigger>(std::get_if<shenandoah::Note>(&note.content))) {
    const bool is_for_classes = trigger->reason == shenandoah::Reason::metadata;
    causes_.on_concurrent_cycle(is_for_classes ? Cause::metadata_threshold : trigger->cause, here());
  }
  if (std::get_if<zgc::OutOfMemory>(std::get_if<zgc::Note>(&note.content)) != nullptr)
    note_death(here(), Ending::heap_space);
  if (std::holds_alternative<note::LockerRetriesExhausted>(note.content)) causes_.on_locker_warning(here());
  if (const auto* above = std::get_if<note::OccupancyAboveThreshold>(&note.content);
      above != nullptr && above->occasion == note::Occasion::humongous_allocation)
    jvm_.largest_humongous = std::max(jvm_.largest_humongous, above->request);
}

void RunDiagnosis::on(const HeapSample& sample) { heap_.on(sample, mark(sample.at, sample.line)); }

void RunDiagnosis::note_death(const Mark& mark, Ending ending) {
  if (!death_) death_ = {Problem::out_of_memory, name_of(ending), Stretch::of(mark, mark, 0)};
}

void RunDiagnosis::on(const JvmExit& exit) {
  const Mark end = mark(exit.at, exit.line);
  if (exit.ending != Ending::normal && exit.ending != Ending::unknown) note_death(end, exit.ending);
}

bool RunDiagnosis::is_later_than(const Stop& stop) const {
  if (stop.collections.empty()) return false;
  const Collection& pause = stop.collections.front();
  const Time uptime = (pause.start ? pause.start : pause.end).uptime;
  return uptime && *uptime + 1min < last_pause_at_;
}

Points RunDiagnosis::points() const {
  Points points;
  if (death_) points.push_back(*death_);
  const Stretch filling = heap_.conclude(points, run_);
  failures_.conclude(points, run_, filling);
  causes_.conclude(points, run_, filling);
  pauses_.conclude(points, run_);
  trace_consequences(points, run_.length());
  for (Point& point : points) point.jvm = jvm_;
  return points;
}

}  // namespace gcsmith
