// The layout of ZGC's cycles.

#include <bit>

#include "emitters/unified/unified_writer.h"
#include "emitters/unified/zgc/patterns.h"
#include "emitters/unified/zgc/report.h"
#include "emitters/unified/zgc/statistics.h"

namespace gcsmith {
namespace {

using namespace unified;

constexpr Releases spells_soft_references_apart{0, 14};
constexpr Releases uncommits_with_capacity{0, 14};
constexpr Releases counts_workers{17};
constexpr Releases has_mapped_cache{25};

class ZWriter final : public UnifiedWriter {
 public:
  using UnifiedWriter::on;
  using UnifiedWriter::UnifiedWriter;

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override {
    if (work.kind != PhaseKind::cycle) return log().shows(Channel::phases);
    return log().shows(work.ends || setup().z.is_generational ? Channel::gc : Channel::start);
  }

  void on(const Stall& stall) override {
    begin_outside_stop(stall.at);
    log().line(z::stall, stall.kind, stall.thread, stall.duration);
    if (ZStatistics* table = statistics()) table->add(stall);
  }

 private:
  [[nodiscard]] bool has(Releases releases) const { return releases.has(setup().jdk); }
  [[nodiscard]] std::int64_t percent(Size size) const { return percent_of_heap(*size, setup()); }
  ZStatistics* statistics() {
    if (!statistics_ && log().shows(Channel::stats)) statistics_.emplace(setup());
    return statistics_ ? &*statistics_ : nullptr;
  }
  void set_id(std::int64_t id, const CycleTag& tag) {
    log().set_id(id);
    if (tag.generation != Generation::unknown)
      log().add_generation(tag.generation == Generation::old ? 2 : tag.major ? 1 : 0);
  }

  void print_pauses(const Stop& stop) override {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& pause = stop.collections[index];
      set_id(*pause.id, pause.tag);
      log().set_time(pause.end);
      if (log().shows(Channel::phases)) show(index, true);
      const bool marks_old = stop.operation == Operation::mark_start_young_and_old;
      log().line(z::pause, marks_old ? 0 : index_of(pause.kind) - index_of(CollectionKind::mark_start) + 1,
                 pause.duration);
    }
    if (ZStatistics* table = statistics()) table->add(stop);
  }

  void print_cycle(const ConcurrentWork& work) {
    const std::string_view cause = names().of(work.cause);
    const Size before = work.pools[Pool::heap].before.used;
    const Size after = work.pools[Pool::heap].after.used;
    if (setup().z.is_generational) {
      work.ends ? log().line(z::either_ends, work.tag.major, cause, before, percent(before), after,
                             percent(after), work.duration)
                : log().line(z::either_starts, work.tag.major, cause);
    } else {
      work.ends ? log().line(z::cycle_ends, cause, before, percent(before), after, percent(after))
                : log().line(z::cycle_starts, cause);
    }
  }

  void print_generation(const ConcurrentWork& work) {
    const auto name = work.tag.generation == Generation::old
                          ? z::generation_kinds.size() - 1
                          : static_cast<std::size_t>(std::ranges::find(z::generation_kinds, work.kind) -
                                                     z::generation_kinds.begin());
    const Size before = work.pools[Pool::heap].before.used;
    const Size after = work.pools[Pool::heap].after.used;
    work.ends
        ? log().line(z::generation_ends, name, before, percent(before), after, percent(after), work.duration)
        : log().line(z::generation_starts, name);
  }

  void print(const ConcurrentWork& work) override {
    if (ZStatistics* table = statistics()) table->add(work);
    if (work.kind == PhaseKind::cycle) {
      print_cycle(work);
      return;
    }
    set_id(*work.cycle, work.tag);
    if (work.kind >= PhaseKind::collect_generation) {
      print_generation(work);
    } else if (work.kind == PhaseKind::mark) {
      log().line_on(Channel::phases, work_ends, 0U, work.duration);
    } else {
      const bool is_short = work.kind == PhaseKind::process_references && setup().z.is_generational;
      log().line(z::phase,
                 is_short ? z::phase_names.size() - 1 : index_from(PhaseKind::mark_continue, work.kind),
                 work.duration);
    }
  }

  void print(const Note& note) override {
    log().set_writer(Writer::background);
    if (note.cycle) set_id(*note.cycle, note.tag);
    std::visit([&](const auto& content) { say(content, note.tag); }, std::get<zgc::Note>(note.content));
  }

  void say(const zgc::Report* report, const CycleTag& tag) {
    print_zgc_report(log(), setup(), *report, tag.generation);
    if (ZStatistics* table = statistics()) table->add(*report);
  }
  void say(const zgc::Workers& workers, const CycleTag& /*tag*/) {
    if (workers.generation != Generation::unknown) {
      log().line(z::using_workers_for, workers.count, workers.generation == Generation::old);
    } else if (has(counts_workers)) {
      log().line(z::using_workers, workers.count);
    }
  }
  void say(zgc::ClearsSoftReferences /*note*/, const CycleTag& /*tag*/) {
    log().line(z::clearing_soft_references, has(spells_soft_references_apart));
  }
  void say(const zgc::Threshold& threshold, const CycleTag& /*tag*/) {
    log().line(z::threshold, threshold.age, threshold.reason);
  }
  void say(const zgc::Uncommitted& gone, const CycleTag& /*tag*/) {
    const Bytes before = gone.capacity + gone.bytes;
    if (has(uncommits_with_capacity)) {
      log().line(z::early_uncommitted, before, percent(before), gone.capacity, percent(gone.capacity),
                 gone.bytes);
    } else {
      has(has_mapped_cache) ? log().line(z::late_uncommitted, 0, gone.bytes, percent(gone.bytes), gone.time)
                            : log().line(z::uncommitted, gone.bytes, percent(gone.bytes));
    }
    if (ZStatistics* table = statistics())
      table->count(z::Series::uncommit_rate, ratio(gone.bytes, mebibytes(1)));
  }
  void say(const zgc::OutOfMemory& failure, const CycleTag& /*tag*/) {
    log().set_writer(Writer::main);
    log().line(z::no_memory, failure.thread);
  }
  void say(const zgc::StatisticsDue& due, const CycleTag& /*tag*/) {
    if (due.is_last && setup().z.is_generational) log().line(z::stopping);
    if (ZStatistics* table = statistics()) table->end_second(log(), due);
  }

  // Unused memory is kept in ranges, which are listed by the power of two below their size.
  void print_cache(Bytes unused, const HeapPrintout::BeginLine& begin_line) {
    auto ranges = static_cast<std::uint64_t>(unused.count);
    begin_line();
    text().line(z::cache, unused, std::popcount(ranges));
    if (ranges == 0) return;
    begin_line();
    for (bool is_first = true; ranges != 0; ranges &= ranges - 1, is_first = false) {
      const Bytes size{std::int64_t{1} << std::countr_zero(ranges)};
      is_first ? text().put(z::first_size_class, size, 1) : text().put(z::size_class, size, 1);
    }
    text().end_line();
  }

  void print_exit(const JvmExit& exit) override {
    const SpaceMap& heap = exit.map->old_space;
    print_heap_at_exit(*exit.map, [&](const auto& begin_line) {
      begin_line();
      text().line(z::heap, heap.used, heap.capacity, setup().max_heap);
      if (has(has_mapped_cache)) print_cache(heap.capacity - heap.used, begin_line);
    });
  }

  std::optional<ZStatistics> statistics_;
};

}  // namespace

std::unique_ptr<LogWriter> make_zgc_writer(const UnifiedOptions& options, ByteSink& sink) {
  return std::make_unique<ZWriter>(options, sink);
}

}  // namespace gcsmith
