#pragma once

// Decides when a cycle starts, why, and with how many workers. Source: zDirector.cpp.

#include <memory>
#include <optional>

#include "models/concurrent/extent_heap.h"
#include "models/concurrent/lookout.h"
#include "models/zgc/history.h"

namespace gcsmith::zgc {

struct Request {
  Cause cause{};
  bool is_major = false;  // so is every cycle of a heap with one generation
  std::int64_t young_workers = 1, old_workers = 1;
};

struct Activity {
  bool minor = false, major = false, old = false;
  bool is_stalled = false, is_stalled_for_old = false;
  bool has_stalled = false;  // since the last cycle began
  std::int64_t collections = 0;
};

class Director {
 public:
  virtual ~Director() = default;

  // The rules are asked at multiples of this.
  [[nodiscard]] virtual Duration tick() const = 0;
  // After the application has taken pages.
  virtual void note_allocation() {}
  std::optional<Request> decide(const Activity& activity) {
    lookout_.begin(heap_.used(), vm_.timeline.uptime());
    return apply_rules(activity);
  }
  void give_reason(const Request& request) const;
  // For a cycle that was asked for.
  [[nodiscard]] Request with_all_workers(Cause cause, bool is_major) const;
  [[nodiscard]] const Lookout& lookout() const { return lookout_; }

  // A heap with one generation has only the first.
  History young, old;

 protected:
  struct Rate {
    double bytes_per_second = 0;
    double unsteadiness = 0;  // the deviation as a share of the average
  };

  Director(Vm& vm, JavaFlags& flags, const ExtentHeap& heap);
  virtual std::optional<Request> apply_rules(const Activity& activity) = 0;

  [[nodiscard]] Bytes usable(Bytes capacity) const { return capacity - headroom_; }
  [[nodiscard]] Rate cautious_rate(const Window& rates) const;
  [[nodiscard]] double seconds_left(Bytes capacity, const Rate& rate) const;
  // Whether no more than so many seconds of allocation are left.
  bool runs_out_within(double time, Bytes capacity, const Rate& rate);
  [[nodiscard]] double workers_for(double time) const;
  // The fewest that finish in time, without dropping so low that the next cycle needs more again.
  [[nodiscard]] std::int64_t settle_workers(double needed, double time_left, double lag) const;
  bool is_warming_up(const History& history);
  bool is_timer_due(const History& history, double interval);
  bool is_nearly_full();
  bool is_proactive_due(const History& history, double cycle_time);

  Vm& vm_;
  const JvmSetup& setup_;
  const ExtentHeap& heap_;
  Lookout lookout_;

 private:
  // What `runs_out_within` was last asked.
  struct Race {
    double time = 0;
    Bytes capacity;
    Rate rate;
  } race_;
  Bytes headroom_;
  double spike_tolerance_;
  bool is_proactive_;
};

std::unique_ptr<Director> make_single_director(Vm& vm, JavaFlags& flags, const ExtentHeap& heap);
std::unique_ptr<Director> make_generational_director(Vm& vm, JavaFlags& flags, const ExtentHeap& heap);

}  // namespace gcsmith::zgc
