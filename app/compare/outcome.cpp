#include "app/compare/outcome.h"

#include "sim/overview.h"

namespace gcsmith {

Outcome outcome_of(const Scenario& scenario, const RunSettings& settings) {
  Overview overview;
  const JvmExit exit = Simulation(scenario, settings).run(overview);
  // Stalls and pacing show only as uptime that the application did not get, and so does the JVM's start.
  EventSink nowhere;
  const Scenario nothing;
  const Duration start = *Simulation(nothing, settings).run(nowhere).at.uptime;
  const Summary& pauses = overview.pauses;
  const double running = seconds(*exit.application_time);
  const double whole = std::max(seconds(*exit.at.uptime - start), running + seconds(pauses.pause_total));
  const Bytes footprint = std::max(*overview.heap_capacity, *exit.pools[Pool::heap].capacity);
  return {{whole > 0 ? 100 * running / whole : 100, in_ms(overview.histogram.percentile(0.5)),
           in_ms(overview.histogram.percentile(0.99)), in_ms(pauses.pause_max),
           static_cast<double>(pauses.pause_count), static_cast<double>(pauses.full_count),
           in_ms(pauses.stall_total), ratio(footprint, mebibytes(1)),
           ratio(*overview.mean_after_gc(), mebibytes(1))},
          exit.ending > Ending::normal ? exit.at.uptime : Time{}};
}

}  // namespace gcsmith
