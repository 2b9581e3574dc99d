#include "emitters/report/chronicle.h"

#include "sim/promotion.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

std::string grid_of(const note::Liveness& survey, Bytes region) {
  constexpr std::size_t most_cells = 512;
  constexpr std::string_view letters = "FESOHHO";
  const std::size_t step = (survey.regions.size() + most_cells - 1) / most_cells;
  std::string grid;
  for (std::size_t index = 0; index < survey.regions.size(); index += step) {
    const note::RegionLiveness& each = survey.regions[index];
    const Bytes filled = each.kind == RegionKind::old ? std::min(each.used, each.live) : each.used;
    grid += {letters.at(index_of(each.kind)),
             static_cast<char>('0' + std::clamp<std::int64_t>(filled * 9 / region, 0, 9))};
  }
  return grid;
}

PerPool<Usage> side_of(const Episode& episode, Usage PoolChange::*side) {
  const bool inner_first = side == &PoolChange::after;
  PerPool<Usage> pools;
  for (const Collection* each :
       {inner_first ? &episode.main : episode.inner, inner_first ? episode.inner : &episode.main}) {
    for (std::size_t pool = 0; each != nullptr && pool < pools.each.size(); ++pool) {
      const PoolChange& change = each->pools.each.at(pool);
      if ((change.*side).used)
        pools.each.at(pool) = {(change.*side).used,
                               (change.*side).capacity ? (change.*side).capacity : change.after.capacity};
    }
  }
  const auto in_regions = [&](const RegionCount& count) {
    return Usage{scaled(*episode.region, static_cast<double>(*(inner_first ? count.after : count.before)))};
  };
  if (const RegionCounts& regions = episode.main.regions;
      episode.region && regions.eden.after && !pools[Pool::eden].used) {
    pools[Pool::eden] = in_regions(regions.eden);
    pools[Pool::survivor] = in_regions(regions.survivor);
  }
  return pools;
}

// Pauses come before other episodes, and the longer before the shorter.
std::pair<bool, Duration> rank_of(const Entry& entry) { return {entry.is_pause, entry.pause}; }

}  // namespace

Chronicle::Chronicle(const Phrasebook& words, RecentLines& lines, std::function<void()> catch_up,
                     std::size_t most)
    : words_(words), lines_(lines), catch_up_(std::move(catch_up)), most_(most) {}

// Each run goes on where the last one ended.
double Chronicle::place(Time time) {
  if (!time) return has_times_ ? latest_ : static_cast<double>(count_);
  has_times_ = true;
  if (!std::exchange(follows_on_, true)) offset_ = latest_ - seconds(*time);
  latest_ = std::max(latest_, seconds(*time) + offset_);
  return seconds(*time) + offset_;
}

void Chronicle::on(const LogBreak& log_break) {
  follows_on_ = log_break.kind != BreakKind::other_jvm;
  heap_ = {};
}

void Chronicle::on(const ConcurrentWork& work) {
  if (!work.ends || !work.duration || work.kind == PhaseKind::cycle ||
      work.kind == PhaseKind::collect_generation)
    return;
  // The longest of each kind in each span of time.
  const auto keep = [this](const PhaseMark& mark) {
    for (auto kept = phases_.rbegin();
         kept != phases_.rend() && kept->at > mark.at - phase_span_ && kept < phases_.rbegin() + 40; ++kept) {
      if (kept->kind != mark.kind) continue;
      kept->duration = std::max(kept->duration, mark.duration);
      return;
    }
    phases_.push_back(mark);
  };
  keep({place(clock_(work.at)), work.kind, *work.duration});
  while (phases_.size() > 4 * most_) {
    phase_span_ = std::max(phase_span_ * 2,
                           (phases_.back().at - phases_.front().at) / static_cast<double>(most_) + 1e-3);
    std::ranges::for_each(std::exchange(phases_, {}), keep);
  }
}

void Chronicle::describe(Entry& entry, const Episode& episode) {
  constexpr std::int64_t most_lines = 60;
  entry.comment = comment_on(episode, words_);
  entry.threshold = episode.main.tenuring.threshold;
  const std::optional<HeapMap>& earlier =
      episode.kind == Episode::Kind::cycle ? cycle_began_.at(episode.main.tag.major ? 1 : 0) : map_;
  entry.before = {side_of(episode, &PoolChange::before),
                  episode.before != nullptr ? *episode.before : earlier, ages_, "", live_};
  entry.after = {side_of(episode, &PoolChange::after), episode.after != nullptr ? *episode.after : map_,
                 ages_, "", live_};
  if (!episode.surveys.empty()) {
    entry.before.regions = grid_of(episode.surveys.front(), *episode.region);
    entry.after.regions = grid_of(episode.surveys.back(), *episode.region);
  }
  entry.line = episode.line;
  entry.lines.clear();
  has_open_end_ = episode.last_line == 0;
  quoting_up_to_ = episode.line == 0 ? 0 : episode.line + most_lines - 1;
  if (!has_open_end_) quoting_up_to_ = std::min(quoting_up_to_, episode.last_line);
  quote_on();
}

// A reader may tell of an episode before it is done with the episode's last line.
void Chronicle::quote_on() {
  constexpr std::size_t longest_line = 1000;
  if (quoting_up_to_ == 0) return;
  catch_up_();
  Entry& entry = entries_.back();
  const std::int64_t last = std::min(quoting_up_to_, lines_.count());
  for (std::int64_t line = entry.line + std::ssize(entry.lines); line <= last; ++line)
    entry.lines.push_back(valid_utf8(lines_.line(line).substr(0, longest_line)));
}

void Chronicle::add_flows(Entry& entry, const Episode& episode, double at) {
  const Size before = episode.main.pools[Pool::heap].before.used;
  if (!before || !episode.heap_after()) return;
  // The pauses of a concurrent cycle lie so close together that one new page between them would make a spike.
  if (episode.main.kind >= CollectionKind::mark_start && episode.main.kind <= CollectionKind::final_roots)
    return;
  if (*before > *episode.heap_after())
    std::tie(entry.freed_from, entry.freed_to) = std::pair(*before, *episode.heap_after());
  // A cycle's figure for before is from its start.
  const double began = episode.kind == Episode::Kind::pause ? at : at - seconds(*episode.main.duration);
  if (heap_ && *before >= *heap_ && began > heap_at_) {
    entry.seconds += began - heap_at_;
    entry.allocated += as_double(*before - *heap_);
    const Size promoted =
        episode.main.kind == CollectionKind::young ? promoted_by(episode.main, episode.region) : Size{};
    entry.knows_promotion |= static_cast<bool>(promoted);
    entry.promoted += as_double(std::max(*promoted, Bytes{}));
  }
  heap_ = episode.heap_after();
  heap_at_ = at;
}

void Chronicle::halve() {
  for (std::size_t index = 0; index < most_; ++index) {
    Entry& first = entries_[2 * index];
    Entry& second = entries_[2 * index + 1];
    if (rank_of(first) < rank_of(second)) std::swap(first, second);
    first.seconds += second.seconds;
    first.allocated += second.allocated;
    first.promoted += second.promoted;
    first.knows_promotion |= second.knows_promotion;
    if (!first.freed_from)
      std::tie(first.freed_from, first.freed_to) = std::tie(second.freed_from, second.freed_to);
    if (index > 0) entries_[index] = std::move(first);
  }
  entries_.resize(most_);
  stride_ *= 2;
}

void Chronicle::add(const Episode& episode) {
  quote_on();
  quoting_up_to_ = 0;
  // The lines of a pause in a log end where the next episode begins.
  if (std::exchange(has_open_end_, false) && episode.line > entries_.back().line)
    entries_.back().lines.resize(std::min(entries_.back().lines.size(),
                                          static_cast<std::size_t>(episode.line - entries_.back().line)));
  const double at = place(episode.at);
  const bool begins_stretch = count_++ % stride_ == 0;
  if (begins_stretch && entries_.size() == 2 * most_) halve();
  Entry& entry = begins_stretch ? entries_.emplace_back() : entries_.back();
  const std::pair rank(episode.kind == Episode::Kind::pause, *episode.main.duration);
  const bool is_kept = begins_stretch || rank > rank_of(entry);
  if (is_kept) {
    std::tie(entry.is_pause, entry.pause) = rank;
    entry.at = at;
    describe(entry, episode);
  }
  add_flows(entry, episode, at);
  const Collection& main = episode.main;
  if (main.kind == CollectionKind::young) ages_ = main.tenuring.ages;
  if (main.kind == CollectionKind::full ||
      (episode.inner != nullptr && episode.inner->kind == CollectionKind::full))
    ages_ = {};
  if (*main.live && main.kind > CollectionKind::young) live_ = main.live;
  if (episode.after != nullptr) map_ = *episode.after;
  if (main.kind == CollectionKind::mark_start) cycle_began_.at(main.tag.major ? 1 : 0) = map_;
  if (is_kept) std::tie(entry.after.ages, entry.after.live) = std::pair(ages_, live_);
}

}  // namespace gcsmith
