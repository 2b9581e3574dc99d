#include "validators/read/legacy_reader.h"

#include "emitters/hotspot_names.h"
#include "emitters/legacy/patterns.h"
#include "validators/read/shared_rules.h"

namespace gcsmith {

using namespace legacy;

LegacyReader::LegacyReader(Assembler& events, RecordObserver* observer)
    : events_(events), observer_(observer), grammar_(observer) {
  add_stamp_rules();
  add_pause_rules();
  add_closing_rules();
  add_generation_rules();
  add_parallel_rules();
  add_tenuring_rules();
  add_marking_rules();
  add_concurrent_rules();
  add_shared_rules(grammar_, events_);
  grammar_.on<Fit::at_end>(stopped_time_alone, [this](Time total) {
    events_.stop().end = events_.now;
    events_.stop().total = total;
    events_.end_stop();
  });
  grammar_.on<Fit::before_more>(heap_opens, [this](auto) {
    in_heap_printout_ = true;
    note_inner_output();
  });
  grammar_.on(heap_closes, [this] { return std::exchange(in_heap_printout_, false); });
  add_diagnostic_rules();
  add_g1_pause_rules();
  add_g1_note_rules();
  add_file_rules();
  add_older_rules();
  add_shenandoah_rules();
  add_native_image_rules();
  add_excerpt_rules();
  grammar_.on_shapes("legacy_fragments", Fit::anywhere);
  grammar_.on_shapes("legacy_lines", Fit::at_end);
  grammar_.on_shapes("shenandoah_lines", Fit::at_end);
  grammar_.on_shapes("native_image_lines", Fit::at_end, [this] { return events_.is_of_native_image(); });
}

void LegacyReader::add_stamp_rules() {
  grammar_.on<Fit::before_more>(date_stamp, [this](const ZonedDate& date) {
    events_.now.epoch_ms = date.instant.time_since_epoch().count();
    events_.now.zone = date.offset;
    fresh_date_ = events_.now.epoch_ms;
    stamps_[index_of(Decorator::time)] = true;
  });
  grammar_.on<Fit::before_more>(time_stamp, [this](Time uptime) {
    events_.now.uptime = uptime;
    stamps_[index_of(Decorator::uptime)] = true;
    // Where two threads' stamps have run together, the digits may be anyone's.
    if (torn_stamps_ == 0) events_.read_clocks(uptime, std::exchange(fresh_date_, {}));
  });
  const auto tear = [this](auto...) { ++torn_stamps_; };
  grammar_.on_each<Fit::before_more>(tear, torn_date, torn_uptime);
  grammar_.on<Fit::before_more>(stamp_end, [this] {
    return std::exchange(torn_stamps_, std::max<std::int64_t>(torn_stamps_, 1) - 1) > 0;
  });
  grammar_.on<Fit::before_more>(id_stamp, [this](std::int64_t id) { id_ = id; });
}

// A file is created as the one before it is saved.
void LegacyReader::note_rotation(std::string_view day, std::string_view time, bool is_creation) {
  constexpr std::int64_t longest_rotation_ms = 5000;
  banner_is_repeated_ = true;
  ZonedDate date;
  const Count now_ms = from_rfc3339(std::string(day).append("T").append(time).append(".000+00:00"), date)
                           ? Count{date.instant.time_since_epoch().count()}
                           : Count{};
  const Count saved_ms = std::exchange(rotated_at_ms_, is_creation ? Count{} : now_ms);
  if (is_creation && saved_ms && *now_ms > *saved_ms + longest_rotation_ms) events_.note_missing_file();
}

void LegacyReader::open_side_phase() {
  ++side_phases_;
  events_.now = {};
}

void LegacyReader::add_file_rules() {
  grammar_.on(rotation_notice, [this](std::string_view day, std::string_view time, bool is_creation, auto) {
    note_rotation(day, time, is_creation);
  });
  grammar_.on(rewind_notice, [this](auto...) { banner_is_repeated_ = true; });
  grammar_.on(vm_version, [this](auto, std::int64_t hotspot, auto...) {
    constexpr std::int64_t hotspot_of_jdk_8 = 25;
    if (banner_is_repeated_) return;
    JvmStart& start = events_.start();
    if (hotspot == hotspot_of_jdk_8 || hotspot == hotspot_of_jdk_8 - 1)
      start.jdk = 8 + hotspot - hotspot_of_jdk_8;
  });
  grammar_.on<Fit::head>(memory, [this](Size, Size physical, Size) {
    if (!banner_is_repeated_) events_.start().memory = physical;
  });
  grammar_.on<Fit::tail>(legacy::swap, no_event);
  grammar_.on<Fit::opening>(flags_title, no_event);
  grammar_.on<Fit::tail>(flags, [this](std::string_view listing) {
    // Where line breaks were lost, pauses follow the flags.
    if (listing.find(" secs]") != std::string_view::npos) return false;
    if (std::exchange(banner_is_repeated_, false)) return true;
    events_.start().flags = std::string("-XX:").append(listing);
    using enum CollectorKind;
    for (const auto& [flag, collector] : {std::pair("+UseSerialGC", serial),
                                          {"+UseParallelGC", parallel},
                                          {"+UseParallelOldGC", parallel},
                                          {"+UseParNewGC", parnew},
                                          {"+UseG1GC", g1},
                                          {"+UseConcMarkSweepGC", cms}}) {
      if (listing.find(flag) != std::string_view::npos) events_.start().collector = collector;
    }
    return true;
  });
}

// Output that comes before a collection, in the line of an open pause. That may be the collection of a
// remark.
void LegacyReader::note_inner_output() {
  inner_output_came_ = is_at(Stage::opened) && (inner_output_came_ || pause().line == events_.line);
}

// A pause that opens inside another is the young collection before a remark.
void LegacyReader::open_pause(bool is_full) {
  const bool is_in_remark = is_at(Stage::in_remark) ||
                            (is_at(Stage::opened) && (pause().line == events_.line || inner_output_came_ ||
                                                      pause().kind == CollectionKind::remark));
  const bool is_nested = !is_full && is_in_remark && inner_ones_ == 0 && !pause().nested;
  if (is_nested) pause().kind = CollectionKind::remark;
  Collection& opened = events_.add_collection();
  opened.id = id_;
  opened.kind = is_full ? CollectionKind::full : CollectionKind::young;
  opened.nested = is_nested;
  opened.start = std::exchange(events_.now, {});
  inner_ones_ = 0;
  inner_output_came_ = is_headless_ = false;
  side_phases_ = 0;
  stage_ = Stage::opened;
}

bool LegacyReader::change_heap(Size before, Size after, Size capacity) {
  if (!is_at(Stage::opened) && !is_at(Stage::after_generation) && !is_at(Stage::in_g1)) return false;
  set_change(pause().pools[Pool::heap], before, after, capacity);
  stage_ = Stage::after_heap;
  return true;
}

void LegacyReader::add_pause_rules() {
  grammar_.on<Fit::anywhere>(pause_opens,
                             [this](bool is_full, bool /*blank*/, auto) { open_pause(is_full); });
  grammar_.on<Fit::anywhere>(cause, [this](std::string_view name, bool /*blank*/) {
    if (!is_at(Stage::opened) || pause().cause != Cause::unknown) return false;
    if (name.find("promotion fail") != std::string_view::npos) return false;
    const Cause named = events_.cause(name);
    pause().cause = named;
    if (named == Cause::cms_final_remark && !pause().nested) pause().kind = CollectionKind::remark;
    if (named == Cause::cms_initial_mark) pause().kind = CollectionKind::initial_mark;
    return true;
  });
  grammar_.on<Fit::anywhere>(heap_change, [this](bool /*blank*/, Size before, Size after, Size capacity) {
    return change_heap(before, after, capacity);
  });
  grammar_.on<Fit::anywhere>(classes_change, [this](ClassesName name, Size before, Size after, Size bound) {
    if (!is_at(Stage::after_heap) && !(is_g1_ && is_at(Stage::awaits_times))) return false;
    const bool is_reserved = name == ClassesName::metaspace;
    set_change(pause().pools[Pool::metaspace], before, after, is_reserved ? Size{} : bound);
    if (is_reserved) pause().metaspace_reserved = bound;
    return true;
  });
  grammar_.on(locker_tries_full, no_event);
}

bool LegacyReader::close_bracket(Time duration) {
  if (side_phases_ > 0) {
    --side_phases_;
    return true;
  }
  if (is_at(Stage::in_remark)) return close_phase(duration);
  if (is_at(Stage::in_g1_remark) && !pause().phases.empty() && !pause().phases.back().duration) {
    pause().phases.back().duration = duration;
    return true;
  }
  // Without details, Serial prints no sizes after a failed promotion.
  if (!is_at(Stage::after_heap) && !is_at(Stage::opened) && !is_at(Stage::in_g1) &&
      !is_at(Stage::in_g1_remark))
    return false;
  pause().duration = duration;
  stage_ = Stage::awaits_times;
  pause_closed_last_ = true;
  return true;
}

void LegacyReader::add_closing_rules() {
  grammar_.on<Fit::anywhere>(pause_closes, [this](Time duration) { return close_bracket(duration); });
  grammar_.on<Fit::anywhere>(times, [this](Time user, Time system, Time real) {
    if (times_are_owed_ && !(pause_closed_last_ && is_at(Stage::awaits_times))) {
      if (ConcurrentWork* work = events_.work_without_times()) work->cpu = {user, system, real};
      times_are_owed_ = false;
      return true;
    }
    if (!is_at(Stage::awaits_times)) return false;
    pause().cpu = {user, system, real};
    stage_ = Stage::closed;
    return true;
  });
}

bool LegacyReader::open_generation(bool is_old, bool is_par_new) {
  if (is_at(Stage::opened) && (!is_old || pause().kind == CollectionKind::full)) {
    // JDK 6 calls a young collection full if it was asked for.
    if (!is_old) pause().kind = CollectionKind::young;
    pause().buffered = is_par_new;
    stage_ = is_old ? Stage::in_old : Stage::in_young;
    events_.now = {};
    return true;
  }
  if (!is_old || !is_at(Stage::after_generation) || innermost().kind == CollectionKind::full) return false;
  // What the young part left is where the full collection starts from.
  const Usage young = std::exchange(pause().pools[Pool::young].after, {});
  const Cause shared_cause = pause().cause;
  Collection& full = events_.add_collection();
  full.id = id_;
  full.kind = CollectionKind::full;
  full.cause = shared_cause;
  full.nested = true;
  full.start = std::exchange(events_.now, {});
  full.pools[Pool::young].before = young;
  inner_ones_ = 1;
  stage_ = Stage::in_old;
  return true;
}

void LegacyReader::add_generation_rules() {
  grammar_.on<Fit::anywhere>(generation_opens, [this](GenerationName name, auto) {
    // The application's own brackets may have such a name, but no stamp.
    if (events_.now) open_headless_pause(name >= GenerationName::tenured);
    return open_generation(name >= GenerationName::tenured, name == GenerationName::par_new);
  });
  grammar_.on<Fit::anywhere>(promotion_failed, [this](bool /*blank*/) {
    if (is_at(Stage::in_young)) pause().promotion_failed = true;
    return is_at(Stage::in_young);
  });
  grammar_.on<Fit::anywhere>(
      generation_closes, [this](Size before, Size after, Size capacity, Time collecting) {
        if (!is_at(Stage::in_young) && !is_at(Stage::in_old)) return false;
        Collection& part = innermost();
        set_change(part.pools[stage_ == Stage::in_old ? Pool::old : Pool::young], before, after, capacity);
        part.collecting = collecting;
        if (inner_ones_ > 0) part.duration = collecting;
        stage_ = Stage::after_generation;
        return true;
      });
}

void LegacyReader::add_parallel_rules() {
  grammar_.on<Fit::before_more>(scavenge_failed, [this](auto) {
    if (is_at(Stage::opened)) pause().promotion_failed = true;
    if (is_at(Stage::in_g1)) pause().evacuation_failed = true;
    return is_at(Stage::opened) || is_at(Stage::in_g1);
  });
  grammar_.on<Fit::anywhere>(young_change, [this](bool /*blank*/, Size before, Size after, Size capacity) {
    open_headless_pause(false);
    if (!is_at(Stage::opened)) return false;
    set_change(pause().pools[Pool::young], before, after, capacity);
    stage_ = Stage::after_generation;
    return true;
  });
  grammar_.on<Fit::anywhere>(old_change, [this](auto, Size before, Size after, Size capacity) {
    if (is_headless_ && is_at(Stage::after_generation)) pause().kind = CollectionKind::full;
    if (!is_at(Stage::after_generation) || pause().kind != CollectionKind::full) return false;
    set_change(pause().pools[Pool::old], before, after, capacity);
    return true;
  });
}

void LegacyReader::add_tenuring_rules() {
  grammar_.on(desired_survivor, [this](Size desired, std::int64_t threshold, std::int64_t maximum) {
    // PrintTenuringDistribution works without PrintGC, and then this is all there is of a collection.
    if (!is_open()) inner_ones_ = 0;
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
