#include "app/modelled_flags.h"

#include "app/simulation.h"
#include "models/collectors.h"
#include "sim/jdk.h"

namespace gcsmith {

std::map<std::string, FlagReach> modelled_flags() {
  std::map<std::string, FlagReach> flags;
  const auto add = [&flags](int jdk, const std::vector<std::string>& options) {
    const Scenario nothing;
    const Simulation jvm(nothing, {.jdk = jdk, .java_options = options});
    for (const std::string& name : jvm.flags().consulted()) {
      if (find_flag(jdk, name).value_or(FlagSpec{}).topic.empty()) continue;
      flags[name].collectors.insert(name_of(jvm.setup().collector));
      flags[name].jdks.insert(jdk);
    }
  };
  for (const CollectorEntry& entry : collectors()) {
    std::vector<std::string> options{"-XX:+UnlockExperimentalVMOptions", fmt::format("-XX:+{}", entry.flag)};
    for (const int jdk : catalogued_jdks) {
      if (Releases{entry.since, entry.until}.has(jdk) && find_flag(jdk, entry.flag)) add(jdk, options);
    }
    if (entry.other_mode.empty()) continue;
    options.emplace_back(entry.other_mode);
    add(newest_jdk, options);
  }
  return flags;
}

}  // namespace gcsmith
