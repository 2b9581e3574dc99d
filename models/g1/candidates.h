#pragma once

// The old regions that are worth collecting, and which of them each pause takes.
// Source: g1CollectionSetChooser.cpp, g1CollectionSet.cpp, g1Policy.cpp.

#include "models/g1/predictions.h"

namespace gcsmith::g1 {

class Candidates {
 public:
  Candidates(Vm& vm, JavaFlags& flags, const RegionHeap& heap, const Predictions& predictions);

  // From what marking found.
  void build();
  // Regions that a pause failed to evacuate are tried again in the next ones.
  void retain(const std::vector<Region*>& failed);
  void drop_retained() { retained_.clear(); }
  void clear();

  [[nodiscard]] bool are_worth_a_pause() const;
  // The same, for the record.
  [[nodiscard]] bool decide(note::MixedMoment moment) const;
  // Of the regions that the next pause must take.
  [[nodiscard]] double least_time() const;
  [[nodiscard]] Bytes least_live() const;

  // The list holds until the next call.
  std::span<Region* const> take(bool is_mixed, bool fits_the_goal, note::CollectionSet& choice);

 private:
  [[nodiscard]] Bytes reclaimable_in(const Region& region) const {
    return heap_.region_size() - region.live();
  }
  [[nodiscard]] double reclaimable_percent() const { return 100 * ratio(reclaimable_, heap_.capacity()); }
  [[nodiscard]] std::int64_t fewest() const;
  [[nodiscard]] std::span<Region* const> next_fewest() const;
  [[nodiscard]] note::ChoiceEnd reason_to_stop(const note::CollectionSet& choice, bool fits_the_goal) const;
  void prune();
  void take_retained(note::CollectionSet& choice);

  Vm& vm_;
  const RegionHeap& heap_;
  const Predictions& predictions_;
  double live_limit_, retained_limit_, waste_percent_;
  std::int64_t pauses_, most_percent_;
  std::vector<Region*> sorted_;  // the best is last
  std::vector<Region*> retained_, taken_;
  std::vector<std::uint64_t> ranks_;
  std::int64_t found_ = 0;
  Bytes reclaimable_;
};

}  // namespace gcsmith::g1
