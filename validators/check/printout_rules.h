#pragma once

// Figures that a log prints twice over, and that an event therefore holds only once: the running totals of
// the age table, and the sizes, shares and addresses in a printout of the heap.

#include <optional>

#include "emitters/hotspot_patterns.h"
#include "emitters/worker_spread.h"
#include "validators/check/findings.h"

namespace gcsmith {

class PrintoutRules {
 public:
  explicit PrintoutRules(Findings& findings) : findings_(findings) {}

  void check(std::int64_t line, const Record& record);

 private:
  struct Generation {
    Size capacity, used;
    Bytes capacity_so_far, used_so_far;
  };

  void check_workers(const Spread& spread, double difference, double rounding, double mean_rounding);
  void check_age(std::int64_t years, Bytes size, Bytes total);
  void check_space(hotspot::SpaceLabel label, Size capacity, std::int64_t percent, Address bottom,
                   Address top, Address end);
  void check_share(Size reserved, Size part, double percent);
  void check_metadata(Size used, Size committed, Size reserved);
  void expect(Size printed, Bytes by_address, std::string_view what);

  Findings& findings_;
  bool is_at_exit_ = false;
  std::int64_t line_ = 0, workers_ = 0;
  std::optional<std::int64_t> last_age_;  // absent until the head of a table has been seen
  Bytes age_total_;
  std::optional<Generation> generation_;
};

}  // namespace gcsmith
