#pragma once

// Moves the live objects of a collection set, or in a full collection those of the whole heap.
// Source: g1ParScanThreadState.cpp, g1EvacFailure.cpp, g1FullCollector.cpp.

#include <span>

#include "models/g1/region_heap.h"
#include "models/shared/slicer.h"

namespace gcsmith::g1 {

// What a young pause is to collect.
struct CollectionSet {
  std::span<Region* const> old;
  std::int64_t tenuring_threshold = 0, survivor_limit = 0;
  std::int64_t workers = 1;
  bool has_pinned_region = false;
};

// The share of an eden region that survived falls with its age, towards `lasting`.
struct EdenSurvival {
  // What survived above that share, and the age by which most of it has died; both in regions.
  struct Decay {
    double amount = 0, scale = 0;
  };

  double lasting = 0;
  double oldest = 0;  // the share in the oldest region
  std::array<Decay, 2> quick_and_slow{};
};

struct Evacuated {
  Work work;
  EdenSurvival eden;
  Bytes from_survivors, survived, promoted, failed;
  Bytes old_growth;
  double failed_objects = 0;
  std::int64_t expansions = 0;
};

struct Deduplicated {
  Bytes promoted, saved;
};

class Evacuator {
 public:
  Evacuator(Vm& vm, RegionHeap& heap)
      : vm_(vm), heap_(heap), slicer_(vm), random_(vm.seed, Purpose::packing, 1) {}

  Evacuated evacuate(const CollectionSet& set);
  // The regions that stayed in the last evacuation, and are old now.
  [[nodiscard]] const std::vector<Region*>& failed_regions() const { return failed_; }
  // Returns how many humongous objects were dead.
  std::int64_t reclaim_humongous(std::int64_t tenuring_threshold);

  // Since the last call.
  Deduplicated take_deduplicated() { return std::exchange(deduplicated_, {}); }

  // Regions with less than `dead_share` of garbage are left alone.
  Work compact(bool clear_soft_references, double dead_share, bool moves_humongous);

 private:
  EdenSurvival trace_eden(Census& census);
  [[nodiscard]] double density_of(const std::vector<Cohort>& cohorts) const;
  Bytes last_buffers(double& usual, Bytes copied, std::int64_t workers);
  void make_free(std::int64_t regions, Evacuated& done);
  void copy_to_survivors(const CollectionSet& set, Evacuated& done);
  void promote(const CollectionSet& set, Evacuated& done);
  void slice(std::vector<Cohort>& cohorts);
  void interleave();
  void lay_out(double density, bool notes_regions);
  void fill(Region& region, Bytes room, double density);
  void deduplicate(Cohort& slice);
  [[nodiscard]] double eden_regions_holding(const std::vector<Cohort>& cohorts) const;
  void keep_failed(const CollectionSet& set, Evacuated& done);

  Vm& vm_;
  RegionHeap& heap_;
  Slicer slicer_;
  Random random_;
  double usual_survived_ = 0, usual_promoted_ = 0;
  Horizon horizon_;
  Deduplicated deduplicated_;
  Duration last_emptied_{};
  double eden_age_ = 0;
  YoungRegions new_survivors_;
  Space promoted_;
  std::vector<Cohort> to_survivor_, to_old_, pinned_, slices_, interleaved_;
  std::size_t next_slice_ = 0;
  std::vector<Region*> failed_;
};

}  // namespace gcsmith::g1
