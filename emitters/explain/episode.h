#pragma once

// The events that a reader is told of one by one: pauses, stalls, and concurrent work that frees memory.

#include <functional>

#include "emitters/placement.h"
#include "sim/event_clock.h"
#include "sim/reason.h"

namespace gcsmith {

// All of it is lent for the length of a call.
struct Episode {
  enum class Kind : std::uint8_t { pause, cycle, freed, stall };

  [[nodiscard]] Size heap_after() const;

  Kind kind = Kind::pause;
  const Collection& main;             // for the other kinds, one that has their figures
  const Collection* inner = nullptr;  // it ran inside the pause
  Time at;
  Size region;
  std::int64_t line = 0, last_line = 0;  // 0 where it is not known

  // Known to a simulation only.
  const HeapMap* before = nullptr;
  const HeapMap* after = nullptr;
  std::span<const Reason> reasons;
  std::span<const note::Liveness> surveys;  // of G1's regions, before and after
};

class EpisodeFinder final : public EventSink {
 public:
  using Use = std::function<void(const Episode&)>;

  // For a log. With a writer, for a simulation whose events go to that writer first.
  explicit EpisodeFinder(Use use, LogWriter* log = nullptr);

  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const Stall& stall) override;
  void on(const Note& note) override;

  Reasons reasons;  // the model adds to these

 private:
  template <class Event>
  const Shown& place(const Event& event) {
    static const Shown nowhere;
    return placer_ ? placer_->place(event) : nowhere;
  }
  void tell_pause(const Stop& stop, std::size_t index, const Shown& shown);

  Use use_;
  std::optional<Placer> placer_;
  EventClock clock_;
  Size region_;
  std::vector<note::Liveness> surveys_;
};

}  // namespace gcsmith
