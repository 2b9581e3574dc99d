#include "validators/read/openj9_reader.h"

#include <unordered_map>

#include "emitters/openj9/patterns.h"

namespace gcsmith {
namespace {

// They tell nothing that an event holds.
constexpr auto other_elements = words(
    "verbosegc", "system", "vmargs", "vmarg", "region", "cold-mem-info", "cpu-util", "offheap-objects",
    "out-of-memory", "work-packet-overflow", "cycle-start", "cycle-end", "cycle-continue", "af-end",
    "sys-end", "allocation-satisfied", "allocation-unsatisfied", "allocation-stats", "allocated-bytes",
    "largest-consumer", "remembered-set", "pending-finalizers", "finalization", "ownableSynchronizers",
    "continuations", "continuation-objects", "references", "stringconstants", "object-monitors", "trace-info",
    "classunload-info", "compact-info", "scan", "card-cleaning", "trace", "kickoff", "halted", "traced",
    "cards", "concurrent-start", "concurrent-trace-info", "concurrent-collection-end", "concurrent-halted",
    "concurrent-aborted", "reason", "heap-resize", "heap-fixup", "percolate-collect", "event", "offheap",
    "non-monotonic-time", "remembered-set-cleared", "concurrent-mark-start", "concurrent-mark-end",
    "arraylet-primitive", "arraylet-reference", "arraylet-unknown", "regions", "memory-traced",
    "memory-cardclean", "cardclean-info", "numa", "allocation-taxation");

constexpr std::size_t most_phases = 1000;

Moment moment_of(const XmlElement& element) {
  constexpr std::size_t length = date_stamp_length - 5;
  const std::string_view local = element.text("timestamp");
  ZonedDate date;
  if (local.size() != length || !from_rfc3339(std::string(local) + "+00:00", date)) return {};
  return {{}, date.instant.time_since_epoch().count(), unknown_zone};
}

Usage usage_of(const XmlElement& element) {
  const Size total = element.size("total");
  const Size free = element.size("free");
  return total && free && *free <= *total ? Usage{*total - *free, total} : Usage{{}, total};
}

}  // namespace

bool OpenJ9Reader::is_sign(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return std::ranges::any_of(words("<verbosegc", "<initialized ", "<exclusive-start ", "<af-start ",
                                   "<gc-start ", "<concurrent-kickoff ", "<af type=", "<sys-start ",
                                   "<exclusive-end ", "<trigger-start ", "<gc-op ", "<gc-end "),
                             [line](std::string_view sign) { return line.starts_with(sign); }) ||
         (line.starts_with('<') && line.find(" contextid=\"") != std::string_view::npos);
}

std::string_view OpenJ9Reader::unreadable_source(std::string_view element) {
  if (element == "af" || element == "sys" || element == "con") return "IBM's JVM before R26";
  constexpr auto of_metronome = words("metronome", "trigger-start", "trigger-end", "quanta", "syncgc-info");
  return std::ranges::count(of_metronome, element) > 0 ? "OpenJ9's Metronome collector" : "";
}

bool OpenJ9Reader::read(const XmlElement& element) {
  using Handler = void (OpenJ9Reader::*)(const XmlElement&);
  static const std::unordered_map<std::string_view, Handler> handlers = [] {
    std::unordered_map<std::string_view, Handler> all{{"initialized", &OpenJ9Reader::read_start},
                                                      {"attribute", &OpenJ9Reader::read_attribute},
                                                      {"exclusive-start", &OpenJ9Reader::begin_stop},
                                                      {"response-info", &OpenJ9Reader::begin_stop},
                                                      {"exclusive-end", &OpenJ9Reader::end_stop},
                                                      {"gc-start", &OpenJ9Reader::begin_collection},
                                                      {"gc-end", &OpenJ9Reader::end_collection},
                                                      {"mem-info", &OpenJ9Reader::read_memory},
                                                      {"mem", &OpenJ9Reader::read_memory},
                                                      {"gc-op", &OpenJ9Reader::read_operation}};
    for (const std::string_view name :
         words("af-start", "sys-start", "concurrent-global-final", "concurrent-collection-start"))
      all[name] = &OpenJ9Reader::read_request;
    for (const std::string_view name : words("scavenger-info", "memory-copied", "copy-failed", "warning"))
      all[name] = &OpenJ9Reader::read_scavenge;
    for (const std::string_view name : words("concurrent-kickoff", "concurrent-end"))
      all[name] = &OpenJ9Reader::read_concurrent;
    for (const std::string_view name : other_elements) all[name] = nullptr;
    return all;
  }();
  const auto found = handlers.find(element.name);
  if (found == handlers.end()) return false;
  events_.line = element.line;
  if (found->second != nullptr) (this->*found->second)(element);
  return true;
}

// Each file of a rotated set repeats it, under a later id.
void OpenJ9Reader::read_start(const XmlElement& element) {
  is_initializing_ = *element.count("id") <= 1 || !has_started_;
  constexpr std::int64_t most_between_stops = 20;
  if (!is_initializing_ && last_id_ && *element.count("id") > *last_id_ + most_between_stops)
    events_.note_missing_file();
  if (is_initializing_) events_.start_anew().at = moment_of(element);
  has_started_ = true;
}

void OpenJ9Reader::read_attribute(const XmlElement& element) {
  if (!is_initializing_) return;
  const std::string_view name = element.text("name");
  JvmStart& start = events_.start();
  if (name == "maxHeapSize") start.max_heap = element.size("value");
  if (name == "initialHeapSize") start.initial_heap = element.size("value");
  if (name == "physicalMemory") start.memory = element.size("value");
  if (name == "numCPUs active") start.cpus = element.count("value");
  for (std::size_t policy = 0; name == "gcPolicy" && policy < openj9::policy_names.size(); ++policy) {
    if (element.text("value").ends_with(openj9::policy_names[policy]))
      start.collector = static_cast<CollectorKind>(index_of(CollectorKind::gencon) + policy);
  }
}

void OpenJ9Reader::begin_stop(const XmlElement& element) {
  if (element.name == "response-info") {
    events_.stop().reaching = element.time("timems");
    return;
  }
  is_initializing_ = is_concurrent_ = false;
  cause_ = Cause::unknown;
  side_ = nullptr;
  events_.begin_stop().start = moment_of(element);
}

// The first collection stands for the pause, which is the whole of the exclusive access.
void OpenJ9Reader::end_stop(const XmlElement& element) {
  Stop& stop = events_.stop();
  last_id_ = element.count("id");
  stop.end = moment_of(element);
  if (!events_.is_in_stop()) gather_headless_pause(element.time("durationms"));
  if (!stop.collections.empty()) {
    Collection& pause = stop.collections.front();
    pause.start = stop.start;
    pause.end = stop.end;
    pause.duration = element.time("durationms");
  }
  events_.end_stop();
}

// The start of this exclusive access is missing. It holds the last collections that fit in it.
void OpenJ9Reader::gather_headless_pause(Time duration) {
  std::vector<Collection>& pending = events_.collections();
  std::size_t inside = 0;
  for (Duration left = duration.highest(); inside < pending.size(); ++inside) {
    left -= pending.rbegin()[static_cast<std::ptrdiff_t>(inside)].collecting.lowest();
    if (left < Duration{} && inside > 0) break;
  }
  events_.send_collections(inside);
  for (std::size_t index = 1; index < pending.size(); ++index) pending[index].nested = true;
}

void OpenJ9Reader::read_request(const XmlElement& element) {
  const std::string_view reason = element.text("reason");
  if (element.name != "sys-start") {
    cause_ = element.name == "af-start" ? Cause::allocation_failure : Cause::heuristics;
  } else if (reason == "vm idle") {
    cause_ = Cause::idle;
  } else {
    cause_ = reason.empty() || reason.starts_with("explicit") ? Cause::system_gc : Cause::unknown;
  }
}

Collection& OpenJ9Reader::add_collection(const XmlElement& element) {
  is_initializing_ = is_concurrent_ = false;
  const bool is_nested = events_.is_in_stop() && !events_.collections().empty();
  const std::string_view type = element.text("type");
  Collection& added = events_.add_collection();
  added.kind = type == "scavenge" || type == "partial gc" ? CollectionKind::young : CollectionKind::full;
  added.cause = cause_;
  added.nested = is_nested;
  return added;
}

void OpenJ9Reader::begin_collection(const XmlElement& element) {
  add_collection(element);
  side_ = &PoolChange::before;
}

void OpenJ9Reader::end_collection(const XmlElement& element) {
  Collection* open = collection();
  side_ = nullptr;
  if (!element.time("durationms")) return;
  if (open == nullptr || open->collecting) open = &add_collection(element);
  open->collecting = element.time("durationms");
  open->workers = element.count("activeThreads");
  open->cpu = {element.time("usertimems"), element.time("systemtimems")};
  if (open->nested || !events_.is_in_stop()) open->duration = open->collecting;
  if (!events_.is_in_stop()) {
    open->end = moment_of(element);
    events_.ledger.damage(element.line, "cut", "the exclusive access around a collection is missing");
  }
  side_ = &PoolChange::after;
}

// The survivor space is part of the nursery's size, and is never free; here it is not counted as used.
void OpenJ9Reader::read_memory(const XmlElement& element) {
  Collection* open = collection();
  if (open == nullptr || side_ == nullptr) return;
  const auto of = [&](Pool pool) -> Usage& { return open->pools[pool].*side_; };
  const std::string_view type = element.text("type");
  const Usage usage = usage_of(element);
  if (element.name == "mem-info") of(Pool::heap) = usage;
  if (type == "nursery") of(Pool::young) = usage;
  if (type == "allocate") of(Pool::eden) = usage;
  if (type == "tenure" && of(Pool::young).capacity) of(Pool::old) = usage;
  if (type != "survivor") return;
  of(Pool::survivor) = {Bytes{}, usage.capacity};
  for (const Pool pool : {Pool::heap, Pool::young}) {
    if (of(pool).used) of(pool).used = std::max(*of(pool).used - *usage.used, Bytes{});
  }
}

void OpenJ9Reader::read_operation(const XmlElement& element) {
  using namespace openj9::xml;
  side_ = nullptr;
  const auto* const name = std::ranges::find(operation_names, element.text("type"));
  const PhaseKind kind = name == operation_names.end()
                             ? PhaseKind::other
                             : operation_kinds[static_cast<std::size_t>(name - operation_names.begin())];
  if (kind == PhaseKind::mark) {
    events_.now = moment_of(element);
    events_.add_work({}, kind, true).duration = element.time("timems");
  } else if (Collection* open = is_concurrent_ ? nullptr : collection();
             open != nullptr && open->phases.size() < most_phases) {
    open->phases.push_back({.kind = kind, .duration = element.time("timems")});
  }
}

void OpenJ9Reader::read_scavenge(const XmlElement& element) {
  Collection* open = is_concurrent_ ? nullptr : collection();
  if (open == nullptr) return;
  if (element.name == "scavenger-info") {
    open->tenuring.threshold = element.count("tenureage");
    open->tilt = element.count("tiltratio");
  } else if (element.name == "memory-copied") {
    (element.text("type") == "tenure" ? open->promoted : open->copied) = element.size("bytes");
  } else if (element.name == "copy-failed") {
    open->evacuation_failed = true;
  } else if (element.text("details").starts_with("aborted collection")) {
    open->promotion_failed = true;
  }
}

void OpenJ9Reader::read_concurrent(const XmlElement& element) {
  is_initializing_ = false;
  is_concurrent_ = element.name == "concurrent-end";
  if (is_concurrent_) return;
  events_.now = moment_of(element);
  events_.add_work({}, PhaseKind::mark, false);
}

}  // namespace gcsmith
