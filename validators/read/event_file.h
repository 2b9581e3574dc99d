#pragma once

// Reads the JSON Lines that `--truth` and `parse` write.

#include <istream>
#include <optional>

#include "emitters/placement.h"

namespace gcsmith {

struct StoredEvent : PlacedEvent {
  bool is_last = false;  // of a truth file
  Count lines_in_log;
};

class EventFile {
 public:
  // Reads the header. This and `next` throw InputError with the name and the line.
  EventFile(std::istream& input, std::string name);

  std::optional<StoredEvent> next();
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::int64_t line() const { return line_; }
  // It came from a simulation, not from `parse`.
  [[nodiscard]] bool is_truth() const { return is_truth_; }
  [[nodiscard]] bool has_hazards() const { return has_hazards_; }

 private:
  bool read_line();

  std::istream& input_;
  std::string name_, text_;
  std::int64_t line_ = 0;
  bool is_truth_ = false, has_hazards_ = false;
};

}  // namespace gcsmith
