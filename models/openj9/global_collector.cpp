#include "models/openj9/global_collector.h"

namespace gcsmith::openj9 {
namespace {

using namespace std::chrono_literals;

// From the times and volumes in public logs.
constexpr Prices marking{.fixed = 1500e3,
                         .live_byte = 0.05,
                         .live_object = 90,
                         .strewn_object = 50,
                         .traces = true,
                         .parallel = true};
constexpr Prices rescanning{.fixed = 400e3, .traces = true, .parallel = true};
constexpr Prices sweeping{.fixed = 700e3, .live_object = 6, .dead_byte = 0.02, .parallel = true};
constexpr Prices compacting{.fixed = 3e6, .live_object = 180, .moved_byte = 0.5, .parallel = true};
constexpr Bytes metadata_of_a_class = kibibytes(5);

Amount amount_of(const Census& census, double share = 1) {
  return {std::llround(census.objects * share), align_down(scaled(census.bytes, share), heap_word)};
}

}  // namespace

void GlobalCollector::finish_concurrent_work(Collection& collection) {
  const std::int64_t remembered = heap_.memory().remembered;
  const std::int64_t cards = marking_.report(TraceMoment::halted).cards / 2;
  if (heap_.has_nursery()) {
    const Duration time = heap_.run(collection, PhaseKind::scan_remembered_set,
                                    cost_of(rescanning, {.dirty_cards = static_cast<double>(remembered)}));
    heap_.note(Operation{PhaseKind::scan_remembered_set, time, {remembered, Bytes{36} * remembered}});
  }
  const Work dirty{.old_used = heap_.tenure.size(), .dirty_cards = static_cast<double>(cards)};
  heap_.note(Operation{PhaseKind::clean_cards,
                       heap_.run(collection, PhaseKind::clean_cards, cost_of(rescanning, dirty)),
                       {0, heap_card * cards},
                       cards});
}

References GlobalCollector::mark(Collection& collection, const Order& order) {
  // A collection that must free all it can does not trust what was marked earlier.
  const bool builds_on_marks =
      marking_.is_running() && !order.is_aggressive && order.cause != Cause::system_gc;
  Census young;
  vm_.trace(heap_.allocate, order.is_aggressive, young);
  live_in_nursery_ = young.bytes;
  live_ = young;
  Census work = young;
  if (builds_on_marks) {
    const Census& old = marking_.live();
    const double share = old.bytes ? ratio(marking_.untraced(), old.bytes) : 0;
    live_.bytes += old.bytes;
    live_.objects += old.objects;
    work.bytes += marking_.untraced();
    work.objects += old.objects * share;
    for (std::size_t kind = 0; kind < old.met.size(); ++kind) {
      live_.met[kind] += old.met[kind];
      live_.cleared[kind] += old.cleared[kind];
    }
  } else {
    heap_.tenure.trace(order.is_aggressive, live_);
    work = live_;
  }
  const References references = heap_.references_in(live_, 1);
  const Duration time = heap_.run(collection, PhaseKind::mark_live, cost_of(marking, {.live = work}));
  heap_.note(Operation{
      .kind = PhaseKind::mark_live, .time = time, .amount = amount_of(work), .references = references});
  return references;
}

void GlobalCollector::unload_classes(Collection& collection, bool is_aggressive) {
  if (!heap_.options.unloads_classes) return;
  constexpr std::int64_t of_the_jvm = 3;
  const Bytes before = vm_.classes->map().all.used;
  const auto loaders = static_cast<std::int64_t>(vm_.classes->loaders().cohorts.size());
  vm_.unload_classes(is_aggressive);
  const std::int64_t classes =
      round_up(std::max(before - vm_.classes->map().all.used, Bytes{}), metadata_of_a_class) /
      metadata_of_a_class;
  const Duration time = vm_.costs.about(15us + 3us * classes);
  heap_.run(collection, PhaseKind::class_unloading, {time, time, {}});
  const std::int64_t unloaded =
      classes > 0 ? loaders - static_cast<std::int64_t>(vm_.classes->loaders().cohorts.size()) : 0;
  heap_.note(Operation{PhaseKind::class_unloading, time, {classes}, unloaded, loaders + of_the_jvm});
}

void GlobalCollector::sweep(Collection& collection) {
  heap_.tenure.sweep();
  Space& allocate = heap_.allocate;
  allocate.used = live_in_nursery_;
  if (allocate.used <= heap_.policy.allocate()) allocate.capacity -= std::exchange(heap_.lent, {});
  const Work work{.live = live_, .dead = heap_.tenure.size() + allocate.capacity};
  heap_.note(Operation{PhaseKind::sweep, heap_.run(collection, PhaseKind::sweep, cost_of(sweeping, work))});
}

std::optional<CompactionReason> GlobalCollector::reason_to_compact(const Order& order) const {
  const Options& options = heap_.options;
  const Tenure& tenure = heap_.tenure;
  if (options.never_compacts) return std::nullopt;
  if (options.always_compacts) return CompactionReason::always;
  if (order.cause == Cause::idle) return CompactionReason::idle;
  if (order.cause == Cause::system_gc && options.compacts_on_request) return CompactionReason::asked_for;
  if (order.follows_aborted_scavenge) return CompactionReason::aborted_scavenge;
  if (order.request && tenure.source_for(order.request) == Source::none &&
      tenure.growth_left() < order.request &&
      tenure.small.free() + tenure.dark() + tenure.growth_left() >= order.request) {
    return CompactionReason::allocation;
  }
  if (order.is_aggressive && !has_compacted_) return CompactionReason::aggressive;
  if (tenure.growth_left()) return std::nullopt;
  if (tenure.free() < tenure.size() / 25) return CompactionReason::little_free;
  if (tenure.dark() > scaled(tenure.free() + tenure.size() / 2, 0.15))
    return CompactionReason::micro_fragmentation;
  return std::nullopt;
}

void GlobalCollector::compact(Collection& collection, CompactionReason reason) {
  heap_.tenure.compact();
  if (reason == CompactionReason::idle) {
    const Cost cost = cost_of(sweeping, {.live = live_});
    vm_.timeline.spend(cost);
    heap_.note(HeapFixup{cost.real});
  }
  // What lies at the bottom since the last compaction stays there.
  const Amount moved = amount_of(live_, has_compacted_ ? 0.3 : 0.97);
  const Duration time = heap_.run(collection, PhaseKind::compact_heap,
                                  cost_of(compacting, {.live = live_, .moved = moved.bytes}));
  heap_.note(Compaction{time, moved, reason});
}

Memory GlobalCollector::with_fragmentation() const {
  Memory memory = heap_.memory();
  memory.dark = heap_.tenure.dark();
  memory.fragmented = heap_.tenure.fragmented();
  return memory;
}

// The share of the time that the last three took.
double GlobalCollector::note_time(Duration began) {
  const Duration now = vm_.timeline.uptime();
  const Duration period = now - std::exchange(last_end_, now);
  times_.sample(seconds(now - began));
  periods_.sample(seconds(period));
  last_share_ = 1 - seconds(vm_.timeline.application_time() -
                            std::exchange(application_time_, vm_.timeline.application_time())) /
                        seconds(period);
  return times_.sum() / std::max(periods_.sum(), 1e-9);
}

void GlobalCollector::check_for_excess(const Order& order, Bytes freed) {
  const Options& options = heap_.options;
  if (order.cause != Cause::allocation_failure && order.cause != Cause::heuristics) return;
  const bool is_excessive = options.fails_on_excessive_gc && !heap_.tenure.growth_left() &&
                            last_share_ > options.excessive_time &&
                            freed <= scaled(heap_.tenure.size() + heap_.policy.size(), 0.03);
  excessive_in_a_row_ = is_excessive ? excessive_in_a_row_ + 1 : 0;
  if (is_excessive) heap_.note(ExcessiveGc{is_hopeless()});
}

void GlobalCollector::collect(const Order& order) {
  const Duration began = vm_.timeline.uptime();
  const Bytes used = heap_.tenure.used() + heap_.allocate.used;
  threads_ = std::clamp<std::int64_t>((heap_.tenure.size() + heap_.policy.size()) / mebibytes(2), 1,
                                      heap_.options.threads);
  if (marking_.is_running()) {
    marking_.report_end();
    if (order.is_final) heap_.note(marking_.report(TraceMoment::final_collection));
  } else {
    heap_.note(CycleEdge{true, false});
  }
  Collection& collection = heap_.begin_increment(true, order.cause);
  if (marking_.is_running()) {
    if (!order.is_final) heap_.note(marking_.report(TraceMoment::halted));
    finish_concurrent_work(collection);
  }
  const References references = mark(collection, order);
  unload_classes(collection, order.is_aggressive);
  sweep(collection);
  const std::optional<CompactionReason> reason = reason_to_compact(order);
  const bool tells_before_compacting = reason && !vm_.setup.openj9.is_of_2019;
  if (tells_before_compacting) heap_.note(CompactionStart{with_fragmentation()});
  if (reason) compact(collection, *reason);
  has_compacted_ = reason.has_value();
  // Some of what was marked early may have been found dead since.
  collection.live = std::min(live_.bytes, heap_.tenure.used() + heap_.allocate.used);

  const double time_in_gc = note_time(began);
  heap_.tenure.resize(time_in_gc, order.request,
                      [this](ResizeReason why, Bytes amount) { heap_.note_resize(why, amount); });
  heap_.end_increment(collection, tells_before_compacting ? heap_.memory() : with_fragmentation(), threads_,
                      references);
  heap_.note(CycleEdge{true, true});
  if (order.is_final) heap_.note(Trace{TraceMoment::after_final_collection});
  marking_.note_global();
  check_for_excess(order, used - heap_.tenure.used() - heap_.allocate.used);
}

}  // namespace gcsmith::openj9
