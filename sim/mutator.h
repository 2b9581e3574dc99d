#pragma once

// The application's streams: it sets their rates, and hands their large objects over one by one.

#include <queue>
#include <vector>

#include "sim/collector.h"
#include "sim/workload/scenario.h"

namespace gcsmith {

// A call that returns false has run out of memory.
class Mutator {
 public:
  Mutator(const std::vector<Stream>& streams, Vm& vm, Collector& collector);

  [[nodiscard]] std::uint32_t source_of(std::size_t stream) const { return streams_[stream].source; }

  void start(std::size_t stream, Duration expected_end);
  void stop(std::size_t stream);

  // When a rate changes or a large object is due.
  [[nodiscard]] Duration next_due() const { return queue_.empty() ? never : queue_.top().time; }
  bool act();
  // Lets small objects flow until that time, or until the collector has had to make room.
  bool flow_until(Duration time);

  // Objects that a step allocates or loads, all in one instant.
  bool allocate_now(std::uint32_t source, std::int64_t count);
  bool load_classes(const Cohort& loader);

 private:
  struct Running {
    const Stream* stream = nullptr;
    std::uint32_t source = 0;
    Random random;
    bool started = false, ended = false, one_by_one = false;
    std::uint32_t plan = 0;  // numbers its entries in the queue; only the latest counts
    Duration began{}, span{}, shape_ends{}, rate_ends{}, counted_until{};
    double without_noise = 0;
    double bytes_per_second = 0, credit = 0;
    Bytes next_size;
  };
  struct Due {
    Duration time{};
    std::size_t stream = 0;
    std::uint32_t plan = 0;

    friend auto operator<=>(const Due&, const Due&) = default;
  };

  [[nodiscard]] Duration now() const { return vm_.timeline.application_time(); }
  [[nodiscard]] bool is_large(const Running& running) const;
  void review_large_sizes();
  void add_credit(Running& running) const;
  void update_rate(Running& running);
  void schedule(std::size_t stream);
  Bytes draw_size(Running& running) const;
  bool hand_over(std::uint32_t source, Bytes size, Random& random);
  void fill(Bytes bytes);

  Vm& vm_;
  Collector& collector_;
  Traffic traffic_;
  Random step_random_;
  std::vector<Running> streams_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> queue_;
  Bytes large_size_;
  double fraction_owed_ = 0;
};

}  // namespace gcsmith
