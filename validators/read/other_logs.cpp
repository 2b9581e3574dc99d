#include "validators/read/other_logs.h"

#include <fmt/core.h>

#include <string>
#include <vector>

namespace gcsmith {
namespace {

struct OtherLog {
  std::vector<std::string_view> signs;
  std::string description;
};

std::vector<OtherLog> other_logs() {
  constexpr std::string_view flags =
      "-Xlog:gc*:file=gc.log (on JDK 8: -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps)";
  const auto of_a_jvm = [&](std::string_view what, std::string_view where) {
    return fmt::format("{}, not a GC log. To get one, {} {}", what, where, flags);
  };
  const auto of_another_runtime = [&](std::string_view what) {
    return fmt::format("the log of {}, which is not a JVM. gcsmith reads what java writes with {}", what,
                       flags);
  };
  return {
      {{"], collections [", "] overhead, spent ["},
       of_a_jvm("the GC monitor of Elasticsearch or OpenSearch",
                "look for logs/gc.log on the node, or add to jvm.options")},
      {{"Detected pause in JVM or host machine", "' had collection(s): "},
       of_a_jvm("Hadoop's JvmPauseMonitor", "add to the daemon's options in hadoop-env.sh or its like")},
      {{"GCInspector.java"},
       of_a_jvm("Cassandra's GCInspector", "look for gc.log beside system.log, or start java with")},
      {{" YGCT "}, of_a_jvm("the output of jstat", "start java with")},
      {{"JAVA PROFILE 1.0."}, of_a_jvm("a heap dump", "start java with")},
      {{" AllocSpace objects", " AllocSpace bytes", "GC_FOR_ALLOC freed", "GC_CONCURRENT freed",
        "GC_EXPLICIT freed"},
       of_another_runtime("Android's runtime")},
      {{" ms clock, "}, of_another_runtime("Go's runtime")},
      {{" ms: Scavenge ", " ms: Mark-sweep ", " ms: Mark-Compact "}, of_another_runtime("V8, as in Node.js")},
  };
}

}  // namespace

std::string_view other_log_of(std::string_view line) {
  static const std::vector<OtherLog> all = other_logs();
  for (const OtherLog& log : all) {
    for (const std::string_view sign : log.signs) {
      if (line.find(sign) != std::string_view::npos) return log.description;
    }
  }
  return {};
}

}  // namespace gcsmith
