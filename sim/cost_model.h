#pragma once

// Time comes from work: each phase has a price list, and noise is laid over the result.

#include "sim/heap/population.h"
#include "sim/internals.h"
#include "sim/measured.h"
#include "sim/random.h"

namespace gcsmith {

struct Work {
  Census live;
  Bytes moved, dead;
  Bytes fresh;     // written to for the first time
  Bytes old_used;  // whose cards are scanned
  double dirty_cards = 0;
};

// Nanoseconds of one thread.
struct Prices {
  double fixed = 0;
  double live_byte = 0, live_object = 0;
  double cold_object = 0;    // on top, for scattered objects beyond what the caches hold
  double strewn_object = 0;  // on top, where nothing has put objects in the order of their links
  double moved_byte = 0, dead_byte = 0, dead_object = 0;
  double fresh_byte = 0;  // on top, where it copies
  bool traces = false;    // also pays for references and cards
  bool copies = false;    // also pays for fresh pages
  bool parallel = false;
};

// Nanoseconds for each soft, weak, final and phantom reference.
inline constexpr std::array<double, 4> reference_prices{25, 25, 200, 25};

// The cards that hold at least one of so many writes, spread at random over old.
double dirty_cards(double writes, Bytes old_used);

struct Cost {
  Duration real{}, user{}, system{};

  friend Cost operator+(const Cost& a, const Cost& b) {
    return {a.real + b.real, a.user + b.user, a.system + b.system};
  }
};

class CostModel {
 public:
  CostModel(std::uint64_t seed, std::int64_t cpus, bool pre_touched);

  // Otherwise one worker deals with all references.
  void share_references() { shares_references_ = true; }

  // Each pause has its own luck, and busy spells of the host last for several.
  void begin_pause();
  Cost of(const Prices& prices, const Work& work, std::int64_t workers);
  // Work beside the application lasts long enough for much of its luck to even out.
  Cost beside(const Prices& prices, const Work& work, std::int64_t workers);
  // Bookkeeping that does not depend on the heap.
  Duration about(Duration typical) { return scaled(typical, random_.from(wide_) * stretch_); }
  // The CPU time in such bookkeeping: a thread that is kept waiting uses none.
  [[nodiscard]] Duration cpu_time_in(Duration real) const { return scaled(real, conditions_.cpu_share); }
  // The part of a pause that the references met take, without noise. Without workers, each CPU is one.
  [[nodiscard]] Duration time_for_references(const ReferenceCounts& met, Count workers) const;
  Duration time_to_safepoint(Duration typical);

  [[nodiscard]] double cpus() const { return cpus_; }

  void set_conditions(const Conditions& conditions);

 private:
  Cost with_noise(const Prices& prices, const Work& work, std::int64_t workers, double noise);

  Random random_;
  Quantiles narrow_, wide_;
  double cpus_;
  bool pre_touched_;
  bool shares_references_ = false;
  Conditions conditions_;
  double stretch_ = 1, slowness_ = 1;
  double spell_ = 1, luck_ = 1;
};

}  // namespace gcsmith
