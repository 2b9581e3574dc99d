#include "models/parnew/parnew.h"

#include "models/serial/serial_collector.h"
#include "models/shared/heap_ergonomics.h"
#include "sim/jdk.h"

namespace gcsmith {

void warn_of_deprecation(JavaFlags& flags, std::string_view what, std::string_view ending) {
  if (flags.jdk() != 8) return;
  flags.notices.push_back(
      {Notice::Route::console,
       fmt::format("{} is deprecated and will likely be removed in a future release{}", what, ending)});
}

void use_par_new(JvmSetup& setup, JavaFlags& flags, std::string_view chosen_by) {
  setup.par_new = true;
  setup.gc_threads = gc_threads(flags, setup.available_cpus);
  if (setup.gc_threads == 0) throw Refusal("The ParNew GC can not be combined with -XX:ParallelGCThreads=0");
  if (flags.enabled_or("UseAdaptiveSizePolicy", false)) {
    flags.notices.push_back(
        {Notice::Route::console,
         fmt::format("disabling UseAdaptiveSizePolicy; it is incompatible with {}.", chosen_by)});
  }
  if (flags.enabled("AlwaysTenure")) flags.set("MaxTenuringThreshold", "0");
}

CollectorPlan plan_par_new(JavaFlags& flags, const Host& host) {
  if (has_unified_logging(flags.jdk()))
    throw Refusal(
        "It is not possible to combine the ParNew young collector with any collector other than CMS.");
  JvmSetup setup = size_heap(flags, host);
  setup.collector = CollectorKind::parnew;
  warn_of_deprecation(flags, "Using the ParNew young collector with the Serial old collector");
  use_par_new(setup, flags, "UseParNewGC");
  return plan_two_generations<SerialCollector>(setup, flags);
}

}  // namespace gcsmith
