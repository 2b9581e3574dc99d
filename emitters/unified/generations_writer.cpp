// The layout of Serial, Parallel, CMS and Epsilon.

#include "emitters/unified/sizing_layout.h"
#include "emitters/unified/steps.h"
#include "emitters/unified/unified_writer.h"

namespace gcsmith {
namespace {

using namespace unified;
using hotspot::HeapMoment;

class GenerationsWriter final : public UnifiedWriter {
 public:
  using UnifiedWriter::UnifiedWriter;

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    return log().shows(work.kind == PhaseKind::cycle ? Channel::heap : Channel::gc);
  }

 private:
  [[nodiscard]] CollectorKind collector() const { return setup().collector; }

  void print_pauses(const Stop& stop) override {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      if (!pause.nested) is_marking(pause.kind) ? print_marking_pause(stop, index) : print_pause(stop, index);
    }
  }

  void print_takeover(const Collection& full) {
    if (full.takeover != Takeover::none) log().line(takeover, index_of(full.takeover) - 1);
  }

  // Whether some line will tell of the collection itself.
  [[nodiscard]] bool is_shown(const Collection& collection, bool with_pools) const {
    return log().shows(Channel::gc) || log().shows(Channel::start) ||
           (!(collection.nested && collection.continues_young) && log().shows(Channel::cpu)) ||
           (with_pools && (log().shows(Channel::heap) || log().shows(Channel::metaspace))) ||
           (!collection.phases.empty() &&
            (log().shows(Channel::phases) || log().shows(Channel::phases_start))) ||
           (collection.workers && log().shows(Channel::task)) ||
           (collection.tenuring.threshold && log().shows(Channel::age_debug)) ||
           (collection.promotion_failed && !traits().is_early && log().shows(Channel::promotion));
  }

  void print(const ConcurrentWork& work) override {
    const std::size_t name = index_from(PhaseKind::mark, work.kind);
    if (const PoolChange& old = work.pools[Pool::old]; work.kind == PhaseKind::cycle) {
      log().line(cycle_ends, old.before.used, old.after.used, old.after.capacity);
    } else if (work.ends) {
      if (work.cutoff != Cutoff::none) log().line(preclean_cut_off, index_of(work.cutoff) - 1);
      log().line(work_active, work.active);
      log().line_on(Channel::gc, work_ends, name, work.duration);
      print_cpu(work.cpu);
    } else {
      log().line_on(Channel::gc, work_starts, name);
    }
  }

  void print_marking_pause(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const bool is_remark = pause.kind == CollectionKind::remark;
    const Usage& young = pause.pools[Pool::young].before;
    log().set_id(*pause.id);
    log().set_time(pause.start);
    if (log().shows(Channel::gc) || log().shows(Channel::start) || (!is_remark && log().shows(Channel::cpu)))
      show(index, log().shows(Channel::gc));
    log().line(marking_starts, marking_name(pause.kind));
    if (is_remark) log().line(young_occupancy, young.used, young.capacity);
    if (nested_in(stop, index) != nullptr) print_pause(stop, index + 1);
    log().set_id(*pause.id);
    log().set_time(pause.end);
    print_marking_end(pause);
    print_cpu(pause.cpu);
  }

  void print_pause(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const Collection* nested = nested_in(stop, index);
    const bool is_continued = nested == nullptr && index + 1 < stop.collections.size() &&
                              stop.collections[index + 1].continues_young;
    const bool printouts_lie_inside = collector() == CollectorKind::serial && !traits().is_early;
    const Internals& maps = stop.internals[index];

    log().set_id(*pause.id);
    log().set_time(pause.start);
    if (!printouts_lie_inside) print_heap_at_gc(HeapMoment::before, maps.before);
    if (is_shown(pause, !is_continued)) show(index, log().shows(Channel::gc));
    print_start_line(pause);
    if (printouts_lie_inside) print_heap_at_gc(HeapMoment::before, maps.before);
    if (pause.workers) log().line(using_workers, *pause.workers, setup().gc_threads);
    release(pause, *(nested != nullptr ? nested->start : pause.end).uptime);
    print_takeover(pause);
    print_phases(pause, maps);
    if (pause.kind == CollectionKind::young && !pause.declined)
      print_scavenge_steps(log(), setup(), pause, maps);
    log().set_time(nested != nullptr ? nested->start : pause.end);
    print_sizing_start(log(), maps);
    print_tenuring(pause);
    print_sizing_end(log(), maps);
    if (nested != nullptr) {
      if (is_shown(*nested, false)) show(index + 1, log().shows(Channel::gc));
      print_nested(*nested, stop.internals[index + 1]);
      log().set_id(*pause.id);
      log().set_time(pause.end);
    }
    if (!is_continued) print_pools(stop.collections[pause.continues_young ? index - 1 : index], pause);
    if (printouts_lie_inside) print_heap_at_gc(HeapMoment::after, maps.after);
    print_end_line(pause);
    print_cpu(pause.cpu);
    if (!printouts_lie_inside) print_heap_at_gc(HeapMoment::after, maps.after);
  }

  void print_nested(const Collection& full, const Internals& internals) {
    log().set_id(*full.id);
    print_start_line(full);
    release(full, *full.end.uptime);
    print_takeover(full);
    print_phases(full, internals);
    log().set_time(full.end);
    print_end_line(full);
  }

  void print_tenuring(const Collection& pause) {
    if (pause.promotion_failed) {
      if (traits().is_early) log().clear_id();
      log().line(promotion_failed);
      log().set_id(*pause.id);
    }
    print_threshold(pause.tenuring);
    if (collector() != CollectorKind::parallel) print_age_table(pause.tenuring);
  }

  // The sizes before are those of `first`.
  void print_pools(const Collection& first, const Collection& last) {
    const auto before = [&](Pool pool) -> const Usage& { return first.pools[pool].before; };
    const auto after = [&](Pool pool) -> const Usage& { return last.pools[pool].after; };
    const auto begin = [&](auto message, Pool pool, auto... name) {
      return log().begin(message, name..., before(pool).used, before(pool).capacity, after(pool).used,
                         after(pool).capacity);
    };
    const auto put_parts = [&](auto pattern, Pool a, Pool b) {
      text().put(pattern, before(a).used, before(a).capacity, after(a).used, after(a).capacity,
                 before(b).used, before(b).capacity, after(b).used, after(b).capacity);
    };
    const auto print_brief = [&](auto message, Pool pool, auto name) {
      log().line(message, name, before(pool).used, after(pool).used, after(pool).capacity);
    };
    if (traits().has_brief_pools) {
      print_brief(young_change_in_brief, Pool::young, printout().young_name());
      print_brief(old_change_in_brief, Pool::old, printout().old_name());
    } else if (begin(young_change, Pool::young, printout().young_name())) {
      put_parts(young_parts, Pool::eden, Pool::survivor);
      text().end_line();
      begin(old_change, Pool::old, printout().old_name());
      text().end_line();
    }
    print_metaspace(first, last);
  }
};

}  // namespace

std::unique_ptr<LogWriter> make_unified_generations_writer(const UnifiedOptions& options, ByteSink& sink) {
  return std::make_unique<GenerationsWriter>(options, sink);
}

}  // namespace gcsmith
