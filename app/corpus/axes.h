#pragma once

// The values of the axes, and the flags that they stand for.

#include "emitters/unified/decorators.h"
#include "sim/jdk.h"

namespace gcsmith::axes {

struct Jvm {
  std::string_view name;
  int jdk;  // 0 for OpenJ9
  bool was_run = false;
  VmKind vm = VmKind::hotspot;
};
inline constexpr auto jvms = std::to_array<Jvm>({
    {"17", 17, true},
    {"8", 8, true},
    {"11", 11, true},
    {"21", 21, true},
    {"25", 25, true},
    {"7", 7},
    {"6", 6},
    {"openj9", 0, false, VmKind::openj9},
    {"openj9-2019", 0, false, VmKind::openj9_2019},
    {"9", 9, true},
    {"10", 10, true},
    {"12", 12},
    {"13", 13},
    {"14", 14},
    {"15", 15},
    {"16", 16},
    {"18", 18},
    {"19", 19},
    {"20", 20, true},
    {"22", 22, true},
    {"23", 23, true},
    {"24", 24, true},
});
// These have long-term support, and are drawn more often.
inline constexpr std::size_t common_jvms = 9;

struct Collector {
  std::string_view name;
  CollectorKind kind;
  Releases releases;
  std::string_view flags;
  Releases with_more{0, 0};
  std::string_view more;
};
inline constexpr Releases on_openj9{0, 0};
inline constexpr std::string_view unlock = "-XX:+UnlockExperimentalVMOptions";
inline constexpr auto collectors = std::to_array<Collector>({
    {"g1", CollectorKind::g1, {7}, "-XX:+UseG1GC"},
    {"parallel", CollectorKind::parallel, {6}, "-XX:+UseParallelGC"},
    {"serial", CollectorKind::serial, {6}, "-XX:+UseSerialGC"},
    {"cms", CollectorKind::cms, {6, 13}, "-XX:+UseConcMarkSweepGC"},
    {"zgc", CollectorKind::zgc, {11, 23}, "-XX:+UseZGC", {23, 23}, "-XX:-ZGenerational"},
    {"zgc-generational", CollectorKind::zgc, {21}, "-XX:+UseZGC", {21, 22}, "-XX:+ZGenerational"},
    {"shenandoah", CollectorKind::shenandoah, {11}, "-XX:+UseShenandoahGC"},
    {"shenandoah-generational",
     CollectorKind::shenandoah,
     {24},
     "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational"},
    {"parnew", CollectorKind::parnew, {6, 8}, "-XX:+UseParNewGC"},
    {"epsilon", CollectorKind::epsilon, {11}, "-XX:+UseEpsilonGC"},
    {"gencon", CollectorKind::gencon, on_openj9, "-Xgcpolicy:gencon"},
    {"optthruput", CollectorKind::optthruput, on_openj9, "-Xgcpolicy:optthruput"},
    {"optavgpause", CollectorKind::optavgpause, on_openj9, "-Xgcpolicy:optavgpause"},
});

inline constexpr auto heaps = words("256m", "48m", "2g", "12g", "40g", "3t");

struct LoggingPart {
  std::string_view name, selection;
  std::string_view flags, flags_from_7, flags_from_8;
};
inline constexpr auto logging_parts = std::to_array<LoggingPart>({
    {"terse", "gc", "-XX:+PrintGC"},
    {"details", "gc*", "-XX:+PrintGCDetails"},
    {"ages", "gc+age=trace", "-XX:+PrintTenuringDistribution"},
    {"safepoints", "safepoint", "-XX:+PrintGCApplicationStoppedTime"},
    {"running", "safepoint", "-XX:+PrintGCApplicationConcurrentTime"},
    {"heap", "gc+heap=debug", "-XX:+PrintHeapAtGC"},
    {"references", "gc+ref*=debug,gc+phases+ref=debug", "-XX:+PrintReferenceGC"},
    {"policy", "gc+ergo*=debug,gc+ihop=debug", "-XX:+PrintAdaptiveSizePolicy"},
    {"ids", "gc+phases=debug", "", "-XX:+PrintGCCause", "-XX:+PrintGCID"},
    {"debug", "gc*=debug", "-XX:+PrintPromotionFailure -XX:+PrintJNIGCStalls -XX:PrintFLSStatistics=1", "",
     "-XX:+PrintStringDeduplicationStatistics"},
    {"trace", "gc*=trace", "-XX:PrintFLSStatistics=2",
     "-XX:+UnlockDiagnosticVMOptions -XX:+G1PrintHeapRegions -XX:+G1PrintRegionLivenessInfo"},
});

struct Logging {
  std::string_view name, parts;
};
inline constexpr auto loggings = std::to_array<Logging>({
    {"details", "details"},
    {"terse", "terse"},
    {"ages", "details ages"},
    {"safepoints", "details safepoints"},
    {"heap", "details heap"},
    {"references", "details references"},
    {"policy", "details policy"},
    {"ids", "details ids"},
    {"debug", "details debug"},
    {"trace", "details trace"},
    {"terse-safepoints", "terse safepoints running"},
    {"full", "details ages safepoints"},
    {"everything", "details ages safepoints running heap references policy ids debug"},
});

struct Decoration {
  std::string_view name, unified;
  bool is_legacy_too = false;
};
inline constexpr auto decorations = std::to_array<Decoration>({
    {"default", "uptime,level,tags", true},
    {"dated", "time,uptime,level,tags", true},
    {"date", "time,tags", true},
    {"none", "none", true},
    {"uptime", "uptime"},
    {"utc", "utctime,pid,tags"},
    {"millis", "time,uptimemillis"},
    {"nanos", "uptimenanos,tid,level,tags"},
    {"all", "time,utctime,uptime,timemillis,uptimemillis,timenanos,uptimenanos,hostname,pid,tid,level,tags"},
});

// Flags that bring out other events and wordings. A recipe draws some of those for its collector.
struct Tuning {
  std::string_view collectors;
  Releases releases;
  std::string_view flags;
};
inline constexpr auto tunings = std::to_array<Tuning>({
    {"serial parnew cms", {6}, "-XX:SurvivorRatio=30"},
    {"serial parnew cms", {6}, "-XX:NewRatio=1"},
    {"serial parnew cms g1", {6}, "-XX:MaxTenuringThreshold=2"},
    {"serial parallel g1 cms parnew", {6}, "-XX:-UseCompressedOops"},
    {"parallel", {6}, "-XX:-UseAdaptiveSizePolicy"},
    {"parallel", {6, 13}, "-XX:-UseParallelOldGC"},
    {"parallel", {6}, "-XX:GCTimeLimit=30 -XX:GCHeapFreeLimit=20"},
    {"cms", {6}, "-XX:+CMSScavengeBeforeRemark"},
    {"cms", {6}, "-XX:CMSMaxAbortablePrecleanTime=50"},
    {"cms", {6}, "-XX:CMSInitiatingOccupancyFraction=30 -XX:+UseCMSInitiatingOccupancyOnly"},
    {"cms", {6}, "-XX:-CMSParallelRemarkEnabled"},
    {"cms", {6}, "-XX:+CMSClassUnloadingEnabled"},
    {"cms", {6, 8}, "-XX:+CMSIncrementalMode"},
    {"cms", {6, 8}, "-XX:-UseParNewGC"},
    {"cms g1", {6}, "-XX:+ExplicitGCInvokesConcurrent"},
    {"g1", {7}, "-XX:InitiatingHeapOccupancyPercent=20"},
    {"g1", {7}, "-XX:MaxGCPauseMillis=5"},
    {"g1", {7}, "-XX:ParallelGCThreads=1"},
    {"g1", {8}, "-XX:+UseStringDeduplication"},
    {"g1", {12}, "-XX:G1PeriodicGCInterval=700"},
    {"zgc zgc-generational", {11}, "-XX:ZCollectionInterval=1"},
    {"zgc zgc-generational", {13}, "-XX:ZUncommitDelay=1"},
    {"shenandoah", {11}, "-XX:ShenandoahGCHeuristics=static"},
    {"shenandoah", {11}, "-XX:ShenandoahGCHeuristics=compact"},
    {"shenandoah shenandoah-generational", {11}, "-XX:-ShenandoahPacing"},
    {"shenandoah shenandoah-generational", {11}, "-XX:ShenandoahUncommitDelay=300"},
    {"shenandoah shenandoah-generational", {11}, "-XX:-ExplicitGCInvokesConcurrent"},
    {"gencon", on_openj9, "-Xgc:concurrentScavenge"},
    {"gencon optthruput optavgpause", on_openj9, "-Xcompactgc"},
    {"gencon optthruput optavgpause", on_openj9, "-Xnoloa"},
});

// What chance would seldom draw: a JDK, a collector, a scenario, a heap and so on, and further flags.
struct Rarity {
  std::string_view values, flags;
};
inline constexpr auto rarities = std::to_array<Rarity>({
    {"8 cms churn 256m debug", "-XX:CMSMaxAbortablePrecleanTime=10 -XX:-UseParNewGC"},
    {"8 cms steady 256m details",
     "-XX:CMSMaxAbortablePrecleanTime=10 -XX:CMSInitiatingOccupancyFraction=1 "
     "-XX:+UseCMSInitiatingOccupancyOnly"},
    {"8 serial overload 256m debug", "-XX:NewRatio=1"},
    {"8 serial locker 48m debug", ""},
    {"8 parallel leak 256m policy", "-XX:GCTimeLimit=5 -XX:GCHeapFreeLimit=30"},
    {"7 parallel leak 256m policy", "-XX:GCTimeLimit=5 -XX:GCHeapFreeLimit=30"},
    {"8 parallel overload 256m details", "-XX:NewRatio=1"},
    {"8 g1 overload 256m terse", ""},
    {"8 g1 overload 256m policy", ""},
    {"8 g1 explicit 2g policy", "-Xms32m -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=10"},
    {"8 g1 churn 256m everything",
     "-XX:+UseStringDeduplication -XX:InitiatingHeapOccupancyPercent=10 -XX:MaxGCPauseMillis=3"},
    {"8 cms steady 256m trace", ""},
    {"11 cms overload 256m debug", ""},
    {"25 zgc-generational spike 2g details", "-XX:ZUncommitDelay=1"},
    {"8 g1 churn 256m policy", "-XX:G1HeapWastePercent=0 -XX:InitiatingHeapOccupancyPercent=10"},
    {"11 g1 churn 256m policy", "-XX:G1HeapWastePercent=0 -XX:InitiatingHeapOccupancyPercent=10"},
    {"11 g1 churn 256m policy",
     "-XX:G1HeapWastePercent=0 -XX:InitiatingHeapOccupancyPercent=10 -XX:MaxGCPauseMillis=3"},
    {"25 g1 churn 256m policy", "-XX:InitiatingHeapOccupancyPercent=10"},
    {"25 g1 humongous 48m trace", "-Xshare:off"},
    {"17 g1 humongous 48m debug", ""},
    {"17 serial steady 12g debug", "-Xmx32700m"},
    {"13 zgc spike 256m details", "-XX:ZUncommitDelay=1 -Xms8m -XX:ZCollectionInterval=1"},
    {"17 shenandoah explicit 256m details", "-XX:-ExplicitGCInvokesConcurrent"},
    {"8 serial steady 256m heap default rotation", "-XX:NumberOfGCLogFiles=1"},
    {"8 cms humongous 48m debug", "-XX:CMSInitiatingOccupancyFraction=95 -XX:+UseCMSInitiatingOccupancyOnly"},
    {"8 cms spike 256m debug", "-XX:NewRatio=1"},
    {"8 serial leak 256m debug", "-XX:NewRatio=1"},
    {"8 cms locker 48m debug", "-Xmn2m"},
    {"17 g1 churn 256m policy",
     "-XX:+UnlockExperimentalVMOptions -XX:G1OldCSetRegionThresholdPercent=1 "
     "-XX:InitiatingHeapOccupancyPercent=10"},
    {"openj9 gencon spike 2g details", "-XX:+IdleTuningGcOnIdle -XX:IdleTuningMinIdleWaitTime=1"},
});

}  // namespace gcsmith::axes
