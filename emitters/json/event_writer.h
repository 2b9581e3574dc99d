#pragma once

// Events as JSON Lines: what `parse` prints, and with a log's layout beside it, the truth.

#include "emitters/json/json_lines.h"
#include "sim/summary.h"

namespace gcsmith {

struct RunDescription {
  std::string scenario;
  std::int64_t seed = 0;
  std::vector<std::string> gc_flags, logging_flags;
};

class EventWriter final : public EventHandler<EventWriter> {
 public:
  // For events that were read from a log.
  explicit EventWriter(ByteSink& sink);
  // For a simulation. Each event must have gone to `log` first.
  EventWriter(ByteSink& sink, const RunDescription& run, LogWriter& log);

  template <class Event>
  void handle(const Event& event) {
    json_.begin_line();
    json_("event", event_name<Event>);
    describe(json_, event);
    json_.object("shown", [&] { write_place(event); });
    json_.end_line();
  }

  // Its lines belong to no event.
  void handle(const Note& /*note*/) { lines_ = log_->text().lines(); }

  void flush() { json_.flush(); }

 private:
  void begin_header();
  void write_pauses(const Stop& stop);
  void write_expected_summary();

  template <class Event>
  void write_place(const Event& event) {
    if (log_ == nullptr) {
      if constexpr (requires { event.line; }) json_("first_line", Count{event.line});
      return;
    }
    if (const std::int64_t lines = log_->text().lines(); lines > lines_) {
      if constexpr (std::is_same_v<Event, Stall>) summary_.on(event);
      json_("first_line", Count{lines_ + 1});
      json_("last_line", Count{lines});
      lines_ = lines;
    }
    if constexpr (std::is_same_v<Event, Stop>) write_pauses(event);
    if constexpr (std::is_same_v<Event, ConcurrentWork>) {
      json_("printed", log_->prints(event));
      if (log_->prints(event)) summary_.on(event);
    }
    if constexpr (std::is_same_v<Event, JvmExit>) write_expected_summary();
  }

  JsonLines json_;
  LogWriter* log_ = nullptr;
  std::int64_t lines_ = 0;
  Summary summary_;
};

// The keys that `parse --summary` and the truth have in common.
void write_pause_figures(JsonLines& json, const Summary& summary);

}  // namespace gcsmith
