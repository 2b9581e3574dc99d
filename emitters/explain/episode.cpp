#include "emitters/explain/episode.h"

#include "sim/recorded_reasons.h"

namespace gcsmith {

Size Episode::heap_after() const {
  const Size of_inner = inner == nullptr ? Size{} : inner->pools[Pool::heap].after.used;
  return of_inner ? of_inner : main.pools[Pool::heap].after.used;
}

EpisodeFinder::EpisodeFinder(Use use, LogWriter* log) : use_(std::move(use)) {
  if (log != nullptr) placer_.emplace(*log);
}

void EpisodeFinder::on(const JvmStart& start) {
  place(start);
  region_ = start.region_size;
}

void EpisodeFinder::on(const Note& note) {
  place(note);
  add_reasons(reasons, note);
  if (const auto* survey = std::get_if<note::Liveness>(&note.content);
      survey != nullptr && survey->survey == note::Survey::around_pause)
    surveys_.push_back(*survey);
}

void EpisodeFinder::tell_pause(const Stop& stop, std::size_t index, const Shown& shown) {
  const Collection& pause = stop.collections[index];
  Episode episode{Episode::Kind::pause, pause, nested_in(stop, index), clock_(pause), region_, pause.line};
  if (!placer_) {
    use_(episode);
    return;
  }
  const auto place =
      std::ranges::find(shown.collections, Count{static_cast<std::int64_t>(index)}, &ShownCollection::index);
  episode.line = place == shown.collections.end() ? 0 : *place->line;
  episode.last_line = *shown.last_line;
  episode.before = &stop.internals[index].before;
  episode.after = &stop.internals[index].after;
  // What the model decided after a young collection is the reason for a full one that follows.
  const bool has_next = index + 1 < stop.collections.size() && episode.inner == nullptr;
  const auto later = std::stable_partition(reasons.begin(), reasons.end(), [&](const Reason& each) {
    return !has_next || each.rule != Rule::promotion_feared;
  });
  Reasons own(reasons.begin(), later);
  reasons.erase(reasons.begin(), later);
  add_reasons(own, pause, stop.internals[index]);
  episode.reasons = own;
  const std::size_t surveyed = is_marking(pause.kind) || surveys_.size() < 2 ? 0 : 2;
  episode.surveys = std::span(surveys_).first(surveyed);
  use_(episode);
  surveys_.erase(surveys_.begin(), surveys_.begin() + static_cast<std::ptrdiff_t>(surveyed));
}

void EpisodeFinder::on(const Stop& stop) {
  const Shown& shown = place(stop);
  for (std::size_t index = 0; index < stop.collections.size(); ++index) {
    if (!stop.collections[index].nested && stop.collections[index].duration) tell_pause(stop, index, shown);
  }
  surveys_.clear();
}

void EpisodeFinder::on(const ConcurrentWork& work) {
  const Shown& shown = place(work);
  const bool is_cycle = work.kind == PhaseKind::cycle;
  if (!work.ends || (!is_cycle && work.kind != PhaseKind::free_regions)) return;
  if (!work.pools[Pool::heap].after.used && !work.pools[Pool::old].after.used) return;
  const Collection figures{
      .id = work.cycle, .cause = work.cause, .tag = work.tag, .duration = work.duration, .pools = work.pools};
  use_({.kind = is_cycle ? Episode::Kind::cycle : Episode::Kind::freed,
        .main = figures,
        .at = clock_(work.at),
        .line = placer_ ? *shown.first_line : work.line,
        .last_line = placer_ ? *shown.last_line : work.line,
        .after = work.map});
}

void EpisodeFinder::on(const Stall& stall) {
  const std::int64_t line = placer_ ? *place(stall).first_line : stall.line;
  const Collection figures{.duration = stall.duration};
  use_({.kind = Episode::Kind::stall,
        .main = figures,
        .at = clock_(stall.at),
        .line = line,
        .last_line = line});
}

}  // namespace gcsmith
