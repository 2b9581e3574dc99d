#include "emitters/unified/zgc/report.h"

#include <bit>
#include <functional>

#include "emitters/unified/zgc/patterns.h"

namespace gcsmith {
namespace {

using namespace unified;
using z::Row;
using z::Title;
using zgc::Snapshot;

constexpr Releases is_early{0, 15};
constexpr Releases states_bounds{13};
constexpr Releases reports_mark_stacks{17, 24};

class ReportLayout {
 public:
  ReportLayout(DecoratedText& log, const JvmSetup& setup, const zgc::Report& report, Generation generation)
      : log_(log), setup_(setup), report_(report), generation_(generation) {}

  void print() {
    const bool has_generations = generation_ != Generation::unknown;
    if (has_generations) {
      print_title(Channel::alloc, Title::stall_columns);
      log_.line(z::stalls, report_.mark_start.stalled, report_.mark_end.stalled,
                report_.relocate_start.stalled, report_.relocate_end.stalled);
    }
    print_activity();
    if (is_early.has(setup_.jdk)) log_.line(z::relocated, report_.relocate_end.compacted);
    print_code_and_classes();
    if (generation_ != Generation::young) print_references();
    if (log_.shows(Channel::reloc) && !is_early.has(setup_.jdk)) print_pages();
    if (!log_.shows(Channel::heap)) return;
    print_heap();
    has_generations ? print_generation() : print_contents();
  }

 private:
  using Cell = z::HeapCell::Value;

  [[nodiscard]] Cell cell(Bytes size) const { return {size, percent_of_heap(size, setup_)}; }
  void print_title(Channel channel, Title title) { log_.line_on(channel, z::title, index_of(title)); }

  void print_activity() {
    const auto& [minute, five, fifteen] = report_.load;
    const auto share = [this](double load) {
      return std::lrint(100 * load / static_cast<double>(setup_.host.cpus));
    };
    generation_ == Generation::unknown
        ? log_.line(z::load, minute, five, fifteen)
        : log_.line(z::load_with_shares, minute, share(minute), five, share(five), fifteen, share(fifteen));
    std::apply([this](auto... shares) { log_.line(z::utilization, shares...); }, report_.utilization);
    const auto stripes = static_cast<std::int64_t>(
        std::bit_floor(static_cast<std::uint64_t>(std::min<std::int64_t>(report_.workers, 16))));
    log_.line(z::marking, stripes, generation_ == Generation::old ? 1 : 2, 1, 0, 0);
    if (reports_mark_stacks.has(setup_.jdk)) log_.line(z::mark_stack, mebibytes(report_.live ? 32 : 0));
  }

  void print_code_and_classes() {
    // Compiled code is not modelled, so it is taken to grow with the classes.
    const MetadataMap& classes = report_.metaspace;
    log_.line(z::compiled_methods, 60 + classes.used / kibibytes(is_early.has(setup_.jdk) ? 12 : 4), 0);
    is_early.has(setup_.jdk)
        ? log_.line(z::early_metaspace, classes.used, classes.in_chunks, classes.committed, classes.reserved)
        : log_.line(z::metaspace, classes.used, classes.committed, classes.reserved);
  }

  void print_references() {
    constexpr ReferenceCounts of_the_jvm{1, 5, 0, 1};
    if (generation_ == Generation::old) print_title(Channel::ref, Title::reference_columns);
    for (std::size_t kind = 0; kind < of_the_jvm.size(); ++kind) {
      const std::int64_t met = report_.references.met[kind] + of_the_jvm[kind];
      const std::int64_t cleared = report_.references.cleared[kind];
      generation_ == Generation::old ? log_.line(z::reference_row, kind, met, cleared, cleared)
                                     : log_.line(z::reference_counts, kind, met, cleared, cleared);
    }
  }

  void print_pages() {
    const bool has_generations = generation_ != Generation::unknown;
    if (has_generations && !report_.mark_start.in_generation && generation_ == Generation::old) return;
    if (has_generations) print_title(Channel::reloc, Title::page_columns);
    for (std::size_t kind = 0; kind < report_.pages.size(); ++kind) {
      const zgc::PageCounts& of = report_.pages[kind];
      if (kind == 1 && !setup_.z.medium_page) continue;
      has_generations
          ? log_.line(z::page_row, kind, of.candidates, of.selected, of.in_place, of.size, of.empty,
                      of.relocated)
          : log_.line(z::pages, kind, of.candidates, of.size, of.empty, of.relocated, of.in_place);
    }
    log_.line(z::forwarding, report_.forwarding);
    if (generation_ == Generation::young) print_ages();
  }

  void print_ages() {
    print_title(Channel::reloc, Title::ages);
    print_title(Channel::reloc, Title::age_columns);
    std::size_t oldest = report_.ages.size() - 1;
    while (oldest > 0 && !report_.ages[oldest].size) --oldest;
    for (std::size_t age = 0; age <= oldest; ++age) {
      const zgc::AgeCounts& of = report_.ages[age];
      log_.line(z::age_row, age, of.live ? cell(of.live) : Cell{}, cell(of.size - of.live), of.candidates[0],
                of.selected[0], of.candidates[1], of.selected[1], of.candidates[2], of.selected[2]);
    }
  }

  template <class Figure>
  void print_across(Row row, Figure figure, Bytes high, Bytes low) {
    log_.line(z::heap_row, row, cell(figure(report_.mark_start)), cell(figure(report_.mark_end)),
              cell(figure(report_.relocate_start)), cell(figure(report_.relocate_end)), cell(high),
              cell(low));
  }

  void print_heap() {
    if (states_bounds.has(setup_.jdk)) {
      std::size_t name = 0;
      for (const Bytes size : {setup_.min_heap, setup_.max_heap, setup_.soft_max_heap})
        log_.line(z::bound, name++, size, percent_of_heap(size, setup_));
    }
    if (generation_ != Generation::unknown) print_title(Channel::heap, Title::heap);
    print_title(Channel::heap, Title::heap_columns);
    const auto [least, most] = std::minmax({report_.mark_start.capacity, report_.mark_end.capacity,
                                            report_.relocate_start.capacity, report_.relocate_end.capacity});
    print_across(Row::capacity, std::mem_fn(&Snapshot::capacity), std::max(most, report_.used_high), least);
    const Bytes reserve = setup_.z.reserve;
    if (reserve)
      print_across(
          Row::reserve, [reserve](const Snapshot&) { return reserve; }, reserve, reserve);
    const auto free_beside = [&](Bytes used) { return std::max(setup_.max_heap - reserve - used, Bytes{}); };
    print_across(
        Row::free, [&](const Snapshot& at) { return free_beside(at.used); }, free_beside(report_.used_low),
        free_beside(report_.used_high));
    print_across(Row::used, std::mem_fn(&Snapshot::used), report_.used_high, report_.used_low);
  }

  // A figure that is known from the `first` of the four moments on.
  template <class Figure>
  void print_from(std::size_t first, Row row, Figure figure) {
    const auto at = [&](std::size_t moment, const Snapshot& snapshot) {
      return moment < first ? Cell{} : cell(figure(snapshot));
    };
    const std::array cells{at(0, report_.mark_start), at(1, report_.mark_end), at(2, report_.relocate_start),
                           at(3, report_.relocate_end)};
    generation_ == Generation::unknown
        ? log_.line(z::heap_row, row, cells[0], cells[1], cells[2], cells[3], Cell{}, Cell{})
        : log_.line(z::generation_row, row, cells[0], cells[1], cells[2], cells[3]);
  }

  static Bytes reclaimed(const Snapshot& at) { return at.freed - at.compacted - at.promoted; }
  void print_live() {
    print_from(1, Row::live, [this](const Snapshot& at) { return report_.live - at.promoted; });
  }
  void print_garbage() {
    print_from(1, Row::garbage, [this](const Snapshot& at) {
      return report_.mark_start.in_generation - report_.live - reclaimed(at);
    });
  }
  // Early JDKs count the collector's own pages too.
  void print_allocated() {
    print_from(1, Row::allocated, [this](const Snapshot& at) {
      return at.in_generation - report_.mark_start.in_generation + at.freed -
             (is_early.has(setup_.jdk) ? Bytes{} : at.compacted);
    });
  }

  void print_contents() {
    print_live();
    print_allocated();
    print_garbage();
    print_from(2, Row::reclaimed, reclaimed);
  }

  void print_generation() {
    print_title(Channel::heap, generation_ == Generation::old ? Title::old : Title::young);
    print_title(Channel::heap, Title::generation_columns);
    print_from(0, Row::used, std::mem_fn(&Snapshot::in_generation));
    print_live();
    print_garbage();
    print_allocated();
    print_from(2, Row::reclaimed, reclaimed);
    if (generation_ == Generation::young) print_from(2, Row::promoted, std::mem_fn(&Snapshot::promoted));
    print_from(3, Row::compacted, std::mem_fn(&Snapshot::compacted));
  }

  DecoratedText& log_;
  const JvmSetup& setup_;
  const zgc::Report& report_;
  Generation generation_;
};

}  // namespace

void print_zgc_report(DecoratedText& log, const JvmSetup& setup, const zgc::Report& report,
                      Generation generation) {
  ReportLayout(log, setup, report, generation).print();
}

}  // namespace gcsmith
