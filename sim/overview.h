#pragma once

// What people first want to know of a log, as a fold over its events. Nothing is measured across a break.

#include <map>

#include "sim/pause_histogram.h"
#include "sim/stalled_time.h"
#include "sim/summary.h"
#include "sim/zgc_allocation.h"

namespace gcsmith {

// The lowest value in the last quarter of a series, in constant memory.
class RecentLow {
 public:
  void add(Bytes value);
  [[nodiscard]] Size value() const;

 private:
  std::vector<Bytes> lows_;  // each of `stride_` values
  std::int64_t stride_ = 1, in_last_ = 0;
};

class Overview final : public EventSink {
 public:
  struct Tally {
    std::int64_t count = 0;
    Duration total{}, longest{};
  };

  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const Stall& stall) override;
  void on(const Note& note) override;
  void on(const HeapSample& sample) override { cover(sample.at); }
  void on(const JvmExit& exit) override;
  void on(const LogBreak& log_break) override;

  // The time that the log covers, added up over its runs.
  [[nodiscard]] Time span() const;
  // The share of the span outside pauses, stalls and pacing.
  [[nodiscard]] std::optional<double> throughput() const;
  // Bytes per second.
  [[nodiscard]] std::optional<double> allocation_rate() const;
  [[nodiscard]] std::optional<double> promotion_rate() const { return promotion_.rate(); }
  [[nodiscard]] Size live_set() const { return recent_low_.value(); }
  // Over the collections and cycles that free memory.
  [[nodiscard]] Size mean_after_gc() const {
    return freeings > 0 ? Size{whole_bytes(left_in_all_ / static_cast<double>(freeings))} : Size{};
  }

  Summary pauses;
  PauseHistogram histogram;
  std::array<Tally, names_of<CollectionKind>.size()> by_kind{};
  std::array<Tally, names_of<Cause>.size()> by_cause{};
  std::int64_t runs = 1, freeings = 0;
  Moment first, last;  // the earliest and the latest date
  Size heap_capacity, after_last_full;

 private:
  struct Flow {
    double bytes = 0, time = 0;

    void add(Bytes amount, Duration interval);
    [[nodiscard]] std::optional<double> rate() const {
      return time > 0 ? std::optional(bytes / time) : std::nullopt;
    }
  };
  // An unbroken stretch of one JVM's output.
  struct Stretch {
    Time from, to;
    bool counts_uptime = false, is_from_birth = false;
    Time sized_at, young_ended_at;
    Size heap, young, region;  // as the last collection left them
    StalledTime stalled;
    ZgcAllocation::Heap zgc;
  };

  static constexpr Duration longest{Time::limit / 2};

  Time cover(const Moment& moment, Duration offset = {});
  void close(const Stretch& stretch);
  void count_freeing(Size left);
  void measure(const Collection& collection, bool has_nested);
  void measure_allocation(const PerPool<PoolChange>& pools, Time at);

  Stretch stretch_;
  std::int64_t jvm_ = 1;
  std::map<std::int64_t, Stretch> others_;
  Time closed_;
  Duration held_back_{};
  ZgcAllocation zgc_allocation_;
  Count origin_ms_;
  Flow allocation_, promotion_;
  RecentLow recent_low_;
  double left_in_all_ = 0;
};

}  // namespace gcsmith
