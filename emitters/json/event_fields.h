#pragma once

// The keys of the event format, listed once for writing, reading and comparing. Each `describe` calls
// `visit(key, member...)` with that member of each of the objects it was given.

#include <concepts>

#include "emitters/log_writer.h"
#include "sim/events.h"

namespace gcsmith {

inline constexpr std::string_view event_format = "gcsmith-events";
inline constexpr std::int64_t event_format_version = 1;

template <class T, class Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

void describe(auto& visit, Is<Usage> auto&... usage) {
  visit("used", usage.used...);
  visit("capacity", usage.capacity...);
}

void describe(auto& visit, Is<PoolChange> auto&... change) {
  visit("before", change.before...);
  visit("after", change.after...);
}

template <class T>
concept Pools = Is<T, PerPool<Usage>> || Is<T, PerPool<PoolChange>>;

void describe(auto& visit, Pools auto&... pools) {
  for (std::size_t index = 0; index < names_of<Pool>.size(); ++index)
    visit(names_of<Pool>[index], pools.each[index]...);
}

void describe(auto& visit, Is<CpuTimes> auto&... cpu) {
  visit("user_ns", cpu.user...);
  visit("system_ns", cpu.system...);
  visit("real_ns", cpu.real...);
}

void describe(auto& visit, Is<decltype(Tenuring::ages)> auto&... ages) {
  static constexpr auto keys =
      words("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15");
  for (std::size_t index = 0; index < oldest_age; ++index) visit(keys.at(index), ages[index]...);
}

void describe(auto& visit, Is<Tenuring> auto&... tenuring) {
  visit("desired_survivor", tenuring.desired_survivor...);
  visit("threshold", tenuring.threshold...);
  visit("max_threshold", tenuring.max_threshold...);
  visit("ages", tenuring.ages...);
}

void describe(auto& visit, Is<RegionCount> auto&... count) {
  visit("before", count.before...);
  visit("after", count.after...);
}

void describe(auto& visit, Is<RegionCounts> auto&... regions) {
  visit("eden", regions.eden...);
  visit("survivor", regions.survivor...);
  visit("old", regions.old...);
  visit("archive", regions.archive...);
  visit("humongous", regions.humongous...);
  visit("eden_target", regions.eden_target...);
  visit("survivor_limit", regions.survivor_limit...);
}

void describe(auto& visit, Is<Detail> auto&... detail) {
  visit("name", detail.name...);
  visit("value", detail.value...);
}

void describe(auto& visit, Is<Phase> auto&... phase) {
  visit("kind", phase.kind...);
  visit("depth", phase.depth...);
  visit("start", phase.start...);
  visit("end", phase.end...);
  visit("duration_ns", phase.duration...);
  visit("details", phase.details...);
}

void describe_tag(auto& visit, Is<CycleTag> auto&... tag) {
  visit("generation", tag.generation...);
  visit("major", tag.major...);
  visit("unloads_classes", tag.unloads_classes...);
  visit("processes_references", tag.processes_references...);
}

void describe(auto& visit, Is<Collection> auto&... collection) {
  visit("id", collection.id...);
  visit("kind", collection.kind...);
  visit("cause", collection.cause...);
  visit("role", collection.role...);
  describe_tag(visit, collection.tag...);
  visit("degeneration", collection.degeneration...);
  visit("nested", collection.nested...);
  visit("continues_young", collection.continues_young...);
  visit("declined", collection.declined...);
  visit("promotion_failed", collection.promotion_failed...);
  visit("evacuation_failed", collection.evacuation_failed...);
  visit("pinned", collection.pinned...);
  visit("buffered", collection.buffered...);
  visit("takeover", collection.takeover...);
  visit("start", collection.start...);
  visit("end", collection.end...);
  visit("duration_ns", collection.duration...);
  visit("collecting_ns", collection.collecting...);
  visit("cpu", collection.cpu...);
  visit("pools", collection.pools...);
  visit("regions", collection.regions...);
  visit("metaspace_reserved", collection.metaspace_reserved...);
  visit("workers", collection.workers...);
  visit("duty_cycle", collection.duty_cycle...);
  visit("tilt", collection.tilt...);
  visit("tenuring", collection.tenuring...);
  visit("phases", collection.phases...);
  visit("allocated", collection.allocated...);
  visit("swept", collection.swept...);
  visit("live", collection.live...);
  visit("copied", collection.copied...);
  visit("promoted", collection.promoted...);
}

void describe_safepoint(auto& visit, Is<Stop> auto&... stop) {
  visit("operation", stop.operation...);
  visit("start", stop.start...);
  visit("end", stop.end...);
  visit("running_ns", stop.running...);
  visit("reaching_ns", stop.reaching...);
  visit("cleanup_ns", stop.cleanup...);
  visit("at_safepoint_ns", stop.at_safepoint...);
  visit("leaving_ns", stop.leaving...);
  visit("total_ns", stop.total...);
  visit("threads", stop.threads...);
}

void describe(auto& visit, Is<Stop> auto&... stop) {
  describe_safepoint(visit, stop...);
  visit("collections", stop.collections...);
}

void describe(auto& visit, Is<ConcurrentWork> auto&... work) {
  visit("cycle", work.cycle...);
  visit("kind", work.kind...);
  describe_tag(visit, work.tag...);
  visit("cause", work.cause...);
  visit("ends", work.ends...);
  visit("cutoff", work.cutoff...);
  visit("at", work.at...);
  visit("duration_ns", work.duration...);
  visit("active_ns", work.active...);
  visit("cpu", work.cpu...);
  visit("pools", work.pools...);
  visit("details", work.details...);
}

void describe(auto& visit, Is<Stall> auto&... stall) {
  visit("kind", stall.kind...);
  visit("thread", stall.thread...);
  visit("at", stall.at...);
  visit("duration_ns", stall.duration...);
}

void describe(auto& visit, Is<JvmStart> auto&... start) {
  visit("jdk", start.jdk...);
  visit("collector", start.collector...);
  visit("at", start.at...);
  visit("cpus", start.cpus...);
  visit("memory", start.memory...);
  visit("min_heap", start.min_heap...);
  visit("initial_heap", start.initial_heap...);
  visit("max_heap", start.max_heap...);
  visit("region_size", start.region_size...);
}

void describe(auto& visit, Is<HeapSample> auto&... sample) {
  visit("at", sample.at...);
  visit("pools", sample.pools...);
  visit("heap_reserved", sample.heap_reserved...);
  visit("metaspace_reserved", sample.metaspace_reserved...);
}

void describe(auto& visit, Is<GcRequest> auto&... request) {
  visit("at", request.at...);
  visit("cause", request.cause...);
  visit("handled", request.handled...);
}

void describe(auto& visit, Is<ScenarioCue> auto&... cue) {
  visit("at", cue.at...);
  visit("action", cue.action...);
  visit("name", cue.name...);
}

void describe(auto& visit, Is<JvmExit> auto&... exit) {
  visit("at", exit.at...);
  visit("ending", exit.ending...);
  visit("abrupt", exit.abrupt...);
  visit("running_ns", exit.running...);
  visit("pools", exit.pools...);
  visit("application_time_ns", exit.application_time...);
  visit("allocated", exit.allocated...);
}

void describe(auto& visit, Is<LogBreak> auto&... log_break) {
  visit("kind", log_break.kind...);
  visit("jvm", log_break.jvm...);
}

void describe(auto& visit, Is<ShownCollection> auto&... shown) {
  visit("index", shown.index...);
  visit("line", shown.line...);
  visit("timed", shown.timed...);
}

void describe(auto& visit, Is<Shown> auto&... shown) {
  visit("first_line", shown.first_line...);
  visit("last_line", shown.last_line...);
  visit("safepoint", shown.safepoint...);
  visit("printed", shown.printed...);
  visit("regrouping", shown.regrouping...);
  visit("collections", shown.collections...);
  visit("destroyed_by", shown.destroyed_by...);
  visit("damaged_by", shown.damaged_by...);
}

template <class Event>
inline constexpr std::string_view event_name;
template <>
inline constexpr std::string_view event_name<JvmStart> = "jvm_start";
template <>
inline constexpr std::string_view event_name<Stop> = "stop";
template <>
inline constexpr std::string_view event_name<ConcurrentWork> = "concurrent_work";
template <>
inline constexpr std::string_view event_name<Stall> = "stall";
template <>
inline constexpr std::string_view event_name<HeapSample> = "heap_sample";
template <>
inline constexpr std::string_view event_name<GcRequest> = "gc_request";
template <>
inline constexpr std::string_view event_name<ScenarioCue> = "scenario_cue";
template <>
inline constexpr std::string_view event_name<JvmExit> = "jvm_exit";
template <>
inline constexpr std::string_view event_name<LogBreak> = "log_break";

}  // namespace gcsmith
