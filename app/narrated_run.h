#pragma once

#include "app/simulation.h"
#include "emitters/explain/episode.h"

namespace gcsmith {

// Runs a simulation with its reasons recorded, and tells of each episode with its place in the log.
class NarratedRun {
 public:
  NarratedRun(const Scenario& scenario, const RunSettings& settings, ByteSink& log, EpisodeFinder::Use use,
              bool surveys_regions);

  JvmExit run(std::vector<EventSink*> sinks);
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] TextBuffer& text() const { return writer_->text(); }

 private:
  Simulation simulation_;
  std::unique_ptr<LogWriter> writer_;
  EpisodeFinder finder_;
};

}  // namespace gcsmith
