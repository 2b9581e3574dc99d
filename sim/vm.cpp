#include "sim/vm.h"

#include "sim/heap/consolidate.h"
#include "sim/jdk.h"
#include "sim/metaspace.h"
#include "sim/perm_gen.h"

namespace gcsmith {
namespace {

struct ReferenceTraits {
  int since;
  bool phantoms_hold_their_referent;
};
constexpr std::array<ReferenceTraits, 2> reference_traits{{{8, true}, {9, false}}};

std::unique_ptr<ClassStorage> class_storage(const JvmSetup& setup, JavaFlags& flags,
                                            const StartUp& start_up) {
  if (has_perm_gen(setup.jdk)) return std::make_unique<PermGen>(setup, flags, start_up);
  return std::make_unique<Metaspace>(setup, flags, start_up);
}

}  // namespace

Vm::Vm(JvmSetup jvm, JavaFlags& flags, const Application& app, std::uint64_t run_seed, const ZonedDate& start)
    : setup(std::move(jvm)),
      application(app),
      seed(run_seed),
      start_up(start_up_of(setup)),
      costs(seed, setup.host.cpus, setup.pre_touch),
      timeline(setup.jdk, start, app.threads, costs),
      population(seed),
      flow(population),
      classes(class_storage(setup, flags, start_up)),
      soft_seconds_per_byte_(flags.real("SoftRefLRUPolicyMSPerMB") / 1000 / as_double(mebibytes(1))),
      phantoms_hold_their_referent_(row_for(setup.jdk, reference_traits).phantoms_hold_their_referent),
      unloads_classes_(flags.enabled("ClassUnloading")) {}

// Objects die at the start of a millisecond, so a heap that fills within one is out of memory.
double Vm::death_clock() const {
  return seconds(std::chrono::floor<std::chrono::milliseconds>(timeline.application_time()));
}

Horizon Vm::horizon(const Space& space, bool clear_soft_references) const {
  const double now = death_clock();
  Horizon horizon;
  horizon.by_reference.fill(now);
  horizon.by_reference[index_of(Reference::soft)] = clear_soft_references ? now : soft_horizon_;
  horizon.by_reference[index_of(Reference::finalized)] = space.last_collected;
  if (phantoms_hold_their_referent_)
    horizon.by_reference[index_of(Reference::phantom)] = space.last_collected;
  return horizon;
}

void Vm::trace(Space& space, bool clear_soft_references, Census& census) {
  const Horizon reach = horizon(space, clear_soft_references);
  population.trace(space, reach, census);
  space.last_collected = reach.by_reference[index_of(Reference::strong)];
}

void Vm::note_collected(Bytes heap_used) {
  const double idle_allowed = as_double(setup.max_heap - heap_used) * soft_seconds_per_byte_;
  soft_horizon_ = std::max(soft_horizon_, death_clock() - idle_allowed);
}

void Vm::unload_classes(bool clear_soft_references) {
  if (unloads_classes_) {
    Census census;
    trace(classes->loaders(), clear_soft_references, census);
    classes->unload_dead(census.bytes);
  }
  classes->move_threshold();
}

void Vm::merge_cohorts(Space& space) { consolidate(space, population, horizon(space, false)); }

}  // namespace gcsmith
