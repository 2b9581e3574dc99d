#include "emitters/legacy/options.h"

namespace gcsmith {

LegacyOptions legacy_options(JavaFlags& flags, bool has_logging_flags, bool to_file) {
  const auto turn_on = [&](std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      if (!flags.given(name)) flags.set_ergonomic(name, "true");
    }
  };
  if (!has_logging_flags) {
    turn_on({"PrintGCDetails", "PrintGCDateStamps", "PrintGCTimeStamps", "PrintTenuringDistribution",
             "PrintGCApplicationStoppedTime"});
  }
  if (to_file) turn_on({"PrintGC", "PrintGCTimeStamps"});
  if (flags.enabled("PrintGCDetails")) flags.set_ergonomic("PrintGC", "true");

  return {.to_file = to_file || flags.log_file,
          .pauses = flags.enabled("PrintGC"),
          .details = flags.enabled("PrintGCDetails"),
          .causes = flags.enabled("PrintGCCause"),
          .dates = flags.enabled("PrintGCDateStamps"),
          .uptimes = flags.enabled("PrintGCTimeStamps"),
          .tenuring = flags.enabled("PrintTenuringDistribution"),
          .heap_at_gc = flags.enabled("PrintHeapAtGC"),
          .stopped_time = flags.enabled("PrintGCApplicationStoppedTime"),
          .application_time = flags.enabled("PrintGCApplicationConcurrentTime"),
          .flag_listing = flags.listing()};
}

}  // namespace gcsmith
