#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gcsmith::g1 {

// Regions that lie side by side.
struct Run {
  std::int64_t first = 0, count = 0;

  [[nodiscard]] std::int64_t end() const { return first + count; }
};

// A set of regions kept as runs, so that taking or returning a thousand neighbours costs as much as one.
class RegionSet {
 public:
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }

  void add(Run run);
  // Removes those of its regions that lie in the run, and returns how many.
  std::int64_t remove(Run run);
  // These may give fewer than were asked for, from a set that is not empty.
  Run take_highest(std::int64_t most);
  Run take_lowest(std::int64_t most);
  // The lowest place with so many neighbours.
  [[nodiscard]] std::optional<Run> find(std::int64_t count) const;

 private:
  std::vector<Run> runs_;  // in rising order, none touching the next
  std::int64_t size_ = 0;
};

}  // namespace gcsmith::g1
