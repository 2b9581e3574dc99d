#pragma once

#include <vector>

#include "sim/heap/population.h"

namespace gcsmith {

// The streams of small objects, taken together. The collector sees one sum of bytes; it is split into a
// cohort for each stream only when something is about to look at the heap.
class Flow {
 public:
  explicit Flow(Population& population) : population_(population) {}

  [[nodiscard]] double bytes_per_second() const { return bytes_per_second_; }
  [[nodiscard]] double seconds_per_byte() const { return seconds_per_byte_; }
  // The size of the object that will not fit when a space runs out.
  [[nodiscard]] Bytes request() const { return request_; }
  [[nodiscard]] Space& target() const { return *target_; }

  void set_rate(std::uint32_t source, double bytes_per_second, Duration now);
  // The target has taken in this much more.
  void add(Bytes bytes) { unassigned_ += bytes; }
  // Gives the target its cohorts up to now.
  void settle(Duration now);
  void aim(Space& target, Duration now) {
    if (&target == target_) return;
    settle(now);
    target_ = &target;
  }

 private:
  struct Tap {
    std::uint32_t source = 0;
    double bytes_per_second = 0;
    Duration since{};
    double owed = 0;  // bytes from `since` to `changed`
    Duration changed{};
    Duration blur{};  // so short beside its lifetimes that births within it can be taken as even
  };
  static constexpr std::size_t closed = ~std::size_t{0};

  void settle(Tap& tap, Duration now);

  Population& population_;
  Space* target_ = nullptr;
  std::vector<Tap> taps_;
  std::vector<std::size_t> tap_of_source_;
  double bytes_per_second_ = 0, seconds_per_byte_ = 0, objects_per_second_ = 0;
  Bytes request_, unassigned_;
};

}  // namespace gcsmith
