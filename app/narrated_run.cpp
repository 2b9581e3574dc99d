#include "app/narrated_run.h"

namespace gcsmith {

NarratedRun::NarratedRun(const Scenario& scenario, const RunSettings& settings, ByteSink& log,
                         EpisodeFinder::Use use, bool surveys_regions)
    : simulation_(scenario, settings),
      writer_(simulation_.logs().front().make_writer(log)),
      finder_(std::move(use), writer_.get()) {
  simulation_.record_reasons(finder_.reasons, surveys_regions);
}

JvmExit NarratedRun::run(std::vector<EventSink*> sinks) {
  sinks.insert(sinks.begin(), {writer_.get(), &finder_});
  EventFanOut all(std::move(sinks));
  const JvmExit exit = simulation_.run(all);
  text().flush();
  return exit;
}

}  // namespace gcsmith
