#pragma once

// What became of each line of a log, so that none is dropped silently.

#include <map>
#include <string>
#include <vector>

#include "sim/vocabulary.h"

namespace gcsmith {

class RecordObserver;

struct LineCounts {
  std::int64_t understood = 0;
  std::int64_t unparsed = 0;  // look like GC output
  std::int64_t skipped = 0;
};

enum class Standing : std::uint8_t {
  impossible,  // its figures contradict each other
  unknown,     // gcsmith does not know the wording
  damage,      // a JVM wrote it, and the file was damaged later
  note,        // nothing is wrong
};
template <>
inline constexpr auto names_of<Standing> = words("impossible", "unknown", "damage", "note");

enum class Listing : std::uint8_t { unparsed, skipped, novelties, damage, notes };
template <>
inline constexpr auto names_of<Listing> = words("unparsed", "skipped", "novelties", "damage", "notes");

class Ledger {
 public:
  static constexpr std::size_t most_shapes = 100;

  struct Entry {
    std::string shape;
    std::int64_t first_line = 0, count = 0;
  };

  explicit Ledger(RecordObserver* observer) : observer_(observer) {}

  // These three count the line. `why` is the damage that explains it, if any does.
  void unparsed(std::int64_t line, std::string_view text, std::string_view why = {});
  // An application's text may be private, so none of it is kept.
  void skipped(std::int64_t line);
  void skipped_for_tags(std::int64_t line, std::string_view level, std::string_view tags);

  void novelty(std::int64_t line, std::string_view what, std::string_view text);
  void damage(std::int64_t line, std::string_view rule, std::string_view message);
  void note(std::int64_t line, std::string_view rule, std::string_view message);

  // In the order in which they were first met.
  [[nodiscard]] std::vector<Entry> entries(Listing listing) const;

  LineCounts counts;

 private:
  // Returns whether it is the first of its shape.
  bool list(Listing listing, std::int64_t line, std::string_view shape);

  RecordObserver* observer_;
  std::array<std::map<std::string, Entry, std::less<>>, names_of<Listing>.size()> entries_;
  std::string shape_;
};

// The part of a line around `position`, in quotes, short enough for a message and safe for a terminal.
std::string excerpt(std::string_view line, std::size_t position = 0);

}  // namespace gcsmith
