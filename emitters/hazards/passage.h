#pragma once

// A stretch of a log with the events that it shows. Hazards change passages, and keep the events in step.

#include "emitters/placement.h"

namespace gcsmith {

struct Line {
  std::string text;         // with its line feed
  std::int64_t number = 0;  // as the JVM wrote it; 0 for a line that was added
};

struct Passage {
  // These name the hazard in the events. The second is for when some of the text is left.
  void destroy(std::string_view hazard);
  void damage(std::string_view hazard);
  void append(Passage next);

  [[nodiscard]] bool has_pause() const;
  [[nodiscard]] std::size_t size() const;
  template <class Event>
  [[nodiscard]] bool has() const {
    return std::ranges::any_of(
        events, [](const PlacedEvent& each) { return std::holds_alternative<Event>(each.event); });
  }

  std::vector<Line> lines;
  std::vector<PlacedEvent> events;
  Moment at;  // about when it was written
  std::int64_t jvm = 1;
};

class PassageSink {
 public:
  virtual ~PassageSink() = default;
  virtual void take(Passage passage) = 0;
  virtual void finish() {}
};

class PassageList final : public PassageSink {
 public:
  void take(Passage passage) override { passages.push_back(std::move(passage)); }

  std::vector<Passage> passages;
};

}  // namespace gcsmith
