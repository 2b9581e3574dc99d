#pragma once

// Two ways to find the part of a run in which something was worst. Both need constant memory.

#include <vector>

#include "sim/events.h"

namespace gcsmith {

// A place in a run.
struct Mark {
  [[nodiscard]] Mark moved_by(Duration time) const;

  Duration at{};  // in a log without stamps, each collection is taken to be a second
  Moment moment;
  std::int64_t line = 0;
};

// Some observations in a row. Each is a part of a whole: paused seconds of all seconds, say.
struct Stretch {
  static Stretch of(const Mark& from, const Mark& until, double part, double whole = 0) {
    return {from, until, from, 1, 0, part, whole, part};
  }

  void extend(const Stretch& other);
  [[nodiscard]] Duration length() const { return until.at - from.at; }
  [[nodiscard]] double share() const { return whole > 0 ? std::min(part / whole, 1.0) : 0; }
  [[nodiscard]] bool is_near(const Stretch& other, Duration margin) const {
    return from.at <= other.until.at + margin && other.from.at <= until.at + margin;
  }
  // Most of the other lies within this one.
  [[nodiscard]] bool accounts_for(const Stretch& other) const {
    return count > 0 &&
           2 * (std::min(until.at, other.until.at) - std::max(from.at, other.from.at)) >= other.length();
  }
  explicit operator bool() const { return count > 0; }

  Mark from, until, largest_at;
  std::int64_t count = 0;
  std::int64_t count_in_run = 0;  // where this is the worst of several
  double part = 0, whole = 0, largest = 0;
};

// The stretch in which the part exceeds a share of the whole by most. This is Kadane's maximum subarray.
class WorstShare {
 public:
  // With `fewest` above one, a stretch must exceed the share also without its largest part.
  explicit WorstShare(double tolerable, std::int64_t fewest = 1) : tolerable_(tolerable), fewest_(fewest) {}

  void add(const Stretch& observation);
  // Some of the whole with none of the part.
  void pass(double whole) { passed_ += whole; }

  [[nodiscard]] const Stretch& worst() const { return worst_; }
  [[nodiscard]] double excess() const { return excess_of(worst_); }

 private:
  [[nodiscard]] double excess_of(const Stretch& stretch) const {
    return stretch.part - tolerable_ * stretch.whole;
  }

  double tolerable_;
  std::int64_t fewest_;
  Stretch current_, worst_;
  double passed_ = 0;
};

// Rare events, grouped where they lie close together.
class Clusters {
 public:
  void add(const Stretch& event);

  [[nodiscard]] const Stretch& all() const { return all_; }
  // The group with the largest sum, among those that are not near `except`.
  [[nodiscard]] Stretch worst(Duration run_length, const Stretch& except = {}) const;

 private:
  std::vector<Stretch> groups_;
  Stretch all_;
};

}  // namespace gcsmith
