// The layout of Serial, Parallel, ParNew and CMS.

#include "emitters/legacy/diagnostics.h"
#include "emitters/legacy/legacy_writer.h"

namespace gcsmith {
namespace {

using namespace legacy;
using hotspot::HeapMoment;

class GenerationsWriter final : public LegacyWriter {
 public:
  using LegacyWriter::LegacyWriter;
  using LegacyWriter::on;

  void on(const JvmStart& start) override {
    const JvmSetup& setup = *start.setup;
    is_parallel_ = setup.collector == CollectorKind::parallel;
    young_name_ = setup.par_new ? GenerationName::par_new : GenerationName::def_new;
    old_name_ = setup.collector == CollectorKind::cms ? GenerationName::cms : GenerationName::tenured;
    LegacyWriter::on(start);
  }

  void on(const ConcurrentWork& work) override {
    if (!prints(work)) {
      if (work.kind == PhaseKind::sweep && options().free_list_detail > 0)
        print_large_block(text(), *work.map, !work.ends);
      return;
    }
    if (work.in_stop) {
      held_ = {work, *work.map};
    } else {
      print_work(work, *work.map);
    }
  }

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    return options().details && work.kind != PhaseKind::cycle;
  }

 private:
  void print_pauses(const Stop& stop) override {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      if (!pause.nested) is_marking(pause.kind) ? print_marking_pause(stop, index) : print_pause(stop, index);
    }
  }

  void print_work(const ConcurrentWork& work, const HeapMap& map) {
    TextBuffer& out = text();
    const std::size_t name = index_from(PhaseKind::mark, work.kind);
    const bool shows_block = work.kind == PhaseKind::sweep && options().free_list_detail > 0;
    if (!work.ends) {
      log().stamp(work.at, work.cycle);
      out.line(work_starts, name);
      if (shows_block) print_large_block(out, map, true);
      return;
    }
    if (shows_block) print_large_block(out, map, false);
    if (work.kind == PhaseKind::preclean && options().references) print_preclean_references(log(), work);
    if (work.cutoff != Cutoff::none) out.put(preclean_cut_off, true, index_of(work.cutoff) - 1);
    log().stamp(work.at, work.cycle);
    out.put(work_ends, name, work.active, work.duration);
    out.line(times, work.cpu.user, work.cpu.system, work.cpu.real);
  }

  // What the other thread wrote by then lands in the open line.
  void print_held_work(const Moment& until) {
    if (!held_ || *held_->first.at.uptime > *until.uptime) return;
    print_work(held_->first, held_->second);
    held_.reset();
  }

  void print_pause(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    if (options().details && !is_parallel_ && index > 0 && pause.cause == Cause::gc_locker)
      text().line(locker_tries_full);
    if (options().heap_at_gc) print_heap_at_gc(HeapMoment::before, stop.internals[index].before);
    if (options().details) {
      is_parallel_ ? print_parallel_details(stop, index) : print_generations(stop, index);
    } else {
      print_without_details(stop, index);
    }
    if (options().heap_at_gc) print_heap_at_gc(HeapMoment::after, stop.internals[index].after);
  }

  void print_without_details(const Stop& stop, std::size_t index) {
    const Internals& internals = stop.internals[index];
    const bool has_nested = nested_in(stop, index) != nullptr;
    const std::int64_t detail = options().free_list_detail;
    if (detail > 0) print_free_lists(text(), false, internals.before.free_chunks, detail);
    if (has_nested) {
      const Stop view = regrouped(stop, Regrouping::split);
      print_brief(view, index);
      print_brief(view, index + 1);
    } else {
      print_brief(stop, index);
    }
    if (detail <= 0) return;
    if (has_nested || stop.collections[index].kind == CollectionKind::full)
      print_large_block(text(), internals.after, false);
    print_free_lists(text(), true, internals.after.free_chunks, detail);
  }

  void close(const Collection& pause) {
    text().put(pause_closes, pause.duration);
    if (options().details) text().put(times, pause.cpu.user, pause.cpu.system, pause.cpu.real);
    text().end_line();
  }

  [[nodiscard]] bool shows_tenuring(const Collection& pause) const {
    return options().tenuring && pause.tenuring.threshold;
  }

  // All that breaks into the line of a collection while it runs.
  void print_workings(const Collection& pause, const Internals& internals) {
    TextBuffer& out = text();
    const bool failed = pause.promotion_failed;
    if (failed && options().promotion_failure && !is_parallel_)
      print_failure_size(out, pause, internals.unpromoted_object);
    if (options().references && !pause.declined) print_references(log(), pause, internals.references);
    if (failed && options().details && !is_parallel_)
      out.put(promotion_failed, young_name_ == GenerationName::def_new);
    if (failed && options().pauses && is_parallel_) out.put(scavenge_failed, NotBefore<'-'>::Value{});
    if (options().size_policy) print_sizing_start(out, pause, internals, has_perm_gen());
    if (shows_tenuring(pause)) {
      print_tenuring(pause.tenuring, !is_parallel_);
    }
    if (options().size_policy) print_sizing_end(out, internals, has_perm_gen());
  }

  void put_heap_change(const Collection& pause) {
    const PoolChange& heap = pause.pools[Pool::heap];
    text().put(heap_change, true, heap.before.used, heap.after.used, heap.after.capacity);
  }

  void print_brief(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    if (pause.declined) return;
    if (options().pauses || shows_tenuring(pause)) show(index, options().pauses);
    if (options().pauses) open(pause);
    print_workings(pause, stop.internals[index]);
    if (!options().pauses) {
      if (text().is_line_open()) text().end_line();
      return;
    }
    if (!pause.promotion_failed || is_parallel_ || pause.buffered) put_heap_change(pause);
    close(pause);
  }

  void open_generation(const Collection& part, GenerationName name, const Moment& end) {
    log().stamp_inside(part.start, part.id);
    text().put(generation_opens, name, NotBefore<'-'>::Value{});
    print_held_work(end);
  }

  void print_generations(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const Collection* full = pause.kind == CollectionKind::full ? &pause : nested_in(stop, index);
    const Internals& internals = stop.internals[index];
    TextBuffer& out = text();
    show(index, true);
    open(pause, traits().is_early);
    if (options().free_list_detail > 0)
      print_free_lists(out, false, internals.before.free_chunks, options().free_list_detail);
    if (full != &pause) {
      open_generation(pause, young_name_, full != nullptr ? full->start : pause.end);
      print_workings(pause, internals);
      const PoolChange& young = pause.pools[Pool::young];
      const Usage& after = full != nullptr ? full->pools[Pool::young].before : young.after;
      out.put(generation_closes, young.before.used, after.used, after.capacity, pause.collecting);
    }
    if (full != nullptr) {
      const std::size_t full_index = full == &pause ? index : index + 1;
      if (full != &pause) show(full_index, true);
      open_generation(*full, old_name_, full->end);
      if (full->takeover != Takeover::none) out.put(takeover, true, index_of(full->takeover) - 1);
      print_workings(*full, stop.internals[full_index]);
      if (options().free_list_detail > 0) print_large_block(out, internals.after, false);
      const PoolChange& old = full->pools[Pool::old];
      out.put(generation_closes, old.before.used, old.after.used, old.after.capacity, full->collecting);
    }
    put_totals(pause, full != nullptr);
    if (options().free_list_detail > 0)
      print_free_lists(out, true, internals.after.free_chunks, options().free_list_detail);
    if (pause.duty_cycle) out.put(duty_cycle, *pause.duty_cycle);
    close(pause);
  }

  void print_parallel_details(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const bool is_full = pause.kind == CollectionKind::full;
    show(index, true);
    open(pause);
    print_workings(pause, stop.internals[index]);
    const PoolChange& young = pause.pools[Pool::young];
    text().put(young_change, !traits().blank_ends_title, young.before.used, young.after.used,
               young.after.capacity);
    if (is_full) {
      const PoolChange& old = pause.pools[Pool::old];
      text().put(old_change, printout().old_name(), old.before.used, old.after.used, old.after.capacity);
    }
    put_totals(pause, is_full);
    close(pause);
  }

  void put_totals(const Collection& pause, bool with_classes) {
    put_heap_change(pause);
    if (with_classes) put_classes(pause);
  }

  void print_remark_phases(const Collection& pause, const ReferenceWork& references) {
    for (auto phase = pause.phases.begin(); phase != pause.phases.end(); ++phase) {
      log().stamp_inside(phase->start, pause.id);
      text().put(phase_opens, index_from(PhaseKind::parallel_rescan, phase->kind));
      if (phase->kind == PhaseKind::weak_references && options().references)
        print_references(log(), pause, references);
      const bool part_follows = phase + 1 != pause.phases.end() && phase[1].depth;
      if (phase->depth || !part_follows) text().put(pause_closes, phase->duration);
      // Only the first phase has parts.
      if (phase->depth && !part_follows) text().put(pause_closes, pause.phases.front().duration);
    }
  }

  void print_marking_pause(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const bool is_remark = pause.kind == CollectionKind::remark;
    const Usage& young = pause.pools[Pool::young].before;
    if (options().pauses) {
      show(index, true);
      open(pause);
    }
    if (options().details && is_remark) text().put(young_occupancy, young.used, young.capacity);
    if (nested_in(stop, index) != nullptr) print_pause(stop, index + 1);
    if (!options().pauses) return;
    if (options().details) {
      print_remark_phases(pause, stop.internals[index].references);
      const Usage& old = pause.pools[Pool::old].after;
      text().put(old_occupancy, !traits().blank_ends_title, is_remark, old.used, old.capacity);
    }
    const Usage& heap = pause.pools[Pool::heap].after;
    text().put(heap_occupancy, true, heap.used, heap.capacity);
    close(pause);
  }

  bool is_parallel_ = false;
  GenerationName young_name_{}, old_name_{};
  std::optional<std::pair<ConcurrentWork, HeapMap>> held_;  // until the lines of the stop that it falls in
};

}  // namespace

std::unique_ptr<LogWriter> make_legacy_generations_writer(LegacyOptions options, ByteSink& sink) {
  return std::make_unique<GenerationsWriter>(std::move(options), sink);
}

}  // namespace gcsmith
