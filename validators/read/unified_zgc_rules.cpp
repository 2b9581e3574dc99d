// How UnifiedReader reads ZGC.

#include "emitters/unified/zgc/patterns.h"
#include "sim/printable.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {

using namespace unified;

namespace {

// Early builds of generational ZGC.
constexpr Pattern<"Garbage Collection ({}) {}M({}%)->{}M({}%) {}s", field::InParentheses, field::Mb,
                  field::Number, field::Mb, field::Number, field::Uptime>
    timed_cycle_ends;

}  // namespace

void UnifiedReader::add_zgc_start_rules() {
  const auto marks_start = [this](auto...) { events_.start(); };
  grammar_.on_each(marks_start, z::start_line, z::backing, z::address_range, z::address_views,
                   z::reserved_space, z::medium_range, z::early_pre_touch, z::early_uncommit,
                   z::uncommit_delay, z::early_workers, z::gc_workers, z::runtime_workers);
  grammar_.on(z::start_size, [this](z::StartSize name, Size size) {
    JvmStart& start = events_.start();
    if (name <= z::StartSize::max)
      *std::array{&start.min_heap, &start.initial_heap, &start.max_heap}[index_of(name)] = size;
  });
  grammar_.on(z::heap, [this](Size used, Size capacity, Size /*most*/) {
    if (JvmExit* exit = events_.exit_in_progress()) exit->pools[Pool::heap] = {used, capacity};
  });
  grammar_.on_each(no_event, z::stopping, z::cache);
  grammar_.on<Fit::head>(z::first_size_class, no_event);
  grammar_.on<Fit::tail>(z::size_class, no_event);
}

void UnifiedReader::add_zgc_cycle_rules() {
  const auto add_cycle = [this](bool ends, std::string_view cause, CycleTag tag) -> ConcurrentWork& {
    ConcurrentWork& work = add_work(PhaseKind::cycle, ends, tag);
    work.cause = events_.cause(cause);
    return work;
  };
  const auto tag_of = [](bool is_major) {
    return CycleTag{is_major ? Generation::global : Generation::young, is_major};
  };
  const auto set_end = [this](ConcurrentWork& work, Size before, Size after, Time duration) {
    work.reclaimed = std::exchange(reclaimed_[index_of(tag_.generation)], {});
    work.pools[Pool::heap] = {{before}, {after}};
    work.duration = duration;
  };
  grammar_.on(z::cycle_starts, [=](std::string_view cause) { add_cycle(false, cause, {}); });
  grammar_.on(z::cycle_ends, [=](std::string_view cause, Size before, auto, Size after, auto) {
    set_end(add_cycle(true, cause, {}), before, after, {});
  });
  grammar_.on(timed_cycle_ends,
              [=](std::string_view cause, Size before, auto, Size after, auto, Time duration) {
                set_end(add_cycle(true, cause, {}), before, after, duration);
              });
  grammar_.on(z::either_starts,
              [=](bool is_major, std::string_view cause) { add_cycle(false, cause, tag_of(is_major)); });
  grammar_.on(z::either_ends,
              [=](bool is_major, std::string_view cause, Size before, auto, Size after, auto, Time duration) {
                set_end(add_cycle(true, cause, tag_of(is_major)), before, after, duration);
              });
  grammar_.on(z::cycle_aborted, [=](std::size_t /*kind*/, std::string_view cause) {
    add_cycle(true, cause, {}).cutoff = Cutoff::aborted;
  });
  grammar_.on(z::generation_starts,
              [this](std::size_t name) { add_work(z::generation_kinds.at(name), false, tag_); });
  grammar_.on(z::generation_ends,
              [this, set_end](std::size_t name, Size before, auto, Size after, auto, Time duration) {
                set_end(add_work(z::generation_kinds.at(name), true, tag_), before, after, duration);
              });
  grammar_.on(z::generation_aborted, [this](std::size_t name) {
    add_work(z::generation_kinds.at(name), true, tag_).cutoff = Cutoff::aborted;
  });
  grammar_.on(z::phase, [this](std::size_t name, Time duration) {
    const bool is_short_name = name + 1 == z::phase_names.size();
    add_work(is_short_name ? PhaseKind::process_references : phase_from(PhaseKind::mark_continue, name), true,
             tag_)
        .duration = duration;
  });
  grammar_.on(z::pause, [this](std::size_t name, Time duration) {
    Collection& pause = cycle_pause(static_cast<CollectionKind>(index_of(CollectionKind::mark_start) +
                                                                std::max<std::size_t>(name, 1) - 1),
                                    tag_);
    pause.end = events_.now;
    pause.duration = duration;
  });
  grammar_.on(z::stall, [this](StallKind kind, std::string_view thread, Time duration) {
    events_.add(Stall{kind, printable_on_one_line(thread), events_.now, duration, events_.line});
  });
}

void UnifiedReader::add_zgc_rules() {
  add_zgc_start_rules();
  add_zgc_cycle_rules();
  grammar_.on_each(no_event, z::using_workers, z::using_workers_for, z::clearing_soft_references,
                   z::threshold, z::early_uncommitted, z::uncommitted, z::late_uncommitted);
  grammar_.on_each(no_event, z::title, z::stalls, z::load, z::load_with_shares, z::utilization, z::marking,
                   z::mark_stack, z::compiled_methods, z::reference_counts, z::reference_row, z::relocated,
                   z::pages, z::page_row, z::forwarding, z::age_row, z::bound, z::statistics_line,
                   z::statistic);
  const auto on_row = [this](z::Row row, auto, auto, auto, auto relocate_end, auto... /*extremes*/) {
    if (row == z::Row::reclaimed) reclaimed_[index_of(tag_.generation)] = relocate_end.size;
  };
  const auto on_metaspace = [this](Size used, auto...) {
    zgc::Report report;
    report.metaspace.used = *used;
    events_.note(zgc::Note{&report});
  };
  grammar_.on_each(on_metaspace, z::early_metaspace, z::metaspace);
  grammar_.on_each(on_row, z::heap_row, z::generation_row);
  grammar_.on(z::no_memory,
              [this](std::string_view /*thread*/) { events_.note(zgc::Note{zgc::OutOfMemory{}}); });
}

}  // namespace gcsmith
