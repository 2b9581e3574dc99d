#include "app/size_limit.h"

#include "scenarios/quantities.h"

namespace gcsmith {

void stretch_to_size(Scenario& scenario, const RunSettings& settings, Bytes size) {
  constexpr Bytes enough_to_judge = mebibytes(16);
  constexpr int margin = 3;
  Simulation trial(scenario, settings);
  DiscardingSink nowhere;
  const std::unique_ptr<LogWriter> log = trial.logs().front().make_writer(nowhere);
  SizeLimit limit(log->text(), enough_to_judge);
  EventFanOut sinks({log.get(), &limit});
  const JvmExit exit = trial.run(sinks, limit.is_reached());
  if (scenario.streams.empty() && scenario.steps.empty()) return;

  const Duration needed = scaled(*exit.application_time, ratio(size, std::max(log->text().size(), Bytes{1})));
  if (needed > longest_run)
    throw InputError("--size: this scenario would take more than ten years to write that much");
  scenario.duration = std::max<Duration>(needed, std::chrono::milliseconds{1});
  scenario.overrun = std::min(scenario.duration * margin, longest_run - scenario.duration);
}

}  // namespace gcsmith
