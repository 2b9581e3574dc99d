#include "tests/support/trials.h"

#include <rapidcheck.h>

namespace gcsmith {
namespace {

std::string any_stream() {
  const int time = between(1, 900);
  return fmt::format(
      "[[allocation]]\nrate={}\nsize={}\nlifetime={}\nreference='{}'\nfrom='{}%'\n",
      any_of({fmt::format("'{}MB/s'", between(1, 150)), "{ramp=['0MB/s','90MB/s']}",
              "{burst=['1MB/s','200MB/s'], every='700ms', for='90ms'}"}),
      any_of({"'32B'", "'1KB'", "{uniform=['64B','4KB']}", "{lognormal='300B', sigma=1.5}",
              "{uniform=['50KB','3MB']}"}),
      any_of({fmt::format("'{}ms'", time), fmt::format("{{exponential='{}ms'}}", time / 10 + 1),
              fmt::format("{{lognormal='{}ms', sigma=1}}", time / 5 + 1),
              fmt::format("{{pareto='{}ms', shape=1.5}}", time / 20 + 1)}),
      any_of({"strong", "strong", "strong", "soft", "final", "weak"}), one_in(3) ? between(0, 80) : 0);
}

std::string any_step() {
  return fmt::format(
      "[[step]]\nat='{}%'\n{}\n", between(0, 100),
      any_of({"system_gc=true", "heap_dump=true", "safepoint='thread_dump'",
              fmt::format("load_classes='{}MB'", between(1, 30)),
              fmt::format("allocate='{}KB'\ncount={}\nlifetime='800ms'", between(1, 6000), between(1, 6))}));
}

std::string any_g1_flags(int jdk) {
  std::string flags = "-XX:+UseG1GC -XX:+UnlockExperimentalVMOptions";
  for (const std::string& option : {fmt::format(" -XX:G1HeapRegionSize={}m", 1 << between(0, 2)),
                                    fmt::format(" -XX:InitiatingHeapOccupancyPercent={}", between(0, 80)),
                                    fmt::format(" -XX:G1ReservePercent={}", between(0, 50)),
                                    fmt::format(" -XX:G1HeapWastePercent={}", between(0, 20)),
                                    fmt::format(" -XX:ParallelGCThreads={}", between(1, 5)),
                                    std::string(" -XX:+ExplicitGCInvokesConcurrent"),
                                    std::string(jdk >= 8 ? " -XX:+UseStringDeduplication" : ""),
                                    std::string(jdk >= 12 ? " -XX:G1PeriodicGCInterval=40" : "")}) {
    if (one_in(5)) flags += option;
  }
  return flags;
}

std::string any_concurrent_flags(int jdk) {
  const std::string unlocked = "-XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions ";
  const std::string shared = any_of(
      {"", "", " -XX:ConcGCThreads=1", " -XX:ConcGCThreads=3", jdk >= 13 ? " -XX:SoftMaxHeapSize=14m" : ""});
  if (one_in(2)) {
    return unlocked + "-XX:+UseShenandoahGC" + shared +
           any_of({"", " -XX:-ShenandoahPacing", " -XX:ShenandoahUncommitDelay=300",
                   " -XX:-ExplicitGCInvokesConcurrent"}) +
           (jdk >= 24 && one_in(2)
                ? " -XX:ShenandoahGCMode=generational"
                : " -XX:ShenandoahGCHeuristics=" + any_of({"adaptive", "adaptive", "static", "compact"}));
  }
  return unlocked + "-XX:+UseZGC" + shared +
         (jdk >= 21 && jdk < 24 ? any_of({" -XX:+ZGenerational", " -XX:-ZGenerational"}) : "") +
         any_of({"", " -XX:ZCollectionInterval=1", " -XX:ZFragmentationLimit=60",
                 jdk >= 13 ? " -XX:ZUncommitDelay=1" : ""});
}

std::string any_gc_flags(int jdk) {
  const bool is_concurrent = jdk > 10 && one_in(2);
  const int heap = between(is_concurrent ? 48 : 16, 200);
  std::string flags = any_of({"-XX:+UseSerialGC", "-XX:+UseParallelGC"});
  if (jdk <= 8 && one_in(6)) flags = "-XX:+UseParNewGC";
  if (jdk <= 13 && one_in(2)) {
    flags = "-XX:+UseConcMarkSweepGC";
    for (const char* option : {" -XX:+CMSScavengeBeforeRemark", " -XX:+ExplicitGCInvokesConcurrent",
                               " -XX:-CMSParallelRemarkEnabled", " -XX:+CMSClassUnloadingEnabled",
                               " -XX:CMSInitiatingOccupancyFraction=20",
                               " -XX:CMSMaxAbortablePrecleanTime=50", " -XX:-CMSPrecleaningEnabled"}) {
      if (one_in(4)) flags += option;
    }
    if (jdk <= 8 && one_in(4)) flags += any_of({" -XX:-UseParNewGC", " -XX:+CMSIncrementalMode"});
  }
  if (jdk > 6 && one_in(2)) flags = any_g1_flags(jdk);
  if (is_concurrent) flags = any_concurrent_flags(jdk);
  if (jdk > 10 && one_in(10)) flags = "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC";
  flags += fmt::format(" -Xmx{}m -Xms{}m", heap, one_in(2) ? heap : between(8, heap));
  for (const std::string& option :
       {fmt::format(" -Xmn{}m", between(3, heap - 2)), fmt::format(" -XX:SurvivorRatio={}", between(1, 20)),
        fmt::format(" -XX:MaxTenuringThreshold={}", between(0, 15)),
        fmt::format(" -XX:PretenureSizeThreshold={}k", between(1, 900)),
        fmt::format(" -XX:MaxGCPauseMillis={}", between(1, 9)), std::string(" -XX:-UseAdaptiveSizePolicy"),
        std::string(" -XX:-UseCompressedOops"), std::string(" -XX:MaxHeapFreeRatio=50"),
        std::string(jdk < 8 ? " -XX:MaxPermSize=30m" : " -XX:MaxMetaspaceSize=30m"),
        std::string(" -XX:-UseTLAB"), std::string(" -Xshare:off")}) {
    if (one_in(7)) flags += option;
  }
  return flags;
}

std::string any_openj9_flags() {
  const int heap = between(16, 200);
  std::string flags = fmt::format("-Xmx{}m -Xgcpolicy:{}", heap,
                                  any_of({"gencon", "gencon", "gencon", "optthruput", "optavgpause"}));
  for (const std::string& option :
       {fmt::format(" -Xms{}m", between(heap / 2 + 1, heap)),
        fmt::format(" -Xmn{}m", between(1, heap / 2 - 1)),
        fmt::format(" -Xgc:scvTenureAge={}", between(1, 14)), fmt::format(" -Xgcthreads{}", between(1, 9)),
        std::string(" -Xgc:concurrentScavenge"), std::string(" -Xnoloa"), std::string(" -Xloainitial0.3"),
        any_of({" -Xcompactgc", " -Xnocompactgc"}), std::string(" -Xconcurrentbackground0"),
        std::string(" -XX:+IdleTuningGcOnIdle -XX:IdleTuningMinIdleWaitTime=1")}) {
    if (one_in(5)) flags += option;
  }
  return flags;
}

std::string any_legacy_logging(int jdk) {
  std::string flags;
  if (jdk > 6) flags += any_of({"-XX:+PrintGCCause ", "-XX:-PrintGCCause "});
  if (jdk > 7 && one_in(3)) flags += "-XX:+PrintGCID ";
  if (jdk > 7 && one_in(3)) flags += "-XX:+PrintStringDeduplicationStatistics ";
  if (one_in(4))
    flags += any_of({"-XX:+UnlockDiagnosticVMOptions -XX:+G1PrintHeapRegions ",
                     "-XX:+UnlockDiagnosticVMOptions -XX:+G1PrintRegionLivenessInfo "});
  for (const char* flag : {"+PrintReferenceGC", "+PrintAdaptiveSizePolicy", "+PrintPromotionFailure",
                           "+PrintJNIGCStalls", "PrintFLSStatistics=2"}) {
    if (one_in(4)) flags += fmt::format("-XX:{} ", flag);
  }
  for (const char* flag :
       {"PrintGC", "PrintGCDetails", "PrintGCDateStamps", "PrintGCTimeStamps", "PrintTenuringDistribution",
        "PrintHeapAtGC", "PrintGCApplicationStoppedTime", "PrintGCApplicationConcurrentTime"}) {
    flags += fmt::format("-XX:{}{} ", one_in(2) ? '+' : '-', flag);
  }
  return flags + (one_in(2) ? "-Xloggc:gc.log" : "");
}

}  // namespace

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }
bool one_in(int odds) { return between(1, odds) == odds; }

std::string any_of(std::initializer_list<std::string> choices) {
  return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
}

Simulated Trial::run(const std::string& logging) const {
  RC_LOG() << "--jdk " << jdk << " --seed " << seed << " -- " << flags << ' ' << logging << '\n' << scenario;
  return simulate(scenario, jdk, flags + ' ' + logging, {.seed = seed});
}

Trial any_trial() {
  Trial trial{.jdk = one_in(4) ? between(6, 25)
                               : std::stoi(any_of({"6", "7", "8", "8", "11", "11", "17", "21", "25"})),
              .seed = static_cast<std::uint64_t>(between(0, 1000))};
  const int leak_kb = one_in(4) ? between(1, 30'000) : 1;
  trial.immortal_bytes_per_second = leak_kb * 1024.0;
  trial.is_openj9 = one_in(6);
  trial.flags = trial.is_openj9 ? any_openj9_flags() : any_gc_flags(trial.jdk);
  trial.scenario = fmt::format(
      "duration='{}s'\n[application]\njni_critical_share='{}%'\n[[allocation]]\nrate='{}KB/"
      "s'\nsize='64B'\nlifetime='forever'\n",
      between(1, 8), one_in(5) ? 30 : 0, leak_kb);
  if (trial.is_openj9) trial.scenario += any_of({"[jvm]\nvm='openj9'\n", "[jvm]\nvm='openj9-2019'\n"});
  for (int count = between(1, 4); count > 0; --count) trial.scenario += any_stream();
  for (int count = between(0, 4); count > 0; --count) trial.scenario += any_step();
  return trial;
}

std::string any_logging(const Trial& trial) {
  if (trial.is_openj9) return any_of({"-verbose:gc", "-Xverbosegclog:gc.xml"});
  const int jdk = trial.jdk;
  if (jdk <= 8) return any_legacy_logging(jdk);
  std::string flags =
      "-Xlog:" + any_of({"gc", "gc*", "gc*", "gc=debug", "gc*=debug", "gc*=trace", "safepoint", "gc+heap"});
  for (const char* more : {",gc+age=trace", ",gc+heap=debug", ",safepoint", ",gc+phases", ",gc+cpu",
                           ",gc+start=off", ",gc+metaspace=off"}) {
    if (one_in(3)) flags += more;
  }
  std::string decorators;
  for (const std::string_view name : names_of<Decorator>) {
    if (one_in(3)) decorators += fmt::format(",{}", name);
  }
  return flags + "::" + (decorators.empty() ? "none" : decorators.substr(1));
}

}  // namespace gcsmith
