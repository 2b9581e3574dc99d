#include "models/collectors.h"

#include <algorithm>

#include "models/cms/cms.h"
#include "models/epsilon/epsilon.h"
#include "models/g1/g1.h"
#include "models/parallel/parallel.h"
#include "models/parnew/parnew.h"
#include "models/serial/serial.h"
#include "models/shared/flag_constraints.h"
#include "models/shared/heap_ergonomics.h"
#include "models/shenandoah/shenandoah.h"
#include "models/zgc/zgc.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

constexpr auto entries = std::to_array<CollectorEntry>({
    {"Serial", "UseSerialGC", plan_serial},
    {"Parallel", "UseParallelGC", plan_parallel},
    {"Epsilon", "UseEpsilonGC", plan_epsilon},
    {"CMS", "UseConcMarkSweepGC", plan_cms},
    {"ParNew", "UseParNewGC", plan_par_new, 0, "", 8},
    {"G1", "UseG1GC", plan_g1, 7},
    {"ZGC", "UseZGC", plan_zgc, 11},
    {"Shenandoah", "UseShenandoahGC", plan_shenandoah, 11, "-XX:ShenandoahGCMode=generational"},
});

struct SelectionTraits {
  int since;
  std::string_view server_default;
  std::string_view conflict;
  bool refuses_disabled_default;
};
constexpr std::array<SelectionTraits, 2> selection_traits{{
    {8, "Parallel",
     "Conflicting collector combinations in option list; please refer to the release notes for the "
     "combinations "
     "allowed",
     false},
    {9, "G1", "Multiple garbage collectors selected", true},
}};

const CollectorEntry& entry_named(std::string_view name) {
  return *std::ranges::find(entries, name, &CollectorEntry::name);
}

bool is_selected(const CollectorEntry& entry, JavaFlags& flags) {
  // ParNew is part of CMS, and Parallel Old of Parallel.
  if (entry.name == "ParNew" && flags.enabled("UseConcMarkSweepGC")) return false;
  return flags.enabled(entry.flag) || (entry.name == "Parallel" && flags.enabled("UseParallelOldGC"));
}

bool is_server_class(JavaFlags& flags, const Host& host) {
  if (flags.enabled("NeverActAsServerClassMachine")) return false;
  if (flags.enabled("AlwaysActAsServerClassMachine")) return true;
  return available_cpus(flags, host) >= 2 && host.memory >= gibibytes(2) - mebibytes(256);
}

const CollectorEntry& default_collector(JavaFlags& flags, const Host& host, const SelectionTraits& traits) {
  const CollectorEntry& serial = entry_named("Serial");
  const CollectorEntry& usual = is_server_class(flags, host) ? entry_named(traits.server_default) : serial;
  if (flags.given(usual.flag)) {
    if (!traits.refuses_disabled_default) return serial;
    throw Refusal("Garbage collector not selected (default collector explicitly disabled)");
  }
  if (&usual != &serial) flags.set_ergonomic(usual.flag, "true");
  return usual;
}

}  // namespace

std::span<const CollectorEntry> collectors() { return entries; }

CollectorPlan plan_jvm(JavaFlags& flags, const Host& host) {
  const SelectionTraits& traits = row_for(flags.jdk(), selection_traits);
  if (flags.enabled("AggressiveHeap")) size_aggressively(flags, host);
  const CollectorEntry* chosen = nullptr;
  for (const CollectorEntry& entry : entries) {
    if (!is_selected(entry, flags)) continue;
    if (chosen != nullptr) throw Refusal("{}", traits.conflict);
    chosen = &entry;
  }
  if (chosen == nullptr) chosen = &default_collector(flags, host, traits);
  if (flags.jdk() < chosen->since)
    throw InputError("{} is modelled from JDK {} on", chosen->name, chosen->since);
  CollectorPlan plan = chosen->plan(flags, host);
  check_constraints(flags, plan.setup);
  return plan;
}

}  // namespace gcsmith
