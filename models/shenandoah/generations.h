#pragma once

// What the generational mode adds: tenuring, the size of old, and its share in young collections.
// Source: shenandoahAgeCensus.cpp, shenandoahGenerationalHeap.cpp and shenandoahOldHeuristics.cpp.

#include <functional>
#include <optional>

#include "models/shenandoah/collection_set.h"

namespace gcsmith::shenandoah {

class Generations {
 public:
  using Say = std::function<void(const Note&)>;

  Generations(Vm& vm, JavaFlags& flags, Regions& regions, Say say);

  void take_census(const Extents& young);
  // Takes the regions that are old enough out of the candidates. What is not evacuated goes to `kept`.
  void choose_promotions(Extents& candidates, CollectionSet& set, Extents& kept);
  void choose_mixed(CollectionSet& set);
  EvacuationPlan plan_evacuation(const CollectionSet& set);
  // Objects that were old enough, and found no room in old.
  void report_failed_promotions() const;
  // For a region that stays where it is.
  void age(Extent& extent);
  // Gives old the room that the next cycle will copy into. Returns the regions moved to it.
  std::int64_t balance();
  void give_reserve_to_young();

  // Old regions with garbage wait for young collections to take them along.
  void note_old_marking(Marking& marking);
  // A global or full collection deals with all of old.
  void forget_candidates();
  void note_old_collected(Bytes live);

  [[nodiscard]] std::optional<Trigger> old_trigger() const;
  [[nodiscard]] std::optional<Trigger> young_trigger() const;
  [[nodiscard]] const std::array<Bytes, oldest_age + 1>& census() const { return census_; }
  [[nodiscard]] bool was_mixed() const { return was_mixed_; }
  // The dead objects in what was not evacuated must be filled in before old is marked again.
  [[nodiscard]] bool needs_filling() const { return needs_filling_ && candidates_.empty(); }
  void note_filled() { needs_filling_ = false; }

 private:
  [[nodiscard]] std::int64_t candidate_regions() const;
  [[nodiscard]] bool is_tenurable(const Extent& extent) const { return extent.age >= threshold_; }
  void choose_threshold(const std::array<Bytes, oldest_age + 1>& now);
  std::int64_t resize_old(Bytes spare);

  Vm& vm_;
  Regions& regions_;
  Say say_;
  std::int64_t lowest_age_, highest_age_, expedite_mixed_;
  double mortality_, old_garbage_share_, old_waste_, promotion_waste_, old_evacuation_ratio_, least_growth_,
      least_young_;
  Bytes least_population_;

  std::int64_t threshold_;
  std::array<Bytes, oldest_age + 1> census_{};
  Extents candidates_;  // the emptiest last
  Bytes to_promote_, planned_for_old_, live_in_old_;
  Bytes unpromoted_;  // the size of one such object
  double growth_ = 0.5;
  bool was_mixed_ = false, needs_filling_ = false, has_overgrown_ = false;
};

}  // namespace gcsmith::shenandoah
