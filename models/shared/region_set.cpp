#include "models/shared/region_set.h"

#include <algorithm>
#include <bit>

namespace gcsmith {
namespace {

constexpr std::uint64_t all = ~std::uint64_t{0};

std::size_t word_of(std::int64_t region) { return static_cast<std::size_t>(region) / 64; }
unsigned bit_of(std::int64_t region) { return static_cast<unsigned>(region) % 64; }
// Most runs are one region, and not every CPU counts bits in one step.
int count_of(std::uint64_t word) {
  return (word & (word - 1)) == 0 ? static_cast<int>(word != 0) : std::popcount(word);
}

}  // namespace

template <class Change>
void RegionSet::for_each_word(Run run, Change change) {
  for (std::int64_t region = run.first; region < run.end();) {
    const std::int64_t count = std::min(run.end() - region, bits - bit_of(region));
    change(words_[word_of(region)], all >> static_cast<unsigned>(bits - count) << bit_of(region));
    region += count;
  }
}

void RegionSet::add(Run run) {
  if (run.count == 0) return;
  for_each_word(run, [this](std::uint64_t& word, std::uint64_t mask) {
    size_ += count_of(mask & ~word);
    word |= mask;
  });
  lowest_ = std::min(lowest_, run.first);
  end_ = std::max(end_, run.end());
}

std::int64_t RegionSet::remove(Run run) {
  const std::int64_t before = size_;
  for_each_word(run, [this](std::uint64_t& word, std::uint64_t mask) {
    size_ -= count_of(mask & word);
    word &= ~mask;
  });
  return before - size_;
}

std::int64_t RegionSet::next(bool is_in, std::int64_t from, std::int64_t limit) const {
  for (; from < limit; from += bits - bit_of(from)) {
    const std::uint64_t word = (is_in ? words_[word_of(from)] : ~words_[word_of(from)]) >> bit_of(from);
    if (word != 0) return std::min(from + std::countr_zero(word), limit);
  }
  return limit;
}

std::int64_t RegionSet::previous_end(bool is_in, std::int64_t end, std::int64_t limit) const {
  for (; end > limit; end -= bit_of(end - 1) + 1) {
    const std::uint64_t word = (is_in ? words_[word_of(end - 1)] : ~words_[word_of(end - 1)])
                               << (63 - bit_of(end - 1));
    if (word != 0) return std::max(end - std::countl_zero(word), limit);
  }
  return limit;
}

Run RegionSet::take_highest(std::int64_t most) {
  const std::int64_t end = previous_end(true, end_, lowest_);
  end_ = previous_end(false, end, std::max(end - most, lowest_));
  const Run run{end_, end - end_};
  remove(run);
  return run;
}

Run RegionSet::take_lowest(std::int64_t most) {
  const std::int64_t first = next(true, lowest_, end_);
  lowest_ = most == 1 ? first + 1 : next(false, first, std::min(first + most, end_));
  const Run run{first, lowest_ - first};
  remove(run);
  return run;
}

std::optional<Run> RegionSet::find(std::int64_t count) const {
  for (std::int64_t first = next(true, lowest_, end_); first < end_;) {
    const std::int64_t end = next(false, first, std::min(first + count, end_));
    if (end - first == count) return Run{first, count};
    first = next(true, end, end_);
  }
  return std::nullopt;
}

std::vector<Run> RegionSet::runs() const {
  std::vector<Run> found;
  for (std::int64_t first = next(true, lowest_, end_); first < end_;
       first = next(true, found.back().end(), end_))
    found.push_back({first, next(false, first, end_) - first});
  return found;
}

}  // namespace gcsmith
