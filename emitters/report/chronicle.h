#pragma once

// The episodes of a run, thinned to what a page can hold. Of each stretch the longest pause is kept, and the
// flows are added up.

#include "emitters/explain/commentary.h"
#include "emitters/explain/recent_lines.h"

namespace gcsmith {

// The heap at one moment. Without a simulation, it has only what the log shows.
struct Picture {
  PerPool<Usage> pools;
  std::optional<HeapMap> map;
  decltype(Tenuring::ages) ages{};
  std::string regions;  // for each cell of G1's grid, a letter for its kind and a digit for how full it is
  Size live;
};

struct Entry {
  double at = 0;  // seconds; in a log without stamps, the episode's number
  Comment comment;
  Duration pause{};
  bool is_pause = false;
  Count threshold;
  Picture before, after;
  std::int64_t line = 0;
  std::vector<std::string> lines;

  // Of the whole stretch.
  double seconds = 0, allocated = 0, promoted = 0;
  bool knows_promotion = false;
  Bytes freed_from, freed_to;  // the heap around one episode that freed some, since a kept pause may not have
};

struct PhaseMark {
  double at = 0;
  PhaseKind kind{};
  Duration duration{};
};

class Chronicle final : public EventSink {
 public:
  // `catch_up` makes `lines` hold all that has been written. It keeps from `most` to twice as many entries.
  Chronicle(const Phrasebook& words, RecentLines& lines, std::function<void()> catch_up, std::size_t most);

  void add(const Episode& episode);
  // After the last episode.
  void finish() { quote_on(); }
  void on(const ConcurrentWork& work) override;
  void on(const LogBreak& log_break) override;

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::vector<PhaseMark>& phases() const { return phases_; }
  [[nodiscard]] std::int64_t stride() const { return stride_; }
  [[nodiscard]] bool has_times() const { return has_times_; }

 private:
  double place(Time time);
  void describe(Entry& entry, const Episode& episode);
  void quote_on();
  void add_flows(Entry& entry, const Episode& episode, double at);
  void halve();

  const Phrasebook& words_;
  RecentLines& lines_;
  std::function<void()> catch_up_;
  std::size_t most_;
  std::vector<Entry> entries_;
  std::vector<PhaseMark> phases_;
  std::int64_t stride_ = 1, count_ = 0;
  std::int64_t quoting_up_to_ = 0;  // the last entry's last line, until the next episode
  double phase_span_ = 0;
  EventClock clock_;
  double latest_ = 0, offset_ = 0;
  bool has_times_ = false, follows_on_ = true, has_open_end_ = false;
  // As the last episode that had them left them.
  Size heap_, live_;
  double heap_at_ = 0;
  decltype(Tenuring::ages) ages_{};
  std::optional<HeapMap> map_;
  std::array<std::optional<HeapMap>, 2> cycle_began_;  // of ZGC, where a minor cycle runs inside a major one
};

}  // namespace gcsmith
