// The layout of G1's pauses and marking cycle.

#include "emitters/unified/g1/note_patterns.h"
#include "emitters/unified/g1/notes.h"
#include "emitters/unified/g1/patterns.h"
#include "emitters/unified/g1/young_outline.h"
#include "emitters/unified/outline.h"
#include "emitters/unified/steps.h"
#include "emitters/unified/unified_writer.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;
using namespace std::chrono_literals;
using hotspot::HeapMoment;

constexpr Releases names_roles{11};
constexpr Releases merges_heap_roots{14};
constexpr Releases dates_marking{0, 15};
constexpr Releases lists_ages_before_phases{0, 15};
constexpr Releases counts_full_workers_first{0, 15};
constexpr Releases prints_heap_after_start{16};
constexpr Releases names_failure_in_title{18};
constexpr Releases explains_failure{22};

class G1Writer final : public UnifiedWriter {
 public:
  using UnifiedWriter::UnifiedWriter;

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    return log().shows(channel_of(work));
  }

 private:
  [[nodiscard]] bool has(Releases releases) const { return releases.has(setup().jdk); }
  template <class... Each>
  [[nodiscard]] bool shows_any(Each... channels) const {
    return (log().shows(channels) || ...);
  }
  static Channel channel_of(const ConcurrentWork& work) {
    return work.kind >= PhaseKind::cycle ? Channel::gc : Channel::marking;
  }

  void print(const Note& note) override { notes_.print(log(), setup(), names(), note); }

  void print(const ConcurrentWork& work) override {
    const Channel channel = channel_of(work);
    if (work.cutoff == Cutoff::aborted) {
      log().line(mark_aborted);
    } else if (work.kind == PhaseKind::mark && has(dates_marking)) {
      work.ends ? log().line(dated_mark_ends, *work.at.uptime - *work.duration, work.at.uptime, work.duration)
                : log().line(dated_mark_starts, work.at.uptime);
    } else if (work.kind == PhaseKind::mark || work.kind == PhaseKind::preclean) {
      const std::size_t name = index_from(PhaseKind::mark, work.kind);
      if (work.ends && work.kind == PhaseKind::preclean) print_preclean_steps(log(), *work.duration);
      work.ends ? log().line_on(channel, work_ends, name, work.duration)
                : log().line_on(channel, work_starts, name);
    } else {
      std::size_t name = 0;
      while (g1_works.at(name).kind != work.kind || g1_works.at(name).since > setup().jdk) ++name;
      work.ends ? log().line_on(channel, g1_work_ends, name, work.duration)
                : log().line_on(channel, g1_work_starts, name);
    }
    if (work.kind == PhaseKind::mark_from_roots && !work.ends)
      log().line(using_workers_for, work.workers, setup().concurrent_threads, true);
  }

  void print_pauses(const Stop& stop) override {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      release_between_pauses(*pause.start.uptime - 1ns);
      release(pause, *pause.start.uptime);
      log().set_id(*pause.id);
      log().set_time(pause.start);
      if (is_shown(pause)) show(index, log().shows(Channel::gc));
      highest_id_ = std::max(highest_id_, *pause.id);
      if (is_marking(pause.kind)) {
        print_marking_pause(pause, stop.internals[index]);
      } else {
        pause.kind == CollectionKind::full ? print_full(pause, stop.internals[index])
                                           : print_young(pause, stop.internals[index]);
      }
      print_cpu(pause.cpu);
    }
  }

  // Whether some line will tell of the pause itself. CPU times alone tell of one only by a new id.
  [[nodiscard]] bool is_shown(const Collection& pause) const {
    using enum Channel;
    if (shows_any(gc, start) || (log().shows(cpu) && *pause.id > highest_id_)) return true;
    if (is_marking(pause.kind)) return false;
    const bool has_ages =
        std::ranges::any_of(pause.tenuring.ages, [](Size size) { return static_cast<bool>(size); });
    return shows_any(heap, metaspace, phases) || (pause.workers && log().shows(task)) ||
           (pause.kind == CollectionKind::full
                ? log().shows(phases_start) || (has_ages && log().shows(age_trace))
                : log().shows(age_debug));
  }

  void print_marking_pause(const Collection& pause, const Internals& internals) {
    log().line(marking_starts, marking_name(pause.kind));
    print_marking_steps(log(), setup(), pause, internals);
    if (pause.kind == CollectionKind::remark) print_string_table();
    release(pause, *pause.end.uptime);
    log().set_time(pause.end);
    print_marking_end(pause);
  }

  [[nodiscard]] FailureName failure_of(const Collection& pause) const {
    if (!has(names_failure_in_title) || (!pause.evacuation_failed && !pause.pinned)) return FailureName::none;
    if (!has(explains_failure)) return FailureName::unexplained;
    if (!pause.pinned) return FailureName::allocation;
    return pause.evacuation_failed ? FailureName::both : FailureName::pinned;
  }

  void print_young_title(const Collection& pause, bool ends) {
    const PoolChange& heap = pause.pools[Pool::heap];
    const std::string_view cause = names().of(pause.cause);
    const bool is_mixed = pause.role == Role::mixed;
    if (has(names_roles)) {
      const std::size_t role = index_of(pause.role) - 1;
      ends ? log().line(young_ends, role, cause, failure_of(pause), heap.before.used, heap.after.used,
                        heap.after.capacity, pause.duration)
           : log().line(young_starts, role, cause);
    } else if (pause.role == Role::normal) {
      ends ? print_end_line(pause) : print_start_line(pause);
    } else {
      ends ? log().line(early_young_ends, is_mixed, cause, heap.before.used, heap.after.used,
                        heap.after.capacity, pause.duration)
           : log().line(early_young_starts, is_mixed, cause);
    }
  }

  // The parallel tasks around the evacuation.
  void print_tasks(const Collection& pause, bool is_after) {
    if (!log().shows(Channel::ergo_debug)) return;
    const std::int64_t workers = *pause.workers;
    const std::int64_t regions = *pause.regions.eden.before + *pause.regions.survivor.before;
    if (has(merges_heap_roots)) {
      is_after ? log().line(rebuilding_free_list, workers) : log().line(merging_roots, workers, regions);
    } else {
      is_after ? log().line(freeing_regions, 1, regions) : log().line(clearing_cards, 1, 1, regions);
    }
  }

  void print_young(const Collection& pause, const Internals& internals) {
    const bool has_late_heap = has(prints_heap_after_start);
    if (!has_late_heap) print_heap_at_gc(HeapMoment::before, internals.before);
    print_young_title(pause, false);
    log().line(using_workers, *pause.workers, setup().gc_threads);
    if (has_late_heap) print_heap_at_gc(HeapMoment::before, internals.before);
    const Phase& first = pause.phases.front();
    if (internals.evacuation.waiting > 0ns || setup().notes.region_table)
      release(pause, *first.start.uptime - 1ns);
    log().set_time(first.start);
    print_threshold(pause.tenuring);
    release(pause, internals.references.at);
    print_tasks(pause, false);
    log().set_time(pause.phases.rbegin()[1].end);
    if (log().shows(Channel::ref_debug))
      Outline(log(), setup().jdk, pause).skipped_reference_phases(internals.references);
    print_tasks(pause, true);
    release(pause, *pause.end.uptime - 1ns);
    log().set_time(pause.end);

    if (has(lists_ages_before_phases)) print_age_table(pause.tenuring);
    if (pause.evacuation_failed && !has(names_failure_in_title)) log().line(space_exhausted);
    print_young_phases(log(), setup(), pause, internals);
    if (!has(lists_ages_before_phases)) print_age_table(pause.tenuring);
    print_heap_change(pause, internals);
    print_young_title(pause, true);
  }

  void print_full(const Collection& pause, const Internals& internals) {
    const auto print_workers = [&] {
      if (pause.workers) log().line(using_workers_for, *pause.workers, setup().gc_threads, false);
    };
    if (has(counts_full_workers_first)) print_workers();
    print_start_line(pause);
    print_heap_at_gc(HeapMoment::before, internals.before);
    if (!has(counts_full_workers_first)) print_workers();
    release(pause, *pause.phases.front().start.uptime);
    print_phases(pause, internals);
    release(pause, *pause.end.uptime - 1ns);
    log().set_time(pause.end);
    print_age_table(pause.tenuring);
    print_heap_change(pause, internals);
    print_end_line(pause);
  }

  void print_heap_change(const Collection& pause, const Internals& internals) {
    const RegionCounts& regions = pause.regions;
    const RegionMap& after = internals.after.regions;
    const auto print_use = [&](const RegionCount& count, Bytes used) {
      log().line(region_use, used, after.size * *count.after - used);
    };
    const auto print_old = [&](OldKind kind, const RegionCount& count, Bytes used) {
      log().line(old_regions, kind, *count.before, *count.after);
      print_use(count, used);
    };
    log().line(young_regions, false, *regions.eden.before, *regions.eden.after, *regions.eden_target);
    print_use(regions.eden, {});
    log().line(young_regions, true, *regions.survivor.before, *regions.survivor.after,
               *regions.survivor_limit);
    print_use(regions.survivor, after.in_survivor);
    print_old(OldKind::old, regions.old, after.in_old);
    if (regions.archive.after) print_old(OldKind::archive, regions.archive, after.in_archive);
    print_old(OldKind::humongous, regions.humongous, after.in_humongous);
    print_metaspace(pause, pause);
    print_heap_at_gc(HeapMoment::after, internals.after);
    release(pause, *pause.end.uptime);
  }

  G1Notes notes_;
  std::int64_t highest_id_ = -1;
};

}  // namespace

std::unique_ptr<LogWriter> make_unified_g1_writer(const UnifiedOptions& options, ByteSink& sink) {
  return std::make_unique<G1Writer>(options, sink);
}

}  // namespace gcsmith
