#pragma once

// Plays a scenario on a collector, jumping from one decision to the next.

#include "sim/mutator.h"
#include "sim/workload/agenda.h"

namespace gcsmith {

class Engine {
 public:
  Engine(const Scenario& scenario, Vm& vm, Collector& collector, JavaFlags& flags);

  [[nodiscard]] const std::vector<std::string>& unreached() const { return agenda_.unreached(); }

  // Runs to the scenario's end, to an OutOfMemoryError, or until `stop_requested` turns true.
  JvmExit run(EventSink& sink, const bool& stop_requested);

 private:
  [[nodiscard]] Duration lead() const { return vm_.timeline.uptime() - vm_.timeline.application_time(); }
  bool boot();
  void play(const bool& stop_requested);
  bool obey(const Agenda::Cue& cue);
  bool run_step(std::size_t index);
  void release(const std::string& name);
  void apply_slowdowns();
  void announce(std::string_view action, const std::string& name) const;
  void pause_for(Operation operation);

  const Scenario& scenario_;
  Vm& vm_;
  Collector& collector_;
  Agenda agenda_;
  Mutator mutator_;
  std::uint32_t jvm_source_;
  std::vector<std::uint32_t> step_sources_;
  std::vector<int> slowdown_depth_;
  bool explicit_gc_, exits_on_error_, biases_locks_;
  Duration biased_locking_starts_;
};

}  // namespace gcsmith
