#include "emitters/hazards/catalog.h"

#include "sim/input_error.h"
#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr Releases rotates_logs{7};
constexpr Releases logs_asynchronously{17};

using enum Destination;

bool always(const LogTraits& /*log*/) { return true; }
bool is_hotspot(const LogTraits& log) { return log.dialect != Dialect::openj9; }
bool is_legacy(const LogTraits& log) { return log.dialect == Dialect::legacy; }
bool has_two_writers(const LogTraits& log) {
  return is_legacy(log) && (log.collector == CollectorKind::cms || log.collector == CollectorKind::g1);
}
bool has_both_clocks(const LogTraits& log) {
  return log.has_dates() && log.has_uptime() && !log.has(Decorator::time_millis);
}

constexpr auto kinds = std::to_array<HazardKind>({
    {"torn-line", "A concurrent thread writes into the middle of a pause", "CMS or G1 up to JDK 8",
     has_two_writers, hazard::torn_line},
    {"doubled-stamp", "The stamps of two threads run together",
     "CMS or G1 up to JDK 8, with stamps and stopped times",
     [](const LogTraits& log) { return has_two_writers(log) && log.decorators.any(); },
     hazard::doubled_stamp},
    {"negative-time", "G1's Other comes out below zero", "G1 from JDK 9 on",
     [](const LogTraits& log) {
       return log.dialect == Dialect::unified && log.collector == CollectorKind::g1;
     },
     hazard::negative_time},
    {"async-drop", "A full buffer of -Xlog:async loses lines", "JDK 17 or later",
     [](const LogTraits& log) { return log.dialect == Dialect::unified && logs_asynchronously.has(log.jdk); },
     hazard::async_drop},
    {"rotation", "The files of a rotated set, with their notices and headers, are joined",
     "JDK 7 or 8, or OpenJ9",
     [](const LogTraits& log) { return !is_hotspot(log) || (is_legacy(log) && rotates_logs.has(log.jdk)); },
     hazard::rotation, file, true},
    {"zone-offset", "Summer time ends at the first whole hour", "HotSpot with local dates and no utctime",
     [](const LogTraits& log) { return log.has(Decorator::time) && !log.has(Decorator::utc_time); },
     hazard::zone_offset},
    {"clock-step", "The date is set, and uptime goes on", "HotSpot with dates and uptime, and no timemillis",
     has_both_clocks, hazard::clock_step},
    {"restart", "An earlier run of the JVM comes first", "HotSpot with uptime, or OpenJ9",
     [](const LogTraits& log) { return log.has_uptime() || !is_hotspot(log); }, hazard::restart, any, true},
    {"merge", "A log store mixes in another JVM", "HotSpot with dates and uptime, and no timemillis",
     has_both_clocks, hazard::merge, any, true},
    {"decimal-comma", "The JVM's locale has a decimal comma", "HotSpot", is_hotspot, hazard::decimal_comma},
    {"foreign-text", "The application writes to the same stream", "a log on the console", always,
     hazard::foreign_text, console},
    {"line-wrapper", "A container runtime, syslog or a service wrapper prefixes each line",
     "a log on the console", always, hazard::line_wrapper, console, true},
    {"docker-json", "Docker wraps each line in JSON", "a log on the console", always, hazard::docker_json,
     console, true},
    {"crlf", "The JVM runs on Windows", "", always, hazard::crlf},
    {"nul-run", "copytruncate leaves a hole of NULs", "a log file of JDK 8 or earlier", is_legacy,
     hazard::nul_run, file, true},
    {"cut-head", "The file begins inside an event", "", always, hazard::cut_head, any, true},
    {"cut-tail", "The file ends inside an event", "", always, hazard::cut_tail, any, true},
    {"bom", "An editor has added a UTF-8 mark", "", always, hazard::bom, any, true},
    {"bom-utf16", "PowerShell has rewritten the stream as UTF-16", "a log on the console", always,
     hazard::utf16, console, true},
});

}  // namespace

std::span<const HazardKind> hazard_kinds() { return kinds; }

const HazardKind& find_hazard(std::string_view name) {
  std::vector<std::string_view> names;
  for (const HazardKind& kind : kinds) {
    if (kind.name == lower_case(name)) return kind;
    names.push_back(kind.name);
  }
  throw InputError("there is no hazard '{}'; did you mean '{}'? See gcsmith list hazards", name,
                   nearest(name, names));
}

bool can_strike(const HazardKind& kind, const LogTraits& log) {
  return kind.can_strike(log) && (kind.destination == any || (kind.destination == file) == log.is_a_file);
}

}  // namespace gcsmith
