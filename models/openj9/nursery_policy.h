#pragma once

// How large the nursery and its survivor space are, and which ages are tenured.
// Source: MemorySubSpaceSemiSpace.cpp and Scavenger.cpp.

#include "models/openj9/options.h"

namespace gcsmith::openj9 {

inline constexpr std::size_t last_age = 14;

// The bytes that a scavenge copied, by their age after it.
struct Copies {
  std::array<Bytes, last_age + 2> flipped{}, tenured{};
};

class NurseryPolicy {
 public:
  explicit NurseryPolicy(const Options& options);

  [[nodiscard]] Bytes size() const { return size_; }
  [[nodiscard]] Bytes survivor() const { return survivor_; }
  [[nodiscard]] Bytes allocate() const { return size_ - survivor_; }
  [[nodiscard]] std::int64_t tilt() const { return allocate() / (size_ / 100); }
  // An object is tenured if the bit of its age is set.
  [[nodiscard]] std::uint32_t tenure_mask() const;
  [[nodiscard]] std::int64_t adaptive_age() const { return age_; }

  // After a scavenge, in this order. `concurrent` is what the application allocated during it.
  void tilt_for(Bytes flipped, Bytes not_flipped, Bytes concurrent = {});
  // The size that the time spent scavenging asks for.
  Bytes wanted_size(Duration scavenging, Duration period);
  void resize(Bytes size, Bytes occupied);
  void adapt_age(Bytes flipped, const Copies& copies);

 private:
  [[nodiscard]] const Copies& past(std::size_t scavenges_ago) const {
    return history_[(newest_ + history_.size() + 1 - scavenges_ago) % history_.size()];
  }
  [[nodiscard]] Bytes usual_first_survivors() const;
  [[nodiscard]] bool has_stopped_dying(std::size_t age, Bytes usual) const;
  [[nodiscard]] bool always_survives(std::size_t age) const;

  const Options& options_;
  Bytes size_, survivor_;
  double survivor_share_ = 0.5;
  double mean_flipped_, mean_change_, last_flipped_, mean_concurrent_ = 0;
  double time_ratio_ = 0;
  std::int64_t age_;
  std::array<Copies, 15> history_{};
  std::size_t newest_ = 0;
};

}  // namespace gcsmith::openj9
