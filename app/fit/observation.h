#pragma once

// What a run shows of its workload. A real log and a simulation are observed in the same way, so that what
// the one's figures hide, the other's hide too.

#include <map>

#include "emitters/explain/episode.h"
#include "sim/diagnosis/diagnosis.h"

namespace gcsmith {

struct Mean {
  void add(double value, double its_weight = 1) {
    sum += value * its_weight;
    weight += its_weight;
  }
  [[nodiscard]] double value() const { return weight > 0 ? sum / weight : 0; }
  explicit operator bool() const { return weight > 0; }

  double sum = 0, weight = 0;
};

enum class Gauge : std::uint8_t {
  allocation,  // these four are bytes per second
  promotion,
  growth,  // of the heap from one young collection to the next
  humongous,
  survivors,
  survivor_age,
  after,
  floor,  // after a collection of old
};
inline constexpr std::size_t gauge_count = index_of(Gauge::floor) + 1;

// A span of application time, in seconds.
struct Span {
  Mean& operator[](Gauge gauge) { return gauges[index_of(gauge)]; }
  const Mean& operator[](Gauge gauge) const { return gauges[index_of(gauge)]; }
  void add(const Span& other, double share = 1);

  double from = 0, to = 0;
  double collections = 0, old_collections = 0, humongous_pauses = 0, paused = 0;
  std::array<Mean, gauge_count> gauges{};
};

// What tells of the JVM rather than of its application.
struct Bearings {
  JvmStart start;
  Bytes first_capacity, capacity, most_used, region;
  Mean young_capacity, eden, survivor_capacity, marking_occupancy, parallelism;
  Bytes largest_young, first_metaspace, last_metaspace;
  std::int64_t workers = 0, max_threshold = 0;
  bool is_generational = false, has_parallel_young = false, is_from_birth = false;
};

class Observation final : public EventSink {
 public:
  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const Stall& stall) override;
  void on(const JvmExit& exit) override;
  void on(const LogBreak& log_break) override;

  // Becomes the other one with all its times and counts multiplied by `share`. Rates and sizes stay.
  void become_share_of(const Observation& other, double share);
  [[nodiscard]] Span whole() const;
  // Spread over spans with those edges.
  [[nodiscard]] std::vector<Span> between(const std::vector<double>& edges) const;

  std::vector<Span> spans;  // each ends with a collection; there are at most some thousands
  Bearings bearings;
  std::map<Cause, std::vector<double>> requests;  // the times of the first collections that were asked for
  std::map<Cause, Span> all_requests;
  double length = 0, stalled = 0;
  std::int64_t pauses = 0;

 private:
  void add(const Episode& episode);
  void set_origin(const Episode& episode);
  void take_bearings(const Episode& episode);
  void measure(const Episode& episode, Span& span, double now);
  void close(Span span);
  double application_time(Duration at);

  EpisodeFinder finder_{[this](const Episode& episode) { add(episode); }};
  Span open_;
  std::int64_t stride_ = 1, closed_ = 0;
  std::optional<double> origin_;
  double paused_ = 0;
  Size last_heap_, last_young_;
  Count last_humongous_;
  bool awaits_floor_ = false, resumes_ = false;
};

// Observes each JVM of a log by itself.
class Observations final : public EventHandler<Observations> {
 public:
  template <class Event>
  void handle(const Event& event) {
    present_->observation.on(event);
    present_->diagnosis.on(event);
  }
  void handle(const Note& /*note*/) {}
  void handle(const HeapSample& /*sample*/) {}
  void handle(const GcRequest& /*request*/) {}
  void handle(const ScenarioCue& /*cue*/) {}
  void handle(const LogBreak& log_break);

  struct Run {
    Observation observation;
    Diagnosis diagnosis;
  };
  // That with the most collections.
  [[nodiscard]] const Run& longest() const;
  [[nodiscard]] std::size_t count() const { return runs_.size(); }

 private:
  std::map<std::int64_t, Run> runs_;
  Run* present_ = &runs_[1];
};

}  // namespace gcsmith
