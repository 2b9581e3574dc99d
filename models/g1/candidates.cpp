#include "models/g1/candidates.h"

#include "models/g1/traits.h"

namespace gcsmith::g1 {

using note::ChoiceEnd;

Candidates::Candidates(Vm& vm, JavaFlags& flags, const RegionHeap& heap, const Predictions& predictions)
    : vm_(vm),
      heap_(heap),
      predictions_(predictions),
      live_limit_(flags.share("G1MixedGCLiveThresholdPercent")),
      retained_limit_(flags.share("G1RetainRegionLiveThresholdPercent")),
      waste_percent_(flags.real("G1HeapWastePercent")),
      pauses_(std::max<std::int64_t>(flags.number("G1MixedGCCountTarget"), 1)),
      most_percent_(std::min<std::int64_t>(flags.number("G1OldCSetRegionThresholdPercent"), 100)) {}

void Candidates::clear() {
  for (Region* region : sorted_) region->efficiency = 0;
  sorted_.clear();
  retained_.clear();
  reclaimable_ = {};
  found_ = 0;
}

void Candidates::build() {
  constexpr unsigned position_bits = 24;
  clear();
  ranks_.clear();
  const Bytes limit = scaled(heap_.region_size(), live_limit_);
  for (Region* region : heap_.old()) {
    if (region->live() >= limit || !region->used_at_marking || region == heap_.open_old) continue;
    region->efficiency = as_double(reclaimable_in(*region)) / predictions_.old_time(region->live());
    reclaimable_ += reclaimable_in(*region);
    ranks_.push_back(static_cast<std::uint64_t>(region->live().count) << position_bits | region->position);
  }
  // The less is alive, the more efficient a region is.
  std::ranges::sort(ranks_, std::greater{});
  for (const std::uint64_t rank : ranks_)
    sorted_.push_back(heap_.old()[rank % (std::uint64_t{1} << position_bits)]);
  found_ = std::ssize(sorted_);
  if (prunes_candidates.has(vm_.setup.jdk)) prune();
}

// The worst are dropped, as long as what they would free may go to waste.
void Candidates::prune() {
  note::Pruning pruning{.candidates = found_, .allowed = scaled(heap_.capacity(), waste_percent_ / 100)};
  if (fewest() >= found_) return;
  for (Region* region : sorted_) {
    if (pruning.pruned >= found_ - fewest() || pruning.wasted + reclaimable_in(*region) > pruning.allowed)
      break;
    pruning.wasted += reclaimable_in(*region);
    region->efficiency = 0;
    ++pruning.pruned;
  }
  sorted_.erase(sorted_.begin(), sorted_.begin() + pruning.pruned);
  reclaimable_ -= pruning.wasted;
  found_ -= pruning.pruned;
  if (vm_.setup.notes.decisions) vm_.timeline.note(pruning);
}

void Candidates::retain(const std::vector<Region*>& failed) {
  for (Region* region : failed) {
    if (region->live() < scaled(heap_.region_size(), retained_limit_)) retained_.push_back(region);
  }
}

bool Candidates::are_worth_a_pause() const {
  return !sorted_.empty() && (prunes_candidates.has(vm_.setup.jdk) || reclaimable_percent() > waste_percent_);
}

bool Candidates::decide(note::MixedMoment moment) const {
  if (vm_.setup.notes.decisions) {
    vm_.timeline.note(note::MixedDecision{moment, are_worth_a_pause(), std::ssize(sorted_), reclaimable_,
                                          reclaimable_percent(), waste_percent_});
  }
  return are_worth_a_pause();
}

std::int64_t Candidates::fewest() const { return found_ / pauses_ + (found_ % pauses_ > 0 ? 1 : 0); }

std::span<Region* const> Candidates::next_fewest() const {
  return std::span(sorted_).last(std::min(static_cast<std::size_t>(fewest()), sorted_.size()));
}

double Candidates::least_time() const {
  double time = 0;
  for (const Region* region : next_fewest()) time += predictions_.old_time(region->live());
  return time;
}

Bytes Candidates::least_live() const {
  Bytes live;
  for (const Region* region : next_fewest()) live += region->live();
  return live;
}

ChoiceEnd Candidates::reason_to_stop(const note::CollectionSet& choice, bool fits_the_goal) const {
  if (sorted_.empty()) return ChoiceEnd::no_more;
  if (choice.old >= choice.most_old) return ChoiceEnd::maximum;
  if (!are_worth_a_pause()) return ChoiceEnd::little_to_gain;
  if (choice.old < choice.fewest_old) return ChoiceEnd::none;
  if (!fits_the_goal) return ChoiceEnd::minimum;
  const double time = choice.base_time + choice.young_time + choice.old_time + choice.next_region_time;
  return time > choice.goal ? ChoiceEnd::too_slow : ChoiceEnd::none;
}

// At least one, and more for up to a fifth of the goal.
void Candidates::take_retained(note::CollectionSet& choice) {
  const double time_left =
      std::min(choice.goal / 5, choice.goal - choice.base_time - choice.young_time - choice.old_time);
  double time = 0;
  while (!retained_.empty()) {
    const double next = predictions_.old_time(retained_.back()->live());
    if (time > 0 && time + next > time_left) break;
    time += next;
    taken_.push_back(retained_.back());
    retained_.pop_back();
  }
}

std::span<Region* const> Candidates::take(bool is_mixed, bool fits_the_goal, note::CollectionSet& choice) {
  taken_.clear();
  if (is_mixed) {
    choice.candidates = std::ssize(sorted_);
    choice.fewest_old = fewest();
    choice.most_old = (heap_.committed() * most_percent_ + 99) / 100;
    if (prefers_fewest_old_regions.has(vm_.setup.jdk)) choice.most_old = std::max(choice.most_old, fewest());
    for (;; ++choice.old) {
      if (!sorted_.empty()) choice.next_region_time = predictions_.old_time(sorted_.back()->live());
      choice.end = reason_to_stop(choice, fits_the_goal);
      if (choice.end != ChoiceEnd::none) break;
      choice.old_time += choice.next_region_time;
      if (fits_the_goal && choice.base_time + choice.young_time + choice.old_time > choice.goal)
        ++choice.expensive;
      if (has_optional_regions.has(vm_.setup.jdk) && choice.old >= choice.fewest_old &&
          choice.old_time > 0.8 * (choice.goal - choice.base_time - choice.young_time)) {
        ++choice.optional;
        choice.optional_time += choice.next_region_time;
      }
      reclaimable_ -= reclaimable_in(*sorted_.back());
      sorted_.back()->efficiency = 0;
      taken_.push_back(sorted_.back());
      sorted_.pop_back();
    }
    choice.reclaimable = reclaimable_;
    choice.reclaimable_percent = reclaimable_percent();
    choice.waste_percent = waste_percent_;
  }
  take_retained(choice);
  return taken_;
}

}  // namespace gcsmith::g1
