#pragma once

#include <optional>

#include "emitters/hazards/passage.h"
#include "emitters/json/event_writer.h"

namespace gcsmith {

// Turns passages into a log and its truth, in which lines have the numbers that they have in that log.
class Press final : public PassageSink {
 public:
  Press(ByteSink& log, ByteSink* truth, const RunDescription& run);

  void take(Passage passage) override;
  void finish() override;
  void flush();

 private:
  void renumber(Shown& shown, const std::vector<Line>& lines) const;
  void write_truth(Passage& passage);

  ByteSink& log_;
  std::string text_;
  std::optional<TruthFile> truth_;
  std::optional<PlacedEvent> exit_;  // held, for the last one has the summary
  bool counts_lines_;
  std::int64_t lines_ = 0, blank_lines_ = 0, jvm_ = 1;
};

}  // namespace gcsmith
