#include "app/modelled_flags.h"

#include "app/simulation.h"
#include "models/collectors.h"
#include "sim/jdk.h"

namespace gcsmith {

std::map<std::string, FlagReach> modelled_flags() {
  std::map<std::string, FlagReach> flags;
  const Scenario nothing;
  for (const int jdk : catalogued_jdks) {
    for (const CollectorEntry& entry : collectors()) {
      if (jdk < entry.since || !find_flag(jdk, entry.flag)) continue;
      const Simulation jvm(nothing, {.jdk = jdk,
                                     .java_options = {"-XX:+UnlockExperimentalVMOptions",
                                                      fmt::format("-XX:+{}", entry.flag)}});
      for (const std::string& name : jvm.flags().consulted()) {
        if (find_flag(jdk, name).value_or(FlagSpec{}).topic.empty()) continue;
        flags[name].collectors.insert(name_of(jvm.setup().collector));
        flags[name].jdks.insert(jdk);
      }
    }
  }
  return flags;
}

}  // namespace gcsmith
