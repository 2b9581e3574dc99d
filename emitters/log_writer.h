#pragma once

#include <vector>

#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

// How a log's view of a stop differs from what happened.
enum class Regrouping : std::uint8_t {
  none,
  split,   // a nested full collection is shown as a pause of its own
  merged,  // a full collection's pools start from where the young one before it did
};
template <>
inline constexpr auto names_of<Regrouping> = words("", "split", "merged");

Stop regrouped(const Stop& stop, Regrouping how);

struct ShownCollection {
  Count index;  // in the stop
  Count line;
  bool timed = false;  // its duration is printed
};

// An event's place in a log.
struct Shown {
  Count first_line, last_line;
  bool safepoint = false;  // the stop's own times are printed
  bool printed = false;    // of concurrent work, whose line may lie inside those of the next stop
  Regrouping regrouping = Regrouping::none;
  std::vector<ShownCollection> collections;
  std::string destroyed_by, damaged_by;  // the hazard that took all of its lines, or some
};

// Lays events out as one JDK would with one set of logging flags.
class LogWriter : public EventSink {
 public:
  explicit LogWriter(ByteSink& sink) : out_(sink) {}

  // Of the last stop.
  [[nodiscard]] const Shown& shown() const { return shown_; }
  [[nodiscard]] virtual bool prints(const ConcurrentWork& work) const = 0;
  [[nodiscard]] TextBuffer& text() { return out_; }

 protected:
  void begin_shown(bool safepoint, Regrouping regrouping) {
    shown_.safepoint = safepoint;
    shown_.regrouping = regrouping;
    shown_.collections.clear();
  }
  // Call just before a collection's first line.
  void show(std::size_t index, bool timed) {
    shown_.collections.push_back({static_cast<std::int64_t>(index), out_.lines() + 1, timed});
  }

 private:
  TextBuffer out_;
  Shown shown_;
};

// The collection that ran inside the one at that index, if any.
inline const Collection* nested_in(const Stop& stop, std::size_t index) {
  const bool has_one = index + 1 < stop.collections.size() && stop.collections[index + 1].nested;
  return has_one ? &stop.collections[index + 1] : nullptr;
}

}  // namespace gcsmith
