#include "validators/read/unified_reader.h"

#include "emitters/records/loose_fields.h"
#include "emitters/unified/patterns.h"
#include "validators/read/shared_rules.h"
#include "validators/read/stray_lines.h"
#include "validators/read/unified_start_rules.h"

namespace gcsmith {

using namespace unified;

namespace {

constexpr std::string_view locker_words = ": Retried waiting for GCLocker too often";
constexpr Pattern<"{}: Retried waiting for GCLocker too often allocating {} words",
                  field::TextBefore<locker_words>, field::SizeIn<3, Precision::exact>>
    locker_gave_up;

CollectionKind marking_kind(std::size_t name) {
  return static_cast<CollectionKind>(index_of(CollectionKind::initial_mark) + name);
}

}  // namespace

UnifiedReader::UnifiedReader(Assembler& events, RecordObserver* observer)
    : events_(events), observer_(observer), grammar_(observer), columns_(observer != nullptr) {
  add_pause_rules();
  add_pool_rules();
  add_cms_rules();
  add_safepoint_rules();
  add_epsilon_rules();
  add_g1_pause_rules();
  add_g1_marking_rules();
  add_zgc_rules();
  add_shenandoah_rules();
  add_shared_rules(grammar_, events_);
  add_start_rules(grammar_, events_);
  add_debug_rules();
  add_native_image_rules();
  grammar_.on(messages_dropped, [this](std::int64_t /*count*/) {
    events_.ledger.note(events_.line, "async-drop", "the JVM dropped messages, so totals are lower bounds");
    events_.note_gap();
  });
  grammar_.on(locker_gave_up, [this](std::string_view /*thread*/, Size request) {
    events_.note(note::LockerRetriesExhausted{*request});
  });
  const auto is_in_a_log = [this] {
    return id_ || !columns_.columns().empty() || events_.ledger.counts.understood > 0;
  };
  grammar_.on_shapes("unified_lines", Fit::at_end, is_in_a_log);
  grammar_.on_shapes("shenandoah_lines", Fit::at_end, is_in_a_log);
  grammar_.on_shapes("native_image_lines", Fit::at_end, [this] { return events_.is_of_native_image(); });
}

void UnifiedReader::look_for_gap() {
  if (std::exchange(is_new_file_, false) && last_id_ && *id_ > *last_id_ + 2) events_.note_missing_file();
}

inline const char* UnifiedReader::read_message(const char* text) {
  if (observer_ != nullptr) observer_->on_attempt(columns_.columns());
  events_.now = columns_.moment();
  if (events_.now.uptime) events_.read_clocks(events_.now.uptime, events_.now.epoch_ms);
  id_ = {};
  tag_ = {};
  decltype(gc_id)::Fields id;
  if (const char* rest = gc_id.scan(text, id)) {
    id_ = field::Number::decode(id[0]);
    if (is_new_file_) look_for_gap();
    // A concurrent cycle keeps its id while pauses take the next ones.
    last_id_ = events_.is_starting() ? *id_ : std::max(*last_id_, *id_);
    if (observer_ != nullptr) observer_->on_record(gc_id.record(id), std::nullopt);
    text = rest;
    decltype(generation_letter)::Fields letter;
    if (const char* message = text[1] == ':' ? generation_letter.scan(text, letter) : nullptr) {
      tag_ = {letter[0].digits == 2 ? Generation::old : Generation::young, letter[0].digits > 0};
      if (observer_ != nullptr) observer_->on_record(generation_letter.record(letter), std::nullopt);
      text = message;
    }
  }
  // A record of JDK 8 that has no stamp looks like one column.
  if (events_.ledger.counts.understood == 0 && !id_ && !events_.now && only_blanks_follow(text)) {
    grammar_.give_up_at(text);
    return nullptr;
  }
  return grammar_.read_line(text);
}

const char* UnifiedReader::read_line(const char* text) {
  if (only_blanks_follow(text)) return nullptr;
  has_failed_ = false;
  const auto unless_bare = [&](const char* message) {
    return message != text || takes_bare_lines_ || starts_with<3>(text, "GC(") ||
                   starts_with<6>(text, "Using ")
               ? message
               : nullptr;
  };
  const char* message = unless_bare(columns_.read_as_before(text));
  if (const char* end = message != nullptr ? read_message(message) : nullptr) return end;
  if (message == nullptr) {
    grammar_.give_up_at(text);
    id_ = {};
  }

  const char* other_message = unless_bare(columns_.read_anew(text));
  const bool is_another = other_message != nullptr && other_message != message && !grammar_.has_read_some();
  if (const char* end = is_another ? read_message(other_message) : nullptr) return end;
  level_ = columns_.text_of(Decorator::level);
  tags_ = columns_.text_of(Decorator::tags);
  has_failed_ = true;
  was_marked_ = id_ || (other_message != nullptr && relevance_of(level_, tags_) != Relevance::unknown);
  if (!was_marked_) level_ = tags_ = {};
  if (!was_marked_ || other_message == nullptr) columns_.forget();
  return nullptr;
}

Decorators UnifiedReader::decorators() const {
  Decorators shown;
  for (const Column& column : columns_.columns()) shown.set(index_of(column.decorator));
  return shown;
}

Collection& UnifiedReader::other_collection() {
  std::vector<Collection>& pending = events_.collections();
  if (pending.size() > 1 && pending.rbegin()[1].id == id_) return pending.rbegin()[1];

  events_.add_collection().id = id_;
  // Without start lines, a nested collection is met before the one around it.
  if (pending.size() > 1 && *pending.rbegin()[1].id == *id_ + 1 && !pending.rbegin()[1].nested) {
    std::swap(pending.rbegin()[0], pending.rbegin()[1]);
    return pending.rbegin()[1];
  }
  return pending.back();
}

// A pause starts and ends once; after that its id belongs to another run, or to a line that was doubled.
Collection& UnifiedReader::unfinished_collection() {
  if (Collection& known = collection(); !known.duration) return known;
  Collection& added = events_.add_collection();
  added.id = id_;
  return added;
}

Collection& UnifiedReader::cycle_pause(CollectionKind kind, CycleTag tag) {
  std::vector<Collection>& pending = events_.collections();
  const bool has_begun = !pending.empty() && pending.back().id == id_ && !pending.back().duration &&
                         (pending.back().kind == kind || pending.back().kind == CollectionKind::unknown);
  Collection& pause = has_begun ? pending.back() : events_.add_collection();
  pause.id = id_;
  pause.kind = kind;
  pause.tag = tag;
  has_cycles_only_ = true;
  return pause;
}

ConcurrentWork& UnifiedReader::add_work(PhaseKind kind, bool ends, CycleTag tag) {
  ConcurrentWork& work = events_.add_work(id_, kind, ends);
  work.tag = tag;
  has_cycles_only_ |= kind > PhaseKind::undo_cycle;
  return work;
}

void UnifiedReader::end_pause(Collection& pause, Size before, Size after, Size capacity,
                              Time duration) const {
  set_change(pause.pools[Pool::heap], before, after, capacity);
  pause.end = events_.now;
  pause.duration = duration;
}

void UnifiedReader::note_cpu_times(const CpuTimes& times) {
  if (last_timed_ids_.size() > JvmClocks::most_merged) last_timed_ids_.erase(last_timed_ids_.begin());
  Count& last_timed_id = last_timed_ids_[events_.jvm()];
  ConcurrentWork* work = events_.work_without_times();
  const auto awaits_it = [this](const Collection& pause) { return pause.id == id_ && !pause.cpu.real; };
  if (work != nullptr && work->cycle == id_ && std::ranges::none_of(events_.collections(), awaits_it)) {
    work->cpu = times;
  } else if (!last_timed_id || *id_ > *last_timed_id ||
             std::ranges::any_of(events_.collections(), awaits_it)) {
    collection().cpu = times;
    last_timed_id = std::max(*id_, *last_timed_id);
  }
  // Otherwise it is of a phase of a cycle, whose own line was not selected.
}

void UnifiedReader::add_pause_rules() {
  grammar_.on(pause_starts, [this](bool is_full, std::string_view cause) {
    if (!id_) return false;
    Collection& pause = unfinished_collection();
    has_cycles_only_ &= is_full;
    pause.kind = is_full ? CollectionKind::full : CollectionKind::young;
    pause.cause = events_.cause(cause);
    pause.start = events_.now;
    return true;
  });
  grammar_.on(pause_ends, [this](bool is_full, std::string_view cause, Size before, Size after, Size capacity,
                                 Time duration) {
    if (!id_) return false;
    Collection& pause = unfinished_collection();
    pause.kind = is_full ? CollectionKind::full : CollectionKind::young;
    pause.cause = events_.cause(cause);
    end_pause(pause, before, after, capacity, duration);
    Collection& last = events_.collections().back();
    if (!is_full && &last != &pause && last.kind == CollectionKind::full) last.nested = true;
    return true;
  });
  grammar_.on(cpu_times, [this](Time user, Time system, Time real) {
    if (id_) note_cpu_times({user, system, real});
    return static_cast<bool>(id_);
  });
  grammar_.on(promotion_failed, [this] {
    // JDK 11 prints no id here, so it takes a start line to know which pause is meant.
    std::vector<Collection>& pending = events_.collections();
    if (id_) {
      collection().promotion_failed = true;
    } else if (!pending.empty() && pending.back().kind == CollectionKind::young && !pending.back().duration) {
      pending.back().promotion_failed = true;
    }
  });

  on_collection(phase_starts, [this](Collection& pause, std::size_t name) {
    constexpr std::size_t usual_phases = 6;
    pause.phases.reserve(usual_phases);
    if (pause.phases.size() < most_phases)
      pause.phases.push_back({.kind = phase_named(name), .start = events_.now});
  });
  on_collection(phase_ends, [this](Collection& pause, std::size_t name, Time duration) {
    std::vector<Phase>& phases = pause.phases;
    const bool has_started =
        !phases.empty() && phases.back().kind == phase_named(name) && !phases.back().duration;
    if (!has_started && phases.size() < most_phases) phases.push_back({.kind = phase_named(name)});
    phases.back().end = events_.now;
    phases.back().duration = duration;
  });

  on_collection(desired_survivor,
                [](Collection& pause, Size desired, std::int64_t threshold, std::int64_t maximum) {
                  pause.tenuring.desired_survivor = desired;
                  pause.tenuring.threshold = threshold;
                  pause.tenuring.max_threshold = maximum;
                });
  grammar_.on(age_table_with_threshold, no_event);
  grammar_.on(age_table, no_event);
  grammar_.on(hotspot::age, [this](std::int64_t age, Size size, Size /*total*/) {
    return id_ ? set_age(collection().tenuring, age, size) : has_cycles_only_;
  });
}

void UnifiedReader::add_pool_rules() {
  const auto in_full = [](Pool pool) {
    return [pool](Collection& pause, auto /*name*/, Size a, Size b, Size c, Size d) {
      pause.pools[pool] = {{a, b}, {c, d}};
    };
  };
  const auto parts = [](Pool first, Pool second) {
    return
        [first, second](Collection& pause, Size a, Size b, Size c, Size d, Size e, Size f, Size g, Size h) {
          pause.pools[first] = {{a, b}, {c, d}};
          pause.pools[second] = {{e, f}, {g, h}};
        };
  };
  on_collection(young_change_in_brief,
                [](Collection& pause, hotspot::YoungName name, Size before, Size after, Size capacity) {
                  set_change(pause.pools[Pool::young], before, after, capacity);
                  pause.buffered = name == hotspot::YoungName::par_new;
                });
  on_collection(old_change_in_brief,
                [](Collection& pause, auto /*name*/, Size before, Size after, Size capacity) {
                  set_change(pause.pools[Pool::old], before, after, capacity);
                });
  on_collection<Fit::head>(young_change, in_full(Pool::young));
  on_collection<Fit::tail>(young_parts, parts(Pool::eden, Pool::survivor));
  on_collection(old_change, in_full(Pool::old));
  grammar_.on<Fit::head>(metaspace_change, [this](Size a, Size b, Size c, Size d) {
    if (tells_of_a_pause()) {
      collection().pools[Pool::metaspace] = {{a, b}, {c, d}};
    } else {
      note_metaspace_after_cycle(c);
    }
  });
  grammar_.on<Fit::tail>(metaspace_parts,
                         [this, store = parts(Pool::non_class_space, Pool::class_space)](auto... sizes) {
                           if (tells_of_a_pause()) store(collection(), sizes...);
                         });
  grammar_.on(metaspace_change_in_brief, [this](Size before, Size after, Size reserved) {
    if (!tells_of_a_pause()) {
      note_metaspace_after_cycle(after);
      return;
    }
    set_change(collection().pools[Pool::metaspace], before, after, {});
    collection().metaspace_reserved = reserved;
  });
}

// Both pauses of a cycle have its id, and young collections may lie between and inside them.
Collection& UnifiedReader::marking_pause(CollectionKind kind) {
  std::vector<Collection>& pending = events_.collections();
  const auto is_it = [&](const Collection& pause) {
    return pause.id == id_ && pause.kind == kind && !pause.duration;
  };
  if (!pending.empty() && is_it(pending.back())) return pending.back();
  if (pending.size() < 2 || !is_it(pending.rbegin()[1])) {
    Collection& added = events_.add_collection();
    added.id = id_;
    added.kind = kind;
    const Collection* before = pending.size() > 1 ? &pending.rbegin()[1] : nullptr;
    if (kind != CollectionKind::remark || before == nullptr || before->nested ||
        before->cause != Cause::cms_final_remark)
      return added;
    std::swap(pending.rbegin()[0], pending.rbegin()[1]);
  }
  pending.back().nested = true;
  return pending.rbegin()[1];
}

void UnifiedReader::add_cms_rules() {
  on_collection(using_workers,
                [](Collection& pause, std::int64_t workers, std::int64_t) { pause.workers = workers; });
  grammar_.on(marking_starts,
              [this](std::size_t name) { marking_pause(marking_kind(name)).start = events_.now; });
  grammar_.on(marking_ends, [this](std::size_t name, Size before, Size after, Size capacity, Time duration) {
    end_pause(marking_pause(marking_kind(name)), before, after, capacity, duration);
  });
  grammar_.on(young_occupancy, [this](Size used, Size capacity) {
    marking_pause(CollectionKind::remark).pools[Pool::young].before = {used, capacity};
  });
  on_collection(takeover,
                [](Collection& full, std::size_t how) { full.takeover = static_cast<Takeover>(how + 1); });

  grammar_.on(work_starts,
              [this](std::size_t name) { events_.add_work(id_, phase_from(PhaseKind::mark, name), false); });
  grammar_.on(preclean_cut_off, [this](std::size_t limit) { cutoff_ = static_cast<Cutoff>(limit + 1); });
  grammar_.on(work_active, [this](Time active) { active_ = active; });
  grammar_.on(work_ends, [this](std::size_t name, Time duration) {
    ConcurrentWork& work = add_work(phase_from(PhaseKind::mark, name), true, tag_);
    work.duration = duration;
    work.active = std::exchange(active_, {});
    work.cutoff = std::exchange(cutoff_, Cutoff::none);
  });
  grammar_.on(cycle_ends, [this](Size before, Size after, Size capacity) {
    set_change(events_.add_work(id_, PhaseKind::cycle, true).pools[Pool::old], before, after, capacity);
  });
}

void UnifiedReader::add_safepoint_rules() {
  grammar_.on(entering_safepoint, [this](std::string_view operation) {
    const bool has_begun = events_.is_in_stop() && events_.stop().operation == Operation::unknown;
    Stop& stop = has_begun ? events_.stop() : events_.begin_stop();
    stop.operation = operation_named(operation);
    stop.start = events_.now;
  });
  grammar_.on(leaving_safepoint, no_event);

  grammar_.on<Fit::opening>(safepoint_opens, [this](std::string_view operation, Time running, Time reaching) {
    Stop& stop = events_.stop();
    stop.operation = operation_named(operation);
    stop.end = events_.now;
    stop.running = running;
    stop.reaching = reaching;
  });
  grammar_.on<Fit::middle>(safepoint_cleanup, [this](Time time) { events_.stop().cleanup = time; });
  grammar_.on<Fit::middle>(safepoint_work, [this](Time time) { events_.stop().at_safepoint = time; });
  grammar_.on<Fit::middle>(safepoint_leaving, [this](Time time) { events_.stop().leaving = time; });
  grammar_.on<Fit::middle>(safepoint_total, [this](Time time) { events_.stop().total = time; });
  grammar_.on<Fit::at_end>(safepoint_total, [this](Time time) {
    events_.stop().total = time;
    events_.end_stop();
  });
  grammar_.on<Fit::at_end>(safepoint_threads, [this](std::int64_t /*runnable*/, std::int64_t threads) {
    events_.stop().threads = threads;
    events_.end_stop();
  });
}

void UnifiedReader::add_epsilon_rules() {
  const auto sample_of = [this](Pool pool, Size HeapSample::*reserved_size) {
    return [this, pool, reserved_size](Size reserved, Size committed, double, Size used, double) {
      HeapSample& sample = events_.sample(pool);
      sample.pools[pool] = {used, committed};
      sample.*reserved_size = reserved;
    };
  };
  grammar_.on(heap_sample, sample_of(Pool::heap, &HeapSample::heap_reserved));
  grammar_.on(metaspace_sample, sample_of(Pool::metaspace, &HeapSample::metaspace_reserved));
  grammar_.on(gc_request, [this](std::string_view cause, bool handled) {
    events_.add(GcRequest{events_.now, events_.cause(cause), handled, events_.line});
  });
}

}  // namespace gcsmith
