#pragma once

// Which regions a cycle evacuates. Source: the heuristics.

#include "models/concurrent/copier.h"
#include "models/shenandoah/regions.h"

namespace gcsmith::shenandoah {

struct CollectionSet {
  struct Member {
    Extent extent;
    Copier::Destination where;
  };

  // Takes as many of the extent's regions as hold no more than that, and returns their live bytes.
  Bytes take(Extent& extent, Bytes most_live, Bytes region, Copier::Destination where);

  std::vector<Member> members;
  Bytes size, live;
};

class Chooser {
 public:
  Chooser(const Vm& vm, JavaFlags& flags, const Regions& regions);

  [[nodiscard]] bool is_mostly_immediate(const Garbage& garbage) const {
    return garbage.total && garbage.immediate * 100 / garbage.total > immediate_percent_;
  }
  // What it leaves of the candidates may have no size.
  Limits choose(Extents& candidates, CollectionSet& set) const;

 private:
  const JvmSetup& setup_;
  const Regions& regions_;
  std::int64_t immediate_percent_;
  double garbage_share_, ignored_share_, least_free_, reserve_share_, waste_;
};

}  // namespace gcsmith::shenandoah
