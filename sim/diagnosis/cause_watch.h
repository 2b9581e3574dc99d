#pragma once

// Watches why collections start: System.gc(), class metadata, humongous objects and the GC locker.

#include "sim/diagnosis/live_trend.h"
#include "sim/diagnosis/pause_signs.h"
#include "sim/diagnosis/point.h"

namespace gcsmith {

class CauseWatch {
 public:
  explicit CauseWatch(const JvmFacts& jvm) : jvm_(jvm) {}

  void on(const Pause& pause);
  void on_concurrent_cycle(Cause cause, const Mark& mark);
  // What a concurrent cycle left.
  void on_metaspace(Bytes used, const Mark& mark);
  void on_locker_warning(const Mark& mark) { locker_warnings_.add(Stretch::of(mark, mark, 1)); }

  // While live data is `filling` the heap, any large object starts a collection.
  void conclude(Points& points, const Stretch& run, const Stretch& filling) const;

 private:
  void count(Cause cause, const Stretch& collection);
  void watch_metadata(const Pause& pause);
  void conclude_on_requests(Points& points) const;
  void conclude_on_metadata(Points& points) const;

  const JvmFacts& jvm_;
  std::int64_t young_pauses_ = 0;
  WorstShare humongous_{0.1}, locker_{0.15};
  Clusters locker_warnings_;
  Stretch explicit_, explicit_fulls_;
  Stretch metadata_, late_metadata_, metadata_at_limit_;
  LiveTrend metadata_trend_;
  Size full_perm_gen_;
  Cause last_young_cause_ = Cause::unknown;
  bool has_cycle_causes_ = false;
};

}  // namespace gcsmith
