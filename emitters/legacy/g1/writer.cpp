// The layout of G1's pauses and marking cycle.

#include <span>

#include "emitters/held_events.h"
#include "emitters/legacy/diagnostics.h"
#include "emitters/legacy/g1/breakdown.h"
#include "emitters/legacy/g1/deduplication.h"
#include "emitters/legacy/g1/note_patterns.h"
#include "emitters/legacy/g1/notes.h"
#include "emitters/legacy/g1/patterns.h"
#include "emitters/legacy/legacy_writer.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace legacy;
using namespace std::chrono_literals;
using hotspot::HeapMoment;

constexpr Releases changes_unit_early{0, 7};

template <class List>
std::size_t position_in(const List& list, PhaseKind kind) {
  return static_cast<std::size_t>(std::ranges::find(list, kind) - list.begin());
}

class G1Writer final : public LegacyWriter {
 public:
  using LegacyWriter::LegacyWriter;
  using LegacyWriter::on;

  void on(const ConcurrentWork& work) override {
    if (prints(work)) work.in_stop ? held_.hold(work) : print(work);
  }
  void on(const Note& note) override { note.in_stop ? held_.hold(note) : print(note); }

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    return options().pauses && position_in(g1_works, work.kind) < g1_works.size();
  }

 private:
  void put(const ConcurrentWork& work) {
    if (work.cutoff == Cutoff::aborted) {
      text().line(mark_aborted);
    } else if (work.ends) {
      text().line(g1_work_ends, position_in(g1_works, work.kind), work.duration);
    } else {
      text().line(g1_work_starts, position_in(g1_works, work.kind));
    }
  }
  void print(const ConcurrentWork& work) {
    log().stamp(work.at, work.cycle);
    put(work);
  }
  void print(const Note& note) {
    if (const auto* pass = std::get_if<note::Deduplication>(&note.content)) {
      if (options().pauses || options().deduplication)
        deduplication_.print(log(), note.at, *pass, options().deduplication);
    } else {
      print_g1_note(text(), setup(), names(), note);
    }
  }

  void release(Duration until) {
    if (!held_.empty()) held_.release_until(until, [this](const auto& event) { print(event); });
  }
  void release_work(Duration until) {
    if (held_.empty()) return;
    held_.release_while(
        [until]<class Event>(const Event& event) {
          return std::is_same_v<Event, ConcurrentWork> && *event.at.uptime <= until;
        },
        [this](const auto& event) { print(event); });
  }

  void print_pauses(const Stop& stop) override {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      const Internals& internals = stop.internals[index];
      release(*pause.start.uptime);
      if (is_marking(pause.kind)) {
        print_marking_pause(pause, index, internals);
      } else {
        if (options().heap_at_gc) print_heap_at_gc(HeapMoment::before, internals.before);
        pause.kind == CollectionKind::full ? print_full(pause, index, internals)
                                           : print_young(pause, index, internals);
        if (options().heap_at_gc) print_heap_at_gc(HeapMoment::after, internals.after);
      }
      if (options().details) text().line(times, pause.cpu.user, pause.cpu.system, pause.cpu.real);
    }
    // What comes within a few writes of the line for the stop runs together with it.
    constexpr Duration stamping = 12us;
    const bool may_fuse = options().stopped_time && (options().dates || options().uptimes) &&
                          !options().ids && *stop.end.uptime % 500us >= stamping;
    release(may_fuse ? *stop.end.uptime - stamping : never);
  }

  void print_stopped_time(const Stop& stop) override {
    std::optional<ConcurrentWork> racing;
    held_.release_until(never, [&]<class Event>(const Event& event) {
      if (racing) print(*std::exchange(racing, std::nullopt));
      if constexpr (std::is_same_v<Event, ConcurrentWork>) {
        racing = event;
      } else {
        print(event);
      }
    });
    if (!racing) {
      LegacyWriter::print_stopped_time(stop);
      return;
    }
    const bool work_is_first = (*racing->at.uptime).count() % 2 == 0;
    log().stamp_twice(stop.end);
    if (work_is_first) put(*racing);
    text().line(hotspot::stopped_time, stop.total, stop.reaching);
    if (!work_is_first) put(*racing);
  }

  void bracket(Bracket which, const Internals& internals) {
    if (options().regions) text().line(region_bracket, true, which, internals.after.collections);
  }

  template <class Use>
  void with_sizes(Use use) {
    changes_unit_early.has(setup().jdk) ? use(SizesFrom<10>{}) : use(SizesFrom<100>{});
  }

  void put_heap_change(const Collection& pause) {
    const PoolChange& heap = pause.pools[Pool::heap];
    with_sizes([&](auto sizes) {
      text().put(sizes.heap_change, true, heap.before.used, heap.after.used, heap.after.capacity);
    });
  }

  void put_spaces(const Collection& pause) {
    const PoolChange& eden = pause.pools[Pool::eden];
    const PoolChange& survivor = pause.pools[Pool::survivor];
    const PoolChange& heap = pause.pools[Pool::heap];
    with_sizes([&](auto sizes) {
      text().put(sizes.spaces, eden.before.used, eden.before.capacity, eden.after.used, eden.after.capacity,
                 survivor.before.used, survivor.after.used, heap.before.used, heap.before.capacity,
                 heap.after.used, heap.after.capacity);
    });
  }

  void print_young(const Collection& pause, std::size_t index, const Internals& internals) {
    TextBuffer& out = text();
    const bool is_printed = options().pauses;
    if (is_printed || options().tenuring) show(index, is_printed);
    if (is_printed) {
      log().stamp(pause.start, pause.id);
      out.put(g1_pause_opens);
      if (options().causes) out.put(qualifier, names().of(pause.cause));
      out.put(qualifier, pause.role == Role::mixed ? mixed_qualifier : young_qualifier);
      if (pause.role == Role::concurrent_start) out.put(qualifier, marking_qualifier);
    }
    bracket(Bracket::start, internals);
    release_work(*pause.phases.front().start.uptime);
    if (options().tenuring) print_tenuring(pause.tenuring, true);
    release(internals.references.at);
    if (options().references) print_references(log(), pause, internals.references);
    release(*pause.end.uptime);
    bracket(Bracket::end, internals);
    if (!is_printed) return;

    if (options().details) {
      if (pause.evacuation_failed) out.put(qualifier, failure_qualifier);
      out.line(pause_closes, pause.duration);
      print_breakdown(out, setup(), pause, internals.evacuation);
      put_spaces(pause);
      out.end_line();
    } else {
      if (pause.evacuation_failed) out.put(scavenge_failed, NotBefore<'-'>::Value{});
      put_heap_change(pause);
      out.line(pause_closes, pause.duration);
    }
  }

  void print_full(const Collection& pause, std::size_t index, const Internals& internals) {
    if (options().pauses) {
      show(index, true);
      open(pause);
    }
    release(*pause.phases.front().start.uptime);
    bracket(Bracket::start_full, internals);
    if (options().references) print_references(log(), pause, internals.references);
    release(*pause.end.uptime);
    bracket(Bracket::end_full, internals);
    if (!options().pauses) return;
    put_heap_change(pause);
    text().line(pause_closes, pause.duration);
    if (!options().details) return;
    put_spaces(pause);
    put_classes(pause);
    text().end_line();
  }

  void print_marking_pause(const Collection& pause, std::size_t index, const Internals& internals) {
    TextBuffer& out = text();
    const bool is_cleanup = pause.kind == CollectionKind::cleanup;
    if (options().pauses) {
      show(index, true);
      log().stamp(pause.start, pause.id);
      out.put(g1_marking_opens, is_cleanup);
    }
    for (const Phase& phase : options().details ? std::span(pause.phases) : std::span<const Phase>()) {
      out.put(gap);
      log().stamp(phase.start, pause.id);
      out.put(g1_phase_opens, position_in(g1_remark_phases, phase.kind));
      if (phase.kind == PhaseKind::weak_references && options().references)
        print_references(log(), pause, internals.references);
      out.put(pause_closes, phase.duration);
    }
    release(*pause.end.uptime);
    if (!options().pauses) return;
    if (is_cleanup) put_heap_change(pause);
    out.line(pause_closes, pause.duration);
  }

  HeldEvents held_;
  DeduplicationLog deduplication_;
};

}  // namespace

std::unique_ptr<LogWriter> make_legacy_g1_writer(LegacyOptions options, ByteSink& sink) {
  return std::make_unique<G1Writer>(std::move(options), sink);
}

}  // namespace gcsmith
