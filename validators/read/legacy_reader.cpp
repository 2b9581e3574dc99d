#include "validators/read/legacy_reader.h"

#include "emitters/hotspot_names.h"
#include "emitters/legacy/patterns.h"
#include "validators/read/shared_rules.h"

namespace gcsmith {

using namespace legacy;

LegacyReader::LegacyReader(Assembler& events, RecordObserver* observer)
    : events_(events), observer_(observer), grammar_(observer) {
  grammar_.on<Fit::before_more>(date_stamp, [this](const ZonedDate& date) {
    events_.now.epoch_ms = date.instant.time_since_epoch().count();
    events_.now.zone = date.offset;
  });
  grammar_.on<Fit::before_more>(time_stamp, [this](Time uptime) { events_.now.uptime = uptime; });
  add_pause_rules();
  add_serial_rules();
  add_parallel_rules();
  add_tenuring_rules();
  add_shared_rules(grammar_, events_);
  grammar_.on<Fit::opening>(heap_opens, [this] { in_heap_printout_ = true; });
  grammar_.on(heap_closes, [this] { return std::exchange(in_heap_printout_, false); });
  add_banner_rules();
}

void LegacyReader::add_banner_rules() {
  constexpr std::int64_t hotspot_of_jdk_8 = 25;
  grammar_.on(vm_version, [this](auto, std::int64_t hotspot, auto...) {
    JvmStart& start = events_.start();
    if (hotspot == hotspot_of_jdk_8) start.jdk = 8;
  });
  grammar_.on<Fit::head>(memory, [this](Size, Size physical, Size) { events_.start().memory = physical; });
  grammar_.on<Fit::tail>(legacy::swap, no_event);
  grammar_.on<Fit::opening>(flags_title, no_event);
  grammar_.on<Fit::tail>(flags, [this](std::string_view listing) {
    const auto has = [&](std::string_view flag) { return listing.find(flag) != std::string_view::npos; };
    JvmStart& start = events_.start();
    if (has("+UseSerialGC")) start.collector = CollectorKind::serial;
    if (has("+UseParallelGC") || has("+UseParallelOldGC")) start.collector = CollectorKind::parallel;
  });
}

void LegacyReader::add_pause_rules() {
  grammar_.on<Fit::anywhere>(pause_opens, [this](bool is_full) {
    Collection& opened = events_.add_collection();
    opened.kind = is_full ? CollectionKind::full : CollectionKind::young;
    opened.start = events_.now;
    stage_ = Stage::opened;
  });
  grammar_.on<Fit::tail>(cause, [this](std::string_view name) {
    if (!is_at(Stage::opened) || pause().cause != Cause::unknown) return false;
    pause().cause = cause_named(name);
    return true;
  });
  grammar_.on<Fit::before_more>(heap_change, [this](Size before, Size after, Size capacity) {
    if (!is_at(Stage::opened) && !is_at(Stage::after_generation)) return false;
    set_change(pause().pools[Pool::heap], before, after, capacity);
    stage_ = Stage::after_heap;
    return true;
  });
  grammar_.on<Fit::middle>(metaspace_change, [this](Size before, Size after, Size reserved) {
    if (!is_at(Stage::after_heap)) return false;
    set_change(pause().pools[Pool::metaspace], before, after, {});
    pause().metaspace_reserved = reserved;
    return true;
  });
  grammar_.on<Fit::anywhere>(pause_closes, [this](Time duration) {
    // Without details, Serial prints no sizes after a failed promotion.
    if (!is_at(Stage::after_heap) && !is_at(Stage::opened)) return false;
    pause().duration = duration;
    stage_ = Stage::awaits_times;
    return true;
  });
  grammar_.on<Fit::at_end>(times, [this](Time user, Time system, Time real) {
    if (!is_at(Stage::awaits_times)) return false;
    pause().cpu = {user, system, real};
    stage_ = Stage::closed;
    return true;
  });
}

void LegacyReader::add_serial_rules() {
  grammar_.on<Fit::tail>(generation_opens, [this](bool is_old) {
    if (is_at(Stage::opened) && is_old == (pause().kind == CollectionKind::full)) {
      stage_ = is_old ? Stage::in_old : Stage::in_young;
      return true;
    }
    if (!is_old || !is_at(Stage::after_generation) || innermost().kind == CollectionKind::full) return false;
    // What the young part left is where the full collection starts from.
    const Usage young = std::exchange(pause().pools[Pool::young].after, {});
    const Cause shared_cause = pause().cause;
    Collection& full = events_.add_collection();
    full.kind = CollectionKind::full;
    full.cause = shared_cause;
    full.nested = true;
    full.start = events_.now;
    full.pools[Pool::young].before = young;
    stage_ = Stage::in_old;
    return true;
  });
  grammar_.on<Fit::middle>(promotion_failed, [this] {
    if (is_at(Stage::in_young)) pause().promotion_failed = true;
    return is_at(Stage::in_young);
  });
  grammar_.on<Fit::before_more>(
      generation_closes, [this](Size before, Size after, Size capacity, Time collecting) {
        if (!is_at(Stage::in_young) && !is_at(Stage::in_old)) return false;
        Collection& part = innermost();
        set_change(part.pools[stage_ == Stage::in_old ? Pool::old : Pool::young], before, after, capacity);
        part.collecting = collecting;
        if (part.nested) part.duration = collecting;
        stage_ = Stage::after_generation;
        return true;
      });
}

void LegacyReader::add_parallel_rules() {
  grammar_.on<Fit::middle>(scavenge_failed, [this] {
    if (is_at(Stage::opened)) pause().promotion_failed = true;
    return is_at(Stage::opened);
  });
  grammar_.on<Fit::before_more>(young_change, [this](Size before, Size after, Size capacity) {
    if (!is_at(Stage::opened)) return false;
    set_change(pause().pools[Pool::young], before, after, capacity);
    stage_ = Stage::after_generation;
    return true;
  });
  grammar_.on<Fit::middle>(old_change, [this](auto, Size before, Size after, Size capacity) {
    if (!is_at(Stage::after_generation) || pause().kind != CollectionKind::full) return false;
    set_change(pause().pools[Pool::old], before, after, capacity);
    return true;
  });
}

void LegacyReader::add_tenuring_rules() {
  grammar_.on(desired_survivor, [this](Size desired, std::int64_t threshold, std::int64_t maximum) {
    // PrintTenuringDistribution works without PrintGC, and then this is all there is of a collection.
    Tenuring& tenuring = (is_open() ? pause() : events_.add_collection()).tenuring;
    tenuring.desired_survivor = desired;
    tenuring.threshold = threshold;
    tenuring.max_threshold = maximum;
  });
  grammar_.on(hotspot::age, [this](std::int64_t age, Size size, Size /*total*/) {
    return has_pause() && pause().tenuring.threshold && set_age(pause().tenuring, age, size);
  });
}

}  // namespace gcsmith
