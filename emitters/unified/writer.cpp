#include "emitters/unified/writer.h"

#include "emitters/heap_printout.h"
#include "emitters/unified/start_layout.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;
using hotspot::HeapMoment;

struct UnifiedTraits {
  int since;
  bool is_early;  // safepoints take four lines, pools have one capacity, and the heap's printout joins its
                  // title
  bool is_late;   // the age table has a short title, Metaspace leaves the heap's printout, and threads are
                  // counted
  Channel exit;
};

constexpr std::array<UnifiedTraits, 3> unified_traits{{
    {9, true, false, Channel::heap_exit},
    {13, false, false, Channel::heap_exit},
    {25, false, true, Channel::exit},
}};

Channels starts_need_ends(const UnifiedOptions& options) {
  Channels channels = options.channels;
  for (const auto& [start, end] :
       {std::pair(Channel::start, Channel::gc), {Channel::phases_start, Channel::phases}}) {
    if (!options.on_any_output[index_of(end)]) channels.reset(index_of(start));
  }
  return channels;
}

class UnifiedWriter final : public LogWriter {
 public:
  UnifiedWriter(const UnifiedOptions& options, ByteSink& sink)
      : LogWriter(sink),
        log_(text(), starts_need_ends(options), options.decorators, ProcessIdentity(options.seed)),
        is_console_(options.is_console) {}

  void on(const JvmStart& start) override {
    const JvmSetup& setup = *start.setup;
    traits_ = row_for(setup.jdk, unified_traits);
    names_ = HotSpotNames(setup.jdk, setup.collector);
    printout_ = HeapPrintout(setup);
    collector_ = setup.collector;
    young_name_ = printout_.young_name();
    old_name_ = printout_.old_name();
    gc_threads_ = setup.gc_threads;
    print_start(log_, start, is_console_);
  }

  void on(const Stop& stop) override {
    const bool merges =
        !traits_.is_early && std::ranges::any_of(stop.collections, &Collection::continues_young);
    begin_shown(log_.shows(Channel::safepoint), merges ? Regrouping::merged : Regrouping::none);
    log_.set_writer(Writer::vm);
    if (traits_.is_early) enter_safepoint(stop.start, stop.running, names_.of(stop.operation));
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      if (!pause.nested) is_marking(pause.kind) ? print_marking_pause(stop, index) : print_pause(stop, index);
    }
    log_.clear_id();
    log_.set_time(stop.end);
    leave_safepoint(stop);
    has_stopped_ = true;
  }

  void on(const ConcurrentWork& work) override { work.in_stop ? held_.push_back(work) : print_work(work); }

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    return log_.shows(work.kind == PhaseKind::cycle ? Channel::heap : Channel::gc);
  }

  void on(const HeapSample& sample) override {
    begin_outside_stop(sample.at);
    if (sample.heap_reserved) print_sample(heap_sample, *sample.heap_reserved, sample.pools[Pool::heap]);
    print_sample(metaspace_sample, *sample.metaspace_reserved, sample.pools[Pool::metaspace]);
  }

  void on(const GcRequest& request) override {
    begin_outside_stop(request.at);
    log_.line(gc_request, names_.of(request.cause), request.handled);
  }

  void on(const JvmExit& exit) override {
    if (exit.abrupt || !exit.map) return;
    begin_outside_stop(exit.at);
    if (log_.shows(traits_.exit)) {
      const auto begin_line = [this] { log_.begin_line(traits_.exit); };
      log_.line_on(traits_.exit, hotspot::heap_title);
      printout_.print_heap(text(), *exit.map, begin_line);
      printout_.print_metaspace(text(), exit.map->metaspace, begin_line);
    }
    if (collector_ == CollectorKind::epsilon) {
      print_sample(heap_sample, exit.map->old.reserved, exit.pools[Pool::heap]);
      print_sample(metaspace_sample, exit.map->metaspace.all.reserved, exit.pools[Pool::metaspace]);
    }
    log_.set_writer(Writer::vm);
    if (traits_.is_early) enter_safepoint(exit.at, exit.running, "Exit");
  }

 private:
  void begin_outside_stop(const Moment& moment) {
    log_.set_writer(Writer::main);
    log_.set_time(moment);
  }

  template <class M>
  void print_sample(M message, Bytes reserved, const Usage& usage) {
    const auto percent = [&](Size part) { return as_double(*part) * 100 / as_double(reserved); };
    log_.line(message, reserved, usage.capacity, percent(usage.capacity), usage.used, percent(usage.used));
  }

  void enter_safepoint(const Moment& moment, Time running, std::string_view operation) {
    log_.set_time(moment);
    if (has_stopped_) log_.line_on(Channel::safepoint, hotspot::application_time, running);
    log_.line(entering_safepoint, operation);
  }

  void leave_safepoint(const Stop& stop) {
    if (traits_.is_early) {
      log_.line(leaving_safepoint);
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

  // Whether some line will tell of the collection itself.
  [[nodiscard]] bool is_shown(const Collection& collection, bool with_pools) const {
    return log_.shows(Channel::gc) || log_.shows(Channel::start) ||
           (!(collection.nested && collection.continues_young) && log_.shows(Channel::cpu)) ||
           (with_pools && (log_.shows(Channel::heap) || log_.shows(Channel::metaspace))) ||
           (!collection.phases.empty() &&
            (log_.shows(Channel::phases) || log_.shows(Channel::phases_start))) ||
           (collection.workers && log_.shows(Channel::task)) ||
           (collection.tenuring.threshold && log_.shows(Channel::age_debug)) ||
           (collection.promotion_failed && !traits_.is_early && log_.shows(Channel::promotion));
  }

  void print_work(const ConcurrentWork& work) {
    log_.set_writer(Writer::background);
    log_.set_time(work.at);
    log_.set_id(*work.cycle);
    const std::size_t name = index_from(PhaseKind::mark, work.kind);
    if (const PoolChange& old = work.pools[Pool::old]; work.kind == PhaseKind::cycle) {
      log_.line(cycle_ends, old.before.used, old.after.used, old.after.capacity);
    } else if (work.ends) {
      if (work.cutoff != Cutoff::none) log_.line(preclean_cut_off, index_of(work.cutoff) - 1);
      log_.line(work_active, work.active);
      log_.line(work_ends, name, work.duration);
      log_.line(cpu_times, work.cpu.user, work.cpu.system, work.cpu.real);
    } else {
      log_.line(work_starts, name);
    }
    log_.clear_id();
  }

  // What the other thread wrote while this collection was under way.
  void print_held_work(const Collection& collection, const Moment& until) {
    if (held_.empty() || *held_.front().at.uptime > *until.uptime) return;
    for (const ConcurrentWork& work : std::exchange(held_, {})) print_work(work);
    log_.set_writer(Writer::vm);
    log_.set_id(*collection.id);
  }

  void print_marking_pause(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const bool is_remark = pause.kind == CollectionKind::remark;
    const Usage& young = pause.pools[Pool::young].before;
    const PoolChange& heap = pause.pools[Pool::heap];
    log_.set_id(*pause.id);
    log_.set_time(pause.start);
    if (log_.shows(Channel::gc) || log_.shows(Channel::start) || (!is_remark && log_.shows(Channel::cpu)))
      show(index, log_.shows(Channel::gc));
    log_.line(marking_starts, is_remark);
    if (is_remark) log_.line(young_occupancy, young.used, young.capacity);
    if (nested_in(stop, index) != nullptr) print_pause(stop, index + 1);
    log_.set_id(*pause.id);
    log_.set_time(pause.end);
    log_.line(marking_ends, is_remark, heap.before.used, heap.after.used, heap.after.capacity,
              pause.duration);
    log_.line(cpu_times, pause.cpu.user, pause.cpu.system, pause.cpu.real);
  }

  void print_pause(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const Collection* nested = nested_in(stop, index);
    const bool is_continued = nested == nullptr && index + 1 < stop.collections.size() &&
                              stop.collections[index + 1].continues_young;
    const bool printouts_lie_inside = collector_ == CollectorKind::serial && !traits_.is_early;
    const Internals& maps = stop.internals[index];

    log_.set_id(*pause.id);
    log_.set_time(pause.start);
    if (!printouts_lie_inside) print_heap_at_gc(HeapMoment::before, maps.before);
    if (is_shown(pause, !is_continued)) show(index, log_.shows(Channel::gc));
    print_start_line(pause);
    if (printouts_lie_inside) print_heap_at_gc(HeapMoment::before, maps.before);
    if (pause.workers) log_.line(using_workers, *pause.workers, gc_threads_);
    print_held_work(pause, nested != nullptr ? nested->start : pause.end);
    print_phases(pause);
    log_.set_time(nested != nullptr ? nested->start : pause.end);
    print_tenuring(pause);
    if (nested != nullptr) {
      if (is_shown(*nested, false)) show(index + 1, log_.shows(Channel::gc));
      print_nested(*nested);
      log_.set_id(*pause.id);
      log_.set_time(pause.end);
    }
    if (!is_continued) print_pools(stop.collections[pause.continues_young ? index - 1 : index], pause);
    if (printouts_lie_inside) print_heap_at_gc(HeapMoment::after, maps.after);
    print_end_line(pause);
    log_.line(cpu_times, pause.cpu.user, pause.cpu.system, pause.cpu.real);
    if (!printouts_lie_inside) print_heap_at_gc(HeapMoment::after, maps.after);
  }

  void print_nested(const Collection& full) {
    log_.set_id(*full.id);
    print_start_line(full);
    print_held_work(full, full.end);
    print_phases(full);
    log_.set_time(full.end);
    print_end_line(full);
  }

  void print_start_line(const Collection& pause) {
    log_.line(pause_starts, pause.kind == CollectionKind::full, names_.of(pause.cause));
  }

  void print_end_line(const Collection& pause) {
    const PoolChange& heap = pause.pools[Pool::heap];
    log_.line(pause_ends, pause.kind == CollectionKind::full, names_.of(pause.cause), heap.before.used,
              heap.after.used, heap.after.capacity, pause.duration);
  }

  void print_phases(const Collection& pause) {
    if (pause.takeover != Takeover::none) log_.line(takeover, index_of(pause.takeover) - 1);
    for (const Phase& phase : pause.phases) {
      log_.set_time(phase.start);
      log_.line(phase_starts, index_of(phase.kind) - 1);
      log_.set_time(phase.end);
      log_.line(phase_ends, index_of(phase.kind) - 1, phase.duration);
    }
  }

  void print_tenuring(const Collection& pause) {
    if (pause.promotion_failed) {
      if (traits_.is_early) log_.clear_id();
      log_.line(promotion_failed);
      log_.set_id(*pause.id);
    }
    const Tenuring& tenuring = pause.tenuring;
    if (!tenuring.threshold) return;
    log_.line(desired_survivor, tenuring.desired_survivor, *tenuring.threshold, *tenuring.max_threshold);
    if (collector_ == CollectorKind::parallel || !log_.shows(Channel::age_trace)) return;
    if (traits_.is_late) {
      log_.line(age_table);
    } else {
      log_.line(age_table_with_threshold, *tenuring.threshold, *tenuring.max_threshold);
    }
    print_ages(text(), tenuring, [this] { log_.begin_line(Channel::age_trace); });
  }

  // The sizes before are those of `first`.
  void print_pools(const Collection& first, const Collection& last) {
    const auto before = [&](Pool pool) -> const Usage& { return first.pools[pool].before; };
    const auto after = [&](Pool pool) -> const Usage& { return last.pools[pool].after; };
    const auto begin = [&](auto message, Pool pool, auto... name) {
      return log_.begin(message, name..., before(pool).used, before(pool).capacity, after(pool).used,
                        after(pool).capacity);
    };
    const auto put_parts = [&](auto pattern, Pool a, Pool b) {
      text().put(pattern, before(a).used, before(a).capacity, after(a).used, after(a).capacity,
                 before(b).used, before(b).capacity, after(b).used, after(b).capacity);
    };
    const auto print_brief = [&](auto message, Pool pool, auto name) {
      log_.line(message, name, before(pool).used, after(pool).used, after(pool).capacity);
    };
    if (traits_.is_early) {
      print_brief(young_change_in_brief, Pool::young, young_name_);
      print_brief(old_change_in_brief, Pool::old, old_name_);
    } else if (begin(young_change, Pool::young, young_name_)) {
      put_parts(young_parts, Pool::eden, Pool::survivor);
      text().end_line();
      begin(old_change, Pool::old, old_name_);
      text().end_line();
    }
    if (begin(metaspace_change, Pool::metaspace)) {
      if (after(Pool::class_space).used) put_parts(metaspace_parts, Pool::non_class_space, Pool::class_space);
      text().end_line();
    }
  }

  void print_heap_at_gc(HeapMoment moment, const HeapMap& map) {
    if (!log_.shows(Channel::heap_debug)) return;
    if (traits_.is_late)
      moment = moment == HeapMoment::before ? HeapMoment::before_capitalised : HeapMoment::after_capitalised;
    log_.begin_line(Channel::heap_debug);
    text().put(hotspot::heap_at_gc, moment, map.collections, map.full_collections);
    bool joins_title = traits_.is_early;
    if (!joins_title) text().end_line();
    const HeapPrintout::BeginLine begin_line = [&] {
      if (!std::exchange(joins_title, false)) log_.begin_line(Channel::heap_debug);
    };
    printout_.print_heap(text(), map, begin_line);
    if (!traits_.is_late) printout_.print_metaspace(text(), map.metaspace, begin_line);
  }

  DecoratedText log_;
  bool is_console_;
  UnifiedTraits traits_{};
  HotSpotNames names_;
  HeapPrintout printout_;
  CollectorKind collector_ = CollectorKind::unknown;
  hotspot::YoungName young_name_{};
  hotspot::OldName old_name_{};
  std::int64_t gc_threads_ = 0;
  std::vector<ConcurrentWork> held_;  // until the lines of the stop that they fall in
  bool has_stopped_ = false;
};

}  // namespace

std::unique_ptr<LogWriter> make_unified_writer(const UnifiedOptions& options, ByteSink& sink) {
  return std::make_unique<UnifiedWriter>(options, sink);
}

}  // namespace gcsmith
