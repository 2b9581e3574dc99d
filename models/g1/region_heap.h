#pragma once

// G1's regions and what each holds. Young regions come from the top of the free ones, and old and humongous
// ones from the bottom. Source: heapRegionManager.cpp, g1CollectedHeap.cpp.

#include <deque>

#include "models/shared/region_set.h"
#include "models/shared/slicer.h"

namespace gcsmith::g1 {

// An old region, or the regions of one humongous object.
struct Region {
  // What came after the last marking began counts as live.
  [[nodiscard]] Bytes live() const { return marked + space.used - used_at_marking; }

  Run run;
  Space space;
  Bytes marked, used_at_marking, live_before_marking;
  double efficiency = 0;  // as a candidate for mixed pauses
  // Of the small object that refers to a humongous one. Absent once that has been promoted.
  std::optional<std::int64_t> holder_age;
  SliceCensus census;
  std::size_t position = 0;  // in the heap's list
};

// Eden's or the survivors' regions, whose objects are kept together.
struct YoungRegions {
  Space space;
  std::vector<Run> runs;
  std::int64_t count = 0;
};

class RegionHeap {
 public:
  explicit RegionHeap(Vm& vm);

  [[nodiscard]] Bytes region_size() const { return region_; }
  [[nodiscard]] std::int64_t regions_for(Bytes bytes) const {
    return ((bytes + region_).count - 1) >> shift_;
  }
  [[nodiscard]] std::int64_t free() const { return free_.size(); }
  [[nodiscard]] std::int64_t uncommitted() const { return uncommitted_.size(); }
  [[nodiscard]] std::int64_t committed() const { return reserved_ - uncommitted(); }
  [[nodiscard]] Bytes capacity() const { return region_ * committed(); }
  [[nodiscard]] Bytes old_used() const { return in_old_ + in_archive_ + in_humongous_; }
  [[nodiscard]] Bytes used() const { return eden.space.used + survivors.space.used + old_used(); }
  // In whole regions.
  [[nodiscard]] Bytes old_occupancy() const { return region_ * (old_count() + archive_ + humongous_count_); }
  [[nodiscard]] Bytes humongous_occupancy() const { return region_ * humongous_count_; }
  [[nodiscard]] std::int64_t old_count() const { return static_cast<std::int64_t>(old_.size()); }
  [[nodiscard]] const std::vector<Region*>& old() const { return old_; }
  [[nodiscard]] const std::vector<Region*>& humongous() const { return humongous_; }
  [[nodiscard]] Address bottom_of(std::int64_t region) const { return bottom_ + (region_ * region).count; }
  [[nodiscard]] HeapMap map() const;
  // Every committed region, in order of address.
  [[nodiscard]] std::vector<note::RegionLiveness> liveness() const;

  // These return how many regions they got or gave back.
  std::int64_t expand(std::int64_t regions);
  std::int64_t shrink(std::int64_t regions);

  // Takes free regions until they cover what the space uses.
  void cover(YoungRegions& young, RegionKind kind, Duration since = never);
  // Puts the archived objects at the top of the heap, in regions of their own kind or in old ones.
  void map_archive(const Cohort& objects, bool is_own_kind);
  Region& add_old();
  // A young region that could not be evacuated.
  Region& keep_as_old(YoungRegions& young);
  void grow(Region& region, Bytes bytes) {
    region.space.used += bytes;
    region.census = {};
    in_old_ += bytes;
  }
  // Null if no free regions lie side by side, nor free and uncommitted ones.
  Region* add_humongous(const Cohort& object);
  // The bytes of the regions taken for copies since the last call, that nothing had touched before.
  Bytes take_fresh() { return std::exchange(fresh_, {}); }

  void release(YoungRegions& young);
  void release_old(Region& region);
  void release_humongous(Region& region);
  // Closes the gaps between humongous objects.
  void slide_humongous();

  void note(note::RegionAction action, RegionKind kind, std::int64_t region, Bytes used) const {
    if (vm_.setup.notes.regions) vm_.timeline.note(note::RegionChange{action, kind, bottom_of(region), used});
  }
  void note(note::RegionAction action, const YoungRegions& young, RegionKind kind) const;
  void note(note::RegionAction action, const Region& humongous) const;

  void note_all(note::RegionAction action) const;

  YoungRegions eden, survivors;
  Region* open_old = nullptr;  // where the next pause goes on promoting

 private:
  Region& enlist(std::vector<Region*>& list, Run run);
  void delist(std::vector<Region*>& list, Region& region);
  void commit(Run run);
  [[nodiscard]] Bytes extent_of(Bytes object) const;

  Vm& vm_;
  Bytes region_;
  int shift_;
  Address bottom_;
  std::int64_t reserved_, archive_ = 0, humongous_count_ = 0;
  RegionSet free_, uncommitted_, untouched_;
  std::deque<Region> slots_;
  std::vector<Region*> spare_, old_, humongous_;
  Bytes in_old_, in_archive_, in_humongous_, fresh_;
};

}  // namespace gcsmith::g1
