#include "sim/engine.h"

#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

struct SafepointTraits {
  int since;
  bool has_cleanup;
};
constexpr std::array<SafepointTraits, 2> safepoint_traits{{{8, true}, {23, false}}};

// The JVM's own objects: small, and alive for good.
Objects jvm_objects() { return {.size = Distribution::fixed(96)}; }

Duration biased_locking_delay(JavaFlags& flags) {
  if (!flags.enabled("UseBiasedLocking")) return never;
  return from_seconds(flags.real("BiasedLockingStartupDelay") / 1000);
}

bool exits_on_error(JavaFlags& flags) {
  const bool exits = flags.enabled("ExitOnOutOfMemoryError");
  return flags.enabled("CrashOnOutOfMemoryError") || exits;
}

}  // namespace

Engine::Engine(const Scenario& scenario, Vm& vm, Collector& collector, JavaFlags& flags)
    : scenario_(scenario),
      vm_(vm),
      collector_(collector),
      agenda_(scenario, vm.timeline.start()),
      mutator_(scenario.streams, vm, collector),
      jvm_source_(vm.population.add(jvm_objects())),
      slowdown_depth_(scenario.slowdowns.size()),
      explicit_gc_(!flags.enabled("DisableExplicitGC")),
      exits_on_error_(exits_on_error(flags)),
      biases_locks_(flags.enabled("UseBiasedLocking")),
      biased_locking_starts_(biased_locking_delay(flags)) {
  for (const Step& step : scenario.steps) {
    const bool makes_objects = step.action == Action::allocate || step.action == Action::load_classes;
    step_sources_.push_back(makes_objects ? vm.population.add(step.objects) : jvm_source_);
  }
  collector.boot(jvm_source_);
}

JvmExit Engine::run(EventSink& sink, const bool& stop_requested) {
  Timeline& timeline = vm_.timeline;
  timeline.report_to(sink);
  if (boot()) play(stop_requested);
  vm_.flow.settle(timeline.application_time());
  if (vm_.ending == Ending::normal || !exits_on_error_) collector_.finish();
  timeline.spend_about(400us);

  JvmExit exit{.at = timeline.now(),
               .ending = vm_.ending,
               .abrupt = vm_.ending != Ending::normal && exits_on_error_,
               .running = timeline.since_last_stop(),
               .map = collector_.map(),
               .application_time = timeline.application_time(),
               .allocated = timeline.allocated()};
  for_each_pool(*exit.map, [&](Pool pool, Usage usage) { exit.pools[pool] = usage; });
  sink.on(exit);
  return exit;
}

bool Engine::boot() {
  constexpr double pre_touch_nanoseconds_per_byte = 0.25;
  Timeline& timeline = vm_.timeline;
  const JvmSetup& setup = vm_.setup;
  timeline.spend_about(vm_.start_up.heap_ready);
  if (setup.pre_touch || setup.fills_heap_file)
    timeline.wait(from_nanoseconds(as_double(setup.initial_heap) * pre_touch_nanoseconds_per_byte));
  const Bytes region = std::max(setup.g1.region, setup.shenandoah.region);
  timeline.sink().on(JvmStart{.jdk = is_of_openj9(setup.collector) ? Count{} : setup.jdk,
                              .collector = setup.collector,
                              .at = timeline.now(),
                              .cpus = setup.available_cpus,
                              .memory = setup.host.memory,
                              .min_heap = setup.min_heap,
                              .initial_heap = setup.initial_heap,
                              .max_heap = setup.max_heap,
                              .region_size = region ? Size{region} : Size{},
                              .setup = &setup});
  timeline.wait(vm_.start_up.main_runs / 4);
  collector_.report_start();
  timeline.wait(vm_.start_up.main_runs / 4);
  timeline.spend_about(vm_.start_up.main_runs / 3);
  if (biased_locking_starts_ == 0ns) {
    biased_locking_starts_ = never;
    pause_for(Operation::enable_biased_locking);
    timeline.spend_about(5ms);
    pause_for(Operation::revoke_bias);
  }
  timeline.spend_about(3ms);
  return mutator_.load_classes(vm_.population.cohort(jvm_source_, 0, 0, {}));
}

void Engine::play(const bool& stop_requested) {
  const Duration end = scenario_.duration + scenario_.overrun;
  while (!stop_requested) {
    const Duration now = vm_.timeline.application_time();
    const Duration cue = agenda_.next_due(lead());
    const Duration biased_locking = biased_locking_starts_ - lead();
    const Duration next = std::min({cue, mutator_.next_due(), collector_.alarm(), biased_locking});
    if (next > now) {
      if (now >= end || !mutator_.flow_until(std::min(next, end))) return;
    } else if (collector_.alarm() <= now) {
      collector_.wake();
    } else if (mutator_.next_due() <= now) {
      if (!mutator_.act()) return;
    } else if (cue <= now) {
      if (!obey(agenda_.take_next(now, lead()))) return;
    } else {
      biased_locking_starts_ = never;
      pause_for(Operation::enable_biased_locking);
    }
  }
}

bool Engine::obey(const Agenda::Cue& cue) {
  switch (cue.kind) {
    case Agenda::Kind::step: return run_step(cue.index);
    case Agenda::Kind::start_stream:
      announce("start_stream", scenario_.streams[cue.index].name);
      mutator_.start(cue.index, agenda_.end_of(scenario_.streams[cue.index], lead()));
      break;
    case Agenda::Kind::end_stream:
      announce("end_stream", scenario_.streams[cue.index].name);
      mutator_.stop(cue.index);
      break;
    case Agenda::Kind::start_slowdown:
    case Agenda::Kind::end_slowdown: {
      const bool starts = cue.kind == Agenda::Kind::start_slowdown;
      announce(starts ? "start_slowdown" : "end_slowdown", scenario_.slowdowns[cue.index].name);
      slowdown_depth_[cue.index] += starts ? 1 : -1;
      apply_slowdowns();
      break;
    }
  }
  return true;
}

bool Engine::run_step(std::size_t index) {
  const Step& step = scenario_.steps[index];
  announce(name_of(step.action), step.name);
  switch (step.action) {
    case Action::allocate:
    case Action::load_classes: return mutator_.allocate_now(step_sources_[index], step.count);
    case Action::free: release(step.name); break;
    case Action::system_gc:
      if (explicit_gc_) collector_.collect(Operation::collect_on_request, Cause::system_gc);
      break;
    case Action::heap_dump: collector_.collect(Operation::heap_dump, Cause::heap_dump); break;
    case Action::heap_inspection:
      collector_.collect(Operation::heap_inspection, Cause::heap_inspection);
      break;
    case Action::safepoint: pause_for(step.operation); break;
  }
  return true;
}

void Engine::release(const std::string& name) {
  vm_.flow.settle(vm_.timeline.application_time());
  for (std::size_t index = 0; index < scenario_.steps.size(); ++index) {
    if (step_sources_[index] != jvm_source_ && scenario_.steps[index].name == name) {
      vm_.population.release(step_sources_[index]);
    }
  }
  for (std::size_t index = 0; index < scenario_.streams.size(); ++index) {
    if (scenario_.streams[index].name == name) vm_.population.release(mutator_.source_of(index));
  }
}

void Engine::apply_slowdowns() {
  constexpr double slowest = 0.001;
  Conditions all;
  for (std::size_t index = 0; index < slowdown_depth_.size(); ++index) {
    if (slowdown_depth_[index] <= 0) continue;
    const Conditions& each = scenario_.slowdowns[index].conditions;
    all.cpu_speed = std::max(slowest, all.cpu_speed * each.cpu_speed);
    all.cpu_share = std::max(slowest, all.cpu_share * each.cpu_share);
    all.swapped = std::max(all.swapped, each.swapped);
    all.time_to_safepoint = std::max(all.time_to_safepoint, each.time_to_safepoint);
  }
  vm_.costs.set_conditions(all);
}

void Engine::announce(std::string_view action, const std::string& name) const {
  vm_.timeline.sink().on(ScenarioCue{vm_.timeline.now(), std::string(action), name});
}

void Engine::pause_for(Operation operation) {
  constexpr Duration dumping_a_thread = 14us;
  if (operation == Operation::revoke_bias && !biases_locks_) return;
  if (operation == Operation::cleanup && !row_for(vm_.setup.jdk, safepoint_traits).has_cleanup) return;
  vm_.begin_stop(operation);
  if (operation == Operation::thread_dump)
    vm_.timeline.spend_about(dumping_a_thread * (vm_.application.threads + 9));
  vm_.timeline.end_stop();
}

}  // namespace gcsmith
