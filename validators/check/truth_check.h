#pragma once

// Compares the events read from a log with those that the truth says it shows, in order.

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "validators/check/findings.h"
#include "validators/read/event_file.h"

namespace gcsmith {

class TruthCheck final : public EventSink {
 public:
  // Throws InputError if the file is not a truth file, or is cut short.
  TruthCheck(EventFile& truth, Findings& findings, std::function<std::int64_t()> line_being_read);

  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const HeapSample& sample) override;
  void on(const Stall& stall) override;
  void on(const GcRequest& request) override;
  void on(const JvmExit& exit) override;

  // Reports what the log lacks. `lines` counts its GC lines.
  void finish(std::int64_t last_line, std::int64_t lines);
  [[nodiscard]] std::int64_t values_compared() const { return values_compared_; }

 private:
  template <class Event>
  struct Expected {
    Event event;
    std::int64_t truth_line = 0, log_line = 0;
    bool timed = false;
    std::int64_t first_line = 0, last_line = 0;  // of a stop, or of the exit
  };
  template <class Event>
  using Queue = std::deque<Expected<Event>>;

  struct Queues {
    Queue<JvmStart> starts;
    Queue<Collection> collections;
    Queue<Stop> safepoints;
    Queue<ConcurrentWork> works;
    Queue<Stall> stalls;
    Queue<HeapSample> samples;
    Queue<GcRequest> requests;
    Queue<JvmExit> exits;
    std::optional<Expected<JvmStart>> lost_start;  // a later file of the ring may repeat it
    std::set<std::int64_t> lost_ids;               // the cycles that they began go on

    [[nodiscard]] std::size_t size() const {
      return collections.size() + safepoints.size() + works.size() + stalls.size() + samples.size() +
             requests.size();
    }
  };

  bool read_more();
  Queues* queues_at(std::int64_t line);
  void expect(Stop& stop, const Shown& shown);
  template <class Event>
  const Expected<Event>* front(Queue<Event>& queue);
  template <class Event>
  bool bring_forward(Queue<Event>& queue, std::int64_t line) const;
  void compare_running(std::int64_t line, Time found, Time truth, std::int64_t truth_line);
  template <class Event, class Describe>
  void compare(Queue<Event> Queues::*kind, const Event& found, std::string_view what, Describe describe_both,
               std::int64_t line = 0);
  void compare_collection(const Collection& found);
  template <class Event>
  void report_missing(Queue<Event>& queue, std::string_view what, std::int64_t last_line);

  EventFile& truth_;
  Findings& findings_;
  std::function<std::int64_t()> line_being_read_;
  std::map<std::int64_t, Queues> by_jvm_;
  Queues* filling_ = &by_jvm_[1];
  std::map<std::int64_t, Queues*> stretches_{{0, filling_}};  // by their first line; null where it is damaged
  std::int64_t placed_up_to_ = 0;
  Count expected_lines_;
  bool has_ended_ = false, lost_track_ = false;
  std::int64_t values_compared_ = 0;
};

}  // namespace gcsmith
