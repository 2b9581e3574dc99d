// The layout of Shenandoah's cycles.

#include "emitters/unified/shenandoah/notes.h"
#include "emitters/unified/shenandoah/tallies.h"
#include "emitters/unified/shenandoah/timings.h"
#include "emitters/unified/unified_writer.h"
#include "sim/timeline.h"

namespace gcsmith {
namespace {

using namespace unified;
using namespace std::chrono_literals;

class ShenandoahWriter final : public UnifiedWriter {
 public:
  ShenandoahWriter(const UnifiedOptions& options, ByteSink& sink)
      : UnifiedWriter(options, sink), seed_(options.seed) {}

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    return log().shows(work.ends ? Channel::gc : Channel::start);
  }

 private:
  [[nodiscard]] bool has(Releases releases) const { return releases.has(setup().jdk); }
  ShenandoahTimings* timings() {
    if (!timings_ && log().shows(Channel::stats)) timings_.emplace(setup(), seed_);
    return timings_ ? &*timings_ : nullptr;
  }
  // The last of that kind has the shortest name.
  static std::size_t title_of(PhaseKind kind) {
    std::size_t title = sh::phases.size() - 1;
    while (sh::phases[title].kind != kind) --title;
    return title;
  }

  void print_task(const ConcurrentWork& work, std::size_t title, const CycleTag& tag) {
    const std::int64_t workers = work.kind == PhaseKind::preclean ? 1 : setup().concurrent_threads;
    std::string_view task = sh::phases[title].task;
    const bool repeats_title = work.kind == PhaseKind::reset || work.kind == PhaseKind::final_roots ||
                               work.kind == PhaseKind::coalesce_and_fill;
    if (has(sh::has_generations) && repeats_title) {
      if (log().begin(sh::using_workers, workers, setup().gc_threads, ""))
        text().line(sh::phase_starts, title, tag);
      return;
    }
    if (has(sh::has_generations) && work.kind == PhaseKind::free_regions)
      task = has_updated_ ? "cleanup complete." : "cleanup early.";
    if (!task.empty()) log().line(sh::using_workers, workers, setup().gc_threads, task);
  }

  void print(const ConcurrentWork& work) override {
    const std::size_t title = title_of(work.kind);
    const CycleTag tag = setup().jdk >= sh::phases[title].tagged_since ? work.tag : CycleTag{};
    const PoolChange& heap = work.pools[Pool::heap];
    follows_early_cleanup_ = work.kind == PhaseKind::free_regions && !has_updated_;
    if (!work.ends) {
      log().line(sh::phase_starts, title, tag);
      print_task(work, title, tag);
    } else if (work.kind == PhaseKind::uncommit && has(sh::has_generations)) {
      log().line(sh::late_uncommit, *heap.before.capacity - *heap.after.capacity, heap.after.capacity,
                 work.duration);
    } else if (heap.after.used) {
      log().line(sh::phase_ends_with_heap, title, tag, heap.before.used, heap.after.used, heap.after.capacity,
                 work.duration);
    } else {
      log().line(sh::phase_ends, title, tag, work.duration);
    }
    if (work.kind != PhaseKind::uncommit) running_ = work.ends ? PhaseKind::other : work.kind;
    if (ShenandoahTimings* table = work.ends ? timings() : nullptr) table->add(title, *work.duration);
  }

  [[nodiscard]] bool is_shown(const Collection& pause) const {
    return log().shows(Channel::gc) || log().shows(Channel::start) ||
           (!pause.phases.empty() && (log().shows(Channel::phases) || log().shows(Channel::phases_start)));
  }

  void print_full_phases(const Collection& pause) {
    for (const Phase& phase : pause.phases) {
      const std::size_t name = phase_name(phase.kind, setup().jdk, setup().collector);
      release(pause, *phase.start.uptime - 1ns);
      log().set_time(phase.start);
      log().line(phase_starts, name);
      release(pause, *phase.end.uptime);
      log().set_time(phase.end);
      log().line(phase_ends, name, phase.duration);
    }
  }

  void print_pause(const Collection& pause) {
    const std::size_t title = sh::pause_title(pause.kind);
    const bool is_whole_cycle =
        pause.kind == CollectionKind::degenerated || pause.kind == CollectionKind::full;
    const CycleTag tag = pause.kind == CollectionKind::degenerated ? CycleTag{pause.tag.generation}
                         : title <= sh::pause_title(CollectionKind::final_mark) ? pause.tag
                                                                                : CycleTag{};
    const std::size_t point = sh::point_name(pause.degeneration);
    log().line(sh::pause_starts, title, tag, point);
    if (!sh::pause_tasks[title].empty())
      log().line(sh::using_workers, setup().gc_threads, setup().gc_threads, sh::pause_tasks[title]);
    print_full_phases(pause);
    release(pause, *pause.end.uptime);
    log().set_time(pause.end);
    const PoolChange& heap = pause.pools[Pool::heap];
    is_whole_cycle ? log().line(sh::pause_ends_with_heap, title, tag, point, heap.before.used,
                                heap.after.used, heap.after.capacity, pause.duration)
                   : log().line(sh::pause_ends, title, tag, pause.duration);
    has_updated_ = pause.kind == CollectionKind::final_update_refs;
    follows_early_cleanup_ = false;
    tallies_.add(pause.degeneration);
  }

  void print_pauses(const Stop& stop) override {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      log().set_id(*pause.id);
      log().set_time(pause.start);
      if (is_shown(pause)) show(index, log().shows(Channel::gc));
      print_pause(pause);
    }
    if (ShenandoahTimings* table = timings()) table->add(stop);
  }

  void print_cycle_end(const Note& note, const shenandoah::CycleEnd& end) {
    log().clear_id();
    tallies_.add(end);
    if (ShenandoahTimings* table = timings()) table->print_cycle(log(), note, end);
    if (end.goes_on || !log().shows(Channel::metaspace)) return;
    if (has(sh::is_late)) log().set_id(*note.cycle);
    Collection change{.metaspace_reserved = end.metaspace_after->all.reserved};
    for_each_pool(HeapMap{.metaspace = *end.metaspace_before},
                  [&](Pool pool, Usage usage) { change.pools[pool].before = usage; });
    for_each_pool(HeapMap{.metaspace = *end.metaspace_after},
                  [&](Pool pool, Usage usage) { change.pools[pool].after = usage; });
    print_metaspace(change, change);
  }

  void print(const Note& note) override {
    const auto& content = std::get<shenandoah::Note>(note.content);
    if (!note.in_stop) log().set_writer(Writer::background);
    const bool is_free_set = std::holds_alternative<shenandoah::FreeSet>(content);
    const bool has_id =
        note.cycle &&
        (!is_free_set || (std::exchange(follows_early_cleanup_, false) && !has(sh::has_free_channel)));
    has_id ? log().set_id(*note.cycle) : log().clear_id();
    if (const auto* end = std::get_if<shenandoah::CycleEnd>(&content)) print_cycle_end(note, *end);
    print_shenandoah_note(log(), setup(), names(), note);
  }

  [[nodiscard]] std::string_view status() const {
    switch (running_) {
      case PhaseKind::mark:
        return has(sh::is_late) && !setup().shenandoah.is_generational ? "marking,cancelled"
                                                                       : "marking, cancelled";
      case PhaseKind::evacuation: return "has forwarded objects, evacuating, cancelled";
      case PhaseKind::update_refs: return "has forwarded objects, updating refs, cancelled";
      default: return "cancelled";
    }
  }

  void print_heap(const HeapMap& map, const HeapPrintout::BeginLine& begin_line) {
    const std::size_t indent = has(sh::is_late) ? 1 : 0;
    const Bytes region = setup().shenandoah.region;
    const auto print = [&](auto pattern, const auto&... values) {
      begin_line();
      text().line(pattern, values...);
    };
    const std::size_t unit = ProperSize::unit_for(region);
    // The table of the collection set lies low, so that compiled code can index it by an address.
    const Address biased = has(sh::has_generations) ? 0x1000 : 0x10000;
    print(sh::exit_line, indent, 0U);
    print(sh::heap_sizes, indent + 1, setup().max_heap, setup().soft_max_heap, map.old_space.capacity,
          map.old_space.used);
    print(sh::heap_regions, indent + 1, setup().max_heap / region, region.count >> (10 * unit),
          has(sh::is_late), unit);
    print(sh::status, indent, status());
    print(sh::exit_line, indent, 1U);
    print(sh::reserved_region, indent + 1, setup().heap_bottom, setup().heap_bottom + setup().max_heap.count);
    print(sh::exit_line, indent, 2U);
    print(sh::set_map, indent + 1, false, biased + setup().heap_bottom / region.count);
    print(sh::set_map, indent + 1, true, biased);
    begin_line();
    text().break_line();
  }

  void print_exit(const JvmExit& exit) override {
    log().line_on(has(sh::is_late) ? Channel::thread : Channel::gc, sh::cancelling, sh::Cancellation::exit);
    print_heap_at_exit(*exit.map, [&](const auto& begin_line) { print_heap(*exit.map, begin_line); });
    if (const ShenandoahTimings* table = timings()) {
      table->print_run(log());
      tallies_.print(log(), setup(), names());
    }
  }

  std::uint64_t seed_;
  std::optional<ShenandoahTimings> timings_;
  ShenandoahTallies tallies_;
  PhaseKind running_ = PhaseKind::other;
  bool has_updated_ = false, follows_early_cleanup_ = false;
};

}  // namespace

std::unique_ptr<LogWriter> make_shenandoah_writer(const UnifiedOptions& options, ByteSink& sink) {
  return std::make_unique<ShenandoahWriter>(options, sink);
}

}  // namespace gcsmith
