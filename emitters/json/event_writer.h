#pragma once

// Events as JSON Lines: what `parse` prints, and with a log's layout beside it, the truth.

#include "emitters/json/json_lines.h"
#include "emitters/placement.h"
#include "emitters/run_description.h"

namespace gcsmith {

// For events that were read from a log.
class EventWriter final : public EventHandler<EventWriter> {
 public:
  explicit EventWriter(ByteSink& sink);

  template <class Event>
  void handle(const Event& event) {
    json_.begin_line();
    json_("event", event_name<Event>);
    describe(json_, event);
    if constexpr (requires { event.line; })
      json_.object("shown", [&] { json_("first_line", Count{event.line}); });
    json_.end_line();
  }
  void handle(const Note& /*note*/) {}

  void flush() { json_.flush(); }

 private:
  JsonLines json_;
};

class TruthFile {
 public:
  TruthFile(ByteSink& sink, const RunDescription& run);

  template <class Event>
  void write(const Event& event, const Shown& shown) {
    expectation_.add(event, shown);
    write_line(event, shown, [] {});
  }
  // The last event. `lines` counts the log's lines of GC output, unless a hazard has blurred that.
  void end(const JvmExit& exit, const Shown& shown, Count lines);
  void flush() { json_.flush(); }

 private:
  template <class Event, class More>
  void write_line(const Event& event, const Shown& shown, More write_more) {
    json_.begin_line();
    json_("event", event_name<Event>);
    describe(json_, event);
    json_.object("shown", [&] {
      describe(json_, shown);
      write_more();
    });
    json_.end_line();
  }

  JsonLines json_;
  Expectation expectation_;
};

// The truth of a log as it is written. Each event must have gone to the log first.
class TruthWriter final : public EventHandler<TruthWriter> {
 public:
  TruthWriter(ByteSink& sink, const RunDescription& run, LogWriter& log)
      : file_(sink, run), placer_(log), text_(log.text()) {}

  template <class Event>
  void handle(const Event& event) {
    file_.write(event, placer_.place(event));
  }
  void handle(const JvmExit& exit) {
    file_.end(exit, placer_.place(exit), text_.lines() - text_.blank_lines());
  }
  // Its lines belong to no event.
  void handle(const Note& note) { placer_.place(note); }

  void flush() { file_.flush(); }

 private:
  TruthFile file_;
  Placer placer_;
  const TextBuffer& text_;
};

// The keys that `parse --summary` and the truth have in common.
void write_pause_figures(JsonLines& json, const Summary& summary);
void write_expectation(JsonLines& json, const Expectation& expectation);

}  // namespace gcsmith
