#pragma once

#include <algorithm>

#include "sim/events.h"

namespace gcsmith {

// The pauses of a log, folded into a few figures. A pause inside another counts once, as the outer one.
class Summary final : public EventSink {
 public:
  void on(const Stop& stop) override {
    for (const Collection& collection : stop.collections)
      add(collection, static_cast<bool>(collection.duration));
  }

  void on(const ConcurrentWork& work) override {
    cycles += work.kind == PhaseKind::cycle && work.ends ? 1 : 0;
  }
  void on(const Stall& stall) override {
    ++stall_count;
    stall_total = std::min(stall_total + *stall.duration, never);
  }

  void add(const Collection& collection, bool is_timed) {
    ++collections;
    if (!is_timed) return;
    if (collection.kind == CollectionKind::full) ++full_count;
    if (collection.nested) return;
    ++pause_count;
    pause_total = std::min(pause_total + *collection.duration, never);
    pause_max = std::max(pause_max, *collection.duration);
  }

  // False for a log that tells of collections and times none of them.
  [[nodiscard]] bool has_pause_times() const { return pause_count > 0 || collections + cycles == 0; }

  std::int64_t collections = 0, cycles = 0, pause_count = 0, full_count = 0, stall_count = 0;
  Duration pause_total{}, pause_max{}, stall_total{};
};

}  // namespace gcsmith
