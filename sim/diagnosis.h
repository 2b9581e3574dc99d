#pragma once

// What is wrong with a JVM, as a fold over its events. It works alike on a simulation and on a log.

#include <map>

#include "sim/event_clock.h"
#include "sim/heap_trend.h"
#include "sim/quantity.h"

namespace gcsmith {

enum class Ailment : std::uint8_t {
  out_of_memory,
  leak,
  never_collected,
  full_gc_storm,
  premature_promotion,
  fragmentation,
  humongous_churn,
  late_marking,
  stalls,
  explicit_gc,
  metaspace,
  starved_host,
};
template <>
inline constexpr auto names_of<Ailment> = words("out_of_memory", "leak", "never_collected", "full_gc_storm",
                                                "premature_promotion", "fragmentation", "humongous_churn",
                                                "late_marking", "stalls", "explicit_gc", "metaspace",
                                                "starved_host");

struct Symptom {
  Ailment ailment = Ailment::leak;
  Time since;  // an uptime, or the time from the log's first date
  std::int64_t line = 0;
  Quantities evidence;
};

// The JVM's threads were not running for much of the pause.
bool was_starved(const CpuTimes& cpu);

class Diagnosis final : public EventSink {
 public:
  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const Stall& stall) override;
  void on(const Note& note) override;
  void on(const HeapSample& sample) override;
  void on(const JvmExit& exit) override;
  void on(const LogBreak& log_break) override;

  // The gravest first. A healthy JVM has none.
  [[nodiscard]] std::vector<Symptom> symptoms() const;

 private:
  // Events of one sort, and where the first was.
  struct Signs {
    void add(Time at, std::int64_t its_line, Duration duration);

    std::int64_t count = 0, line = 0;
    Time since;
    Duration total{}, longest{};
  };
  // What is known of one JVM's heap.
  struct Life {
    HeapTrend trend;
    Size region, max_heap;
    Signs fulls_in_a_row;
  };

  void examine(const Collection& pause, Time at, const Collection* inner);
  void examine_young(const Collection& young, Time at, const Collection* inner);
  void examine_full(const Collection& full, Time at);
  void examine_cause(Cause cause, Time at, std::int64_t line, Duration duration);
  void add_size(const PoolChange& heap, Time at, std::int64_t line);
  [[nodiscard]] std::optional<Symptom> leak() const;
  [[nodiscard]] std::optional<Symptom> premature_promotion() const;

  std::int64_t sized_ = 0;  // collections without a stamp
  std::map<std::int64_t, Life> lives_;
  Life* life_ = &lives_[1];
  EventClock clock_;
  Signs pauses_, young_, promoting_, fragmented_, humongous_, overtaken_, stalls_, explicit_, metadata_,
      late_metadata_, starved_, storm_;
  Duration storm_length_{};
  double allocated_ = 0, promoted_ = 0;
  Bytes free_when_fragmented_, metaspace_;
  std::optional<Symptom> death_, never_freed_;
  bool has_triggers_ = false;
};

}  // namespace gcsmith
