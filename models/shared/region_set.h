#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gcsmith {

// Regions that lie side by side.
struct Run {
  std::int64_t first = 0, count = 0;

  [[nodiscard]] std::int64_t end() const { return first + count; }
};

// A set of regions, one bit for each, that works on runs of them a word at a time.
class RegionSet {
 public:
  explicit RegionSet(std::int64_t regions)
      : words_(static_cast<std::size_t>(regions / bits + 1)), lowest_(regions) {}

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::vector<Run> runs() const;

  void add(Run run);
  // Removes those of its regions that lie in the run, and returns how many.
  std::int64_t remove(Run run);
  // These may give fewer than were asked for, from a set that is not empty.
  Run take_highest(std::int64_t most);
  Run take_lowest(std::int64_t most);
  // The lowest place with so many neighbours.
  [[nodiscard]] std::optional<Run> find(std::int64_t count) const;

 private:
  static constexpr std::int64_t bits = 64;

  template <class Change>
  void for_each_word(Run run, Change change);
  // The first region from `from` on that is, or is not, in the set; `limit` if there is none before it.
  [[nodiscard]] std::int64_t next(bool is_in, std::int64_t from, std::int64_t limit) const;
  // The end of the last such region before `end`; `limit` if there is none from there on.
  [[nodiscard]] std::int64_t previous_end(bool is_in, std::int64_t end, std::int64_t limit) const;

  std::vector<std::uint64_t> words_;
  std::int64_t size_ = 0;
  std::int64_t lowest_, end_ = 0;  // no region of the set lies outside these
};

}  // namespace gcsmith
