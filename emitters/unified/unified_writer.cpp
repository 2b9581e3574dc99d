#include "emitters/unified/unified_writer.h"

#include "emitters/unified/g1/patterns.h"
#include "emitters/unified/start_layout.h"
#include "emitters/unified/steps.h"
#include "sim/jdk.h"

namespace gcsmith {

using namespace unified;
using hotspot::HeapMoment;

namespace {

// The full line for Metaspace came in 14, and went back to the updates of 11.
constexpr std::array<UnifiedWriter::Traits, 6> traits_table{{
    {9, true, true, true, false, Channel::heap_exit},
    {11, true, true, false, false, Channel::heap_exit},
    {12, true, true, true, false, Channel::heap_exit},
    {13, false, true, true, false, Channel::heap_exit},
    {14, false, false, false, false, Channel::heap_exit},
    {25, false, false, false, true, Channel::exit},
}};

constexpr Releases names_safepoints{11};
constexpr Releases has_short_age_title{23};

Channels starts_need_ends(const UnifiedOptions& options) {
  Channels channels = options.channels;
  for (const auto& [start, end] : {std::pair(Channel::start, Channel::gc),
                                   {Channel::phases_start, Channel::phases},
                                   {Channel::phases_start_debug, Channel::phases_debug},
                                   {Channel::ref_start_debug, Channel::ref_debug}}) {
    if (!options.on_any_output[index_of(end)]) channels.reset(index_of(start));
  }
  return channels;
}

}  // namespace

UnifiedWriter::UnifiedWriter(const UnifiedOptions& options, ByteSink& sink)
    : LogWriter(sink),
      log_(text(), starts_need_ends(options), options.decorators, ProcessIdentity(options.seed)),
      options_(options) {}

void UnifiedWriter::on(const JvmStart& start) {
  setup_ = start.setup;
  traits_ = row_for(setup_->jdk, traits_table);
  names_ = HotSpotNames(setup_->jdk, setup_->collector);
  printout_ = HeapPrintout(*setup_);
  print_start(log_, start, options_);
}

void UnifiedWriter::on(const Stop& stop) {
  const bool merges =
      !traits_.is_early && std::ranges::any_of(stop.collections, &Collection::continues_young);
  begin_shown(log_.shows(Channel::safepoint), merges ? Regrouping::merged : Regrouping::none);
  log_.set_writer(Writer::vm);
  if (traits_.is_early) enter_safepoint(stop.start, stop.running, names_.of(stop.operation));
  print_pauses(stop);
  release_between_pauses(never);
  log_.clear_id();
  log_.set_time(stop.end);
  leave_safepoint(stop);
  has_stopped_ = true;
}

void UnifiedWriter::on(const Note& note) {
  if (note.in_stop) {
    held_.hold(note);
    return;
  }
  begin_outside_stop(note.at);
  print(note);
  log_.clear_id();
}

void UnifiedWriter::on(const HeapSample& sample) {
  begin_outside_stop(sample.at);
  if (sample.heap_reserved) print_sample(heap_sample, *sample.heap_reserved, sample.pools[Pool::heap]);
  print_sample(metaspace_sample, *sample.metaspace_reserved, sample.pools[Pool::metaspace]);
}

void UnifiedWriter::on(const GcRequest& request) {
  begin_outside_stop(request.at);
  log_.line(gc_request, names_.of(request.cause), request.handled);
}

void UnifiedWriter::on(const JvmExit& exit) {
  if (exit.abrupt || !exit.map) return;
  begin_outside_stop(exit.at);
  print_exit(exit);
  log_.set_writer(Writer::vm);
  if (traits_.is_early) enter_safepoint(exit.at, exit.running, "Exit");
}

void UnifiedWriter::print_exit(const JvmExit& exit) {
  print_heap_at_exit(*exit.map,
                     [&](const auto& begin_line) { printout_.print_heap(text(), *exit.map, begin_line); });
  if (setup_->collector != CollectorKind::epsilon) return;
  print_sample(heap_sample, exit.map->old.reserved, exit.pools[Pool::heap]);
  print_sample(metaspace_sample, exit.map->metaspace.all.reserved, exit.pools[Pool::metaspace]);
}

void UnifiedWriter::print_heap_at_exit(
    const HeapMap& map, const std::function<void(const HeapPrintout::BeginLine&)>& print_heap) {
  if (!log_.shows(traits_.exit)) return;
  const auto begin_line = [this] { log_.begin_line(traits_.exit); };
  log_.line_on(traits_.exit, hotspot::heap_title);
  print_heap(begin_line);
  printout_.print_metaspace(text(), map.metaspace, begin_line);
}

void UnifiedWriter::begin_outside_stop(const Moment& moment) {
  log_.set_writer(Writer::main);
  log_.set_time(moment);
}

void UnifiedWriter::print_from_its_thread(const ConcurrentWork& work) {
  log_.set_writer(Writer::background);
  log_.set_time(work.at);
  if (work.cycle) log_.set_id(*work.cycle);
  print(work);
  log_.clear_id();
}

void UnifiedWriter::print_held(Count id, Duration until) {
  const auto return_to_pause = [&] {
    log_.set_writer(Writer::vm);
    id ? log_.set_id(*id) : log_.clear_id();
  };
  held_.release_until(until, [&]<class Event>(const Event& event) {
    if constexpr (std::is_same_v<Event, ConcurrentWork>) {
      print_from_its_thread(event);
    } else {
      return_to_pause();
      log_.set_time(event.at);
      print(event);
    }
  });
  return_to_pause();
}

template <class M>
void UnifiedWriter::print_sample(M message, Bytes reserved, const Usage& usage) {
  const auto percent = [&](Size part) { return as_double(*part) * 100 / as_double(reserved); };
  log_.line(message, reserved, usage.capacity, percent(usage.capacity), usage.used, percent(usage.used));
}

void UnifiedWriter::enter_safepoint(const Moment& moment, Time running, std::string_view operation) {
  log_.set_time(moment);
  if (has_stopped_) log_.line_on(Channel::safepoint, hotspot::application_time, running);
  if (names_safepoints.has(setup_->jdk)) log_.line(entering_safepoint, operation);
}

void UnifiedWriter::leave_safepoint(const Stop& stop) {
  if (traits_.is_early) {
    if (names_safepoints.has(setup_->jdk)) log_.line(leaving_safepoint);
    log_.line_on(Channel::safepoint, hotspot::stopped_time, stop.total, stop.reaching);
    return;
  }
  if (!log_.begin(safepoint_opens, names_.of(stop.operation), stop.running, stop.reaching)) return;
  TextBuffer& out = text();
  if (stop.cleanup) out.put(safepoint_cleanup, stop.cleanup);
  out.put(safepoint_work, stop.at_safepoint);
  if (stop.leaving) out.put(safepoint_leaving, stop.leaving);
  out.put(safepoint_total, stop.total);
  if (traits_.is_late) out.put(safepoint_threads, 0, *stop.threads);
  out.end_line();
}

void UnifiedWriter::print_start_line(const Collection& pause) {
  log_.line(pause_starts, pause.kind == CollectionKind::full, names_.of(pause.cause));
}

void UnifiedWriter::print_end_line(const Collection& pause) {
  const PoolChange& heap = pause.pools[Pool::heap];
  log_.line(pause_ends, pause.kind == CollectionKind::full, names_.of(pause.cause), heap.before.used,
            heap.after.used, heap.after.capacity, pause.duration);
}

void UnifiedWriter::print_marking_end(const Collection& pause) {
  const PoolChange& heap = pause.pools[Pool::heap];
  log_.line(marking_ends, marking_name(pause.kind), heap.before.used, heap.after.used, heap.after.capacity,
            pause.duration);
}

// The tables hold the JVM's own strings and symbols, as counted on JDK 11; each class adds some.
void UnifiedWriter::print_string_table() {
  constexpr Releases cleans_in_pauses{9, 11};
  constexpr std::int64_t strings = 1384;
  constexpr std::int64_t symbols = 16'448;
  if (setup_->collector == CollectorKind::g1 && cleans_in_pauses.has(setup_->jdk))
    log_.line(tables_cleaned, strings, 0, symbols, 0);
}

void UnifiedWriter::print_phases(const Collection& pause, const Internals& internals) {
  for (const Phase& phase : pause.phases) {
    const std::size_t name = phase_name(phase.kind, setup_->jdk, setup_->collector);
    log_.set_time(phase.start);
    log_.line(phase_starts, name);
    log_.set_time(phase.end);
    print_full_steps(log_, *setup_, pause, phase, internals);
    if (phase.kind == PhaseKind::mark_live) print_string_table();
    log_.line(phase_ends, name, phase.duration);
  }
}

void UnifiedWriter::print_threshold(const Tenuring& tenuring) {
  if (tenuring.desired_survivor)
    log_.line(desired_survivor, tenuring.desired_survivor, *tenuring.threshold, *tenuring.max_threshold);
}

void UnifiedWriter::print_age_table(const Tenuring& tenuring) {
  if (!tenuring.threshold || !log_.shows(Channel::age_trace)) return;
  if (has_short_age_title.has(setup_->jdk)) {
    log_.line(age_table);
  } else {
    log_.line(age_table_with_threshold, *tenuring.threshold, *tenuring.max_threshold);
  }
  print_ages(text(), tenuring, [this] { log_.begin_line(Channel::age_trace); });
}

// The sizes before are those of `first`.
void UnifiedWriter::print_metaspace(const Collection& first, const Collection& last) {
  const auto before = [&](Pool pool) -> const Usage& { return first.pools[pool].before; };
  const auto after = [&](Pool pool) -> const Usage& { return last.pools[pool].after; };
  using enum Pool;
  if (traits_.has_brief_metaspace) {
    log_.line(metaspace_change_in_brief, before(metaspace).used, after(metaspace).used,
              last.metaspace_reserved);
  } else if (log_.begin(metaspace_change, before(metaspace).used, before(metaspace).capacity,
                        after(metaspace).used, after(metaspace).capacity)) {
    if (after(class_space).used) {
      text().put(metaspace_parts, before(non_class_space).used, before(non_class_space).capacity,
                 after(non_class_space).used, after(non_class_space).capacity, before(class_space).used,
                 before(class_space).capacity, after(class_space).used, after(class_space).capacity);
    }
    text().end_line();
  }
}

void UnifiedWriter::print_maps(HeapMoment moment, const HeapMap& map) {
  if (traits_.is_late)
    moment = moment == HeapMoment::before ? HeapMoment::before_capitalised : HeapMoment::after_capitalised;
  if (log_.begin_on(Channel::heap_debug, hotspot::heap_at_gc, moment, map.collections,
                    map.full_collections)) {
    bool joins_title = traits_.is_early;
    if (!joins_title) text().end_line();
    const HeapPrintout::BeginLine begin_line = [&] {
      if (!std::exchange(joins_title, false)) log_.begin_line(Channel::heap_debug);
    };
    printout_.print_heap(text(), map, begin_line);
    if (!traits_.is_late) printout_.print_metaspace(text(), map.metaspace, begin_line);
  }
  if (traits_.is_late && log_.shows(Channel::metaspace_debug)) {
    log_.line(metaspace_at_gc, moment, map.collections, map.full_collections);
    printout_.print_metaspace(text(), map.metaspace, [this] { log_.begin_line(Channel::metaspace_debug); });
  }
}

}  // namespace gcsmith
