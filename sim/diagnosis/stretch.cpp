#include "sim/diagnosis/stretch.h"

#include <algorithm>

namespace gcsmith {
namespace {

std::vector<Duration> gaps_between(const std::vector<Stretch>& groups) {
  std::vector<Duration> gaps;
  for (std::size_t index = 1; index < groups.size(); ++index)
    gaps.push_back(groups[index].from.at - groups[index - 1].until.at);
  return gaps;
}

// What comes at intervals is one matter, however long they are.
Duration usual_gap(const std::vector<Stretch>& groups) {
  std::vector<Duration> gaps = gaps_between(groups);
  if (gaps.size() < 2) return {};
  std::ranges::sort(gaps);
  return gaps[(gaps.size() - 1) / 2];
}

std::vector<Stretch> joined(const std::vector<Stretch>& groups, Duration gap) {
  std::vector<Stretch> fewer;
  for (const Stretch& group : groups) {
    if (fewer.empty() || !fewer.back().is_near(group, gap)) fewer.emplace_back();
    fewer.back().extend(group);
  }
  return fewer;
}

}  // namespace

Mark Mark::moved_by(Duration time) const {
  Mark moved = *this;
  moved.at = std::clamp(at + time, -never / 8, never / 8);
  if (moment.uptime) moved.moment.uptime = std::max(moved.at, Duration{});
  if (moment.epoch_ms) moved.moment.epoch_ms = *moment.epoch_ms + time / std::chrono::milliseconds{1};
  return moved;
}

void Stretch::extend(const Stretch& other) {
  if (!other) return;
  if (count == 0 || other.from.at < from.at) from = other.from;
  if (count == 0 || other.until.at >= until.at) until = other.until;
  if (count == 0 || other.largest > largest) {
    largest = other.largest;
    largest_at = other.largest_at;
  }
  count += other.count;
  part += other.part;
  whole += other.whole;
}

void WorstShare::add(const Stretch& observation) {
  current_.whole += passed_;
  passed_ = 0;
  if (excess_of(current_) <= 0) current_ = {};
  current_.extend(observation);
  const double surplus = excess_of(current_);
  const bool stands = fewest_ == 1 || surplus > (1 - tolerable_) * current_.largest;
  if (current_.count >= fewest_ && stands && surplus > excess()) worst_ = current_;
}

void Clusters::add(const Stretch& event) {
  constexpr std::size_t most = 128;
  all_.extend(event);
  groups_.push_back(event);
  if (groups_.size() == most) groups_ = joined(groups_, std::max(usual_gap(groups_), Duration{}));
  // Events out of order may not have joined.
  if (groups_.size() == most) groups_ = {all_};
}

Stretch Clusters::worst(Duration run_length, const Stretch& except) const {
  const Duration margin = run_length / 20;
  Stretch found;
  for (const Stretch& group : joined(groups_, std::max(2 * margin, 2 * usual_gap(groups_)))) {
    if ((!found || group.part > found.part) && !(except && group.is_near(except, margin))) found = group;
  }
  found.count_in_run = all_.count;
  return found;
}

}  // namespace gcsmith
