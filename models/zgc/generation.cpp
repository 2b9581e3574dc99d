#include "models/zgc/generation.h"

#include "models/zgc/relocation_set.h"
#include "models/zgc/traits.h"

namespace gcsmith::zgc {
namespace {

using namespace std::chrono_literals;

// docs/fidelity.md has the method behind these prices. A "dead byte" is one of a page whose marks are
// cleared, or that is freed.
constexpr Prices early_marking{.fixed = 200e3,
                               .live_object = 50,
                               .cold_object = 50,
                               .strewn_object = 250,
                               .dead_byte = 0.025,
                               .traces = true,
                               .parallel = true};
constexpr Prices marking{.fixed = 400e3,
                         .live_object = 60,
                         .cold_object = 50,
                         .strewn_object = 270,
                         .dead_byte = 0.05,
                         .traces = true,
                         .parallel = true};
constexpr Prices young_marking{.fixed = 400e3,
                               .live_object = 90,
                               .cold_object = 70,
                               .strewn_object = 310,
                               .dead_byte = 0.03,
                               .traces = true,
                               .parallel = true};
constexpr Prices selecting{.fixed = 120e3, .live_object = 12, .dead_byte = 0.002, .parallel = true};
constexpr Prices relocating{.live_object = 110, .moved_byte = 0.08, .dead_byte = 0.008, .parallel = true};
constexpr Prices remapping{.fixed = 250e3, .live_object = 10, .parallel = true};
constexpr Prices page_table_walk{.fixed = 13e6};
constexpr Prices references{.fixed = 500e3, .traces = true, .parallel = true};
constexpr Prices early_references{.fixed = 130e3, .traces = true, .parallel = true};

// By the three pauses.
constexpr std::array<Duration, 3> root_pauses{150us, 100us, 140us};
constexpr std::array<Duration, 3> short_pauses{11us, 17us, 8us};
constexpr Duration handshakes = 800us;
constexpr Duration scanning_a_stack = 20us;

}  // namespace

GenerationCollector::GenerationCollector(Shared& shared, JavaFlags& flags, History& history, bool is_old)
    : shared_(shared),
      vm_(shared.vm),
      heap_(shared.heap),
      history_(history),
      is_old_(is_old),
      copier_(vm_, heap_) {
  const double usual_limit = has_generations() ? 0.05 : 0.25;
  fragmentation_limit_ =
      flags.given("ZFragmentationLimit") ? flags.share("ZFragmentationLimit") : usual_limit;
  if (is_old || !has_generations()) return;
  fragmentation_limit_ = flags.share("ZYoungCompactionLimit");
  fixed_threshold_ = flags.number("ZTenuringThreshold");
  // Each age holds pages to copy into, and a small heap cannot afford many.
  const Bytes per_age = small_page * vm_.setup.concurrent_threads + vm_.setup.z.medium_page;
  const std::int64_t affordable =
      round_up(scaled(vm_.setup.max_heap, fragmentation_limit_), per_age) / per_age;
  highest_threshold_ =
      flags.number_or("MaxTenuringThreshold", std::min<std::int64_t>(affordable, oldest_age));
  if (flags.given("MaxTenuringThreshold") && fixed_threshold_ > highest_threshold_)
    throw Refusal("ZTenuringThreshold must be be within bounds of MaxTenuringThreshold");
}

Snapshot GenerationCollector::snapshot() const {
  return {heap_.committed(), heap_.used(), heap_.used_in(is_old_), freed_,
          compacted_,        promoted_,    shared_.stalled};
}

void GenerationCollector::report(PhaseKind kind, bool ends, Duration since, const PoolChange& heap) const {
  ConcurrentWork work{
      .cycle = job_.id, .kind = kind, .tag = job_.tag, .ends = ends, .at = vm_.timeline.now()};
  if (ends) work.duration = vm_.timeline.uptime() - since;
  work.pools[Pool::heap] = heap;
  if (heap.after.used) work.reclaimed = reclaimed();
  vm_.timeline.sink().on(work);
}

Duration GenerationCollector::time_for(const Prices& prices, const Work& work) {
  const Cost cost = vm_.costs.beside(prices, work, job_.workers);
  vm_.timeline.count_concurrent(cost.user);
  shared_.gauges.note_work(cost.user);
  // Two generations and the application may want more CPUs than there are.
  const double crowding = static_cast<double>(shared_.workers + 1) /
                          std::max(vm_.costs.cpus(), static_cast<double>(job_.workers + 1));
  const Duration time = scaled(cost.real, std::max(crowding, 1.0));
  in_parallel_ += time;
  return time;
}

Duration GenerationCollector::time_to_walk_page_table() {
  return walks_whole_page_table.has(vm_.setup.jdk) ? time_for(page_table_walk, {}) : 0ns;
}

Task GenerationCollector::phase(PhaseKind kind, Duration time) {
  const Duration start = vm_.timeline.uptime();
  co_await job_.strand->sleep(time);
  report(kind, true, start);
}

Operation GenerationCollector::operation_of(CollectionKind kind, bool with_old) const {
  constexpr Releases names_each_pause{12};
  if (!names_each_pause.has(vm_.setup.jdk)) return Operation::zgc_pause;
  const std::size_t pause = index_of(kind) - index_of(CollectionKind::mark_start);
  const std::size_t variant = !has_generations() ? 0 : with_old ? 2 : 1;
  return static_cast<Operation>(index_of(Operation::mark_start) + 3 * pause + variant);
}

void GenerationCollector::pause(CollectionKind kind, Operation operation,
                                const std::function<void()>& action) {
  Timeline& timeline = vm_.timeline;
  const std::size_t index = index_of(kind) - index_of(CollectionKind::mark_start);
  vm_.begin_stop(operation);
  const HeapMap map = heap_.map();
  Collection& pause = timeline.begin_collection(kind, Cause::unknown, map, job_.id);
  pause.tag = job_.tag;
  action();
  if (scans_stacks_in_pauses.has(vm_.setup.jdk)) {
    const std::int64_t stacks =
        kind == CollectionKind::mark_end ? 0 : (vm_.application.threads - 1) / vm_.setup.gc_threads;
    timeline.spend_about(root_pauses[index] + scanning_a_stack * stacks);
  } else {
    timeline.spend_about(has_generations() ? short_pauses[index] * 5 / 4 : short_pauses[index]);
  }
  if (kind == CollectionKind::mark_end) pause.live = marking_.live.bytes;
  Timeline::record_sizes(pause, map);
  timeline.end_collection(map);
  shared_.gauges.note_pause(*pause.start.uptime, *pause.end.uptime);
  timeline.end_stop();
}

void GenerationCollector::begin_generation() {
  began_ = vm_.timeline.uptime();
  in_parallel_ = {};
  shared_.workers += job_.workers;
  used_at_start_ = heap_.used();
  if (has_generations()) report(job_.kind, false, {});
}

void GenerationCollector::take_marking() {
  ++markings_;
  marking_.live = {};
  marking_.size = freed_ = compacted_ = promoted_ = {};
  heap_.mark(is_old_, job_.clears_soft_references, marking_);
  heap_.watermarks(is_old_) = {heap_.used(), heap_.used()};
  report_ = {.mark_start = snapshot(), .live = marking_.live.bytes, .workers = job_.workers};
}

void GenerationCollector::start_marking(GenerationCollector* old) {
  begin_generation();
  pause(CollectionKind::mark_start, operation_of(CollectionKind::mark_start, old != nullptr), [this, old] {
    take_marking();
    if (old != nullptr) old->take_marking();
  });
}

Task GenerationCollector::mark_and_select() {
  const int jdk = vm_.setup.jdk;
  CostModel& costs = vm_.costs;
  if (is_old_) begin_generation();
  const bool is_young = has_generations() && !is_old_;
  Work work{.live = marking_.live};
  for (const Extent& extent : marking_.extents)
    work.dead += extent.kind == PageKind::small ? extent.size() : Bytes{};
  const Prices& prices = is_young ? young_marking : scans_stacks_in_pauses.has(jdk) ? early_marking : marking;
  const Duration flushing = costs.about(handshakes);
  co_await phase(PhaseKind::mark, time_for(prices, work) + flushing);
  pause(CollectionKind::mark_end, operation_of(CollectionKind::mark_end, is_old_),
        [this] { report_.mark_end = snapshot(); });
  if (frees_mark_stacks.has(jdk)) co_await phase(PhaseKind::mark_free, costs.about(900ns));
  if (!is_young) {
    if (is_old_ && job_.clears_soft_references) note(ClearsSoftReferences{});
    if (unloads_classes.has(jdk)) {
      vm_.unload_classes(job_.clears_soft_references);
    } else {
      vm_.classes->move_threshold();
    }
    const Work met{.live = {.references = work.live.references, .finalizers = work.live.finalizers}};
    co_await phase(PhaseKind::process_references,
                   time_for(unloads_classes.has(jdk) ? references : early_references, met));
  }
  co_await phase(PhaseKind::reset_relocation_set,
                 costs.about(1us + 60ns * static_cast<std::int64_t>(moving_)));
  if (detaches_pages.has(jdk)) co_await phase(PhaseKind::destroy_detached_pages, costs.about(700ns));
  select();
  Duration selection = time_to_walk_page_table() / 9;
  selection += time_for(selecting, work);
  co_await phase(PhaseKind::select_relocation_set, selection);
  if (detaches_pages.has(jdk)) co_await phase(PhaseKind::prepare_relocation_set, costs.about(selection / 2));
}

void GenerationCollector::choose_threshold() {
  Threshold chosen{0, ThresholdReason::promote_all};
  if (job_.kind != PhaseKind::promote_all) {
    chosen = fixed_threshold_ >= 0
                 ? Threshold{fixed_threshold_, ThresholdReason::flag}
                 : Threshold{tenuring_threshold(report_, vm_.setup.soft_max_heap, highest_threshold_)};
  }
  threshold_ = std::min<std::int64_t>(chosen.age, young_ages - 1);
  note(chosen);
}

void GenerationCollector::select() {
  moving_ = select_relocation_set(marking_, heap_, fragmentation_limit_, report_);
  for (Extent& extent : marking_.empty) {
    freed_ += extent.size();
    heap_.release(extent);
  }
  marking_.empty.clear();
  if (has_generations() && !is_old_) choose_threshold();
  Extents& extents = marking_.extents;
  for (std::size_t index = moving_; index < extents.size(); ++index) keep(std::move(extents[index]));
  extents.resize(moving_);
}

Copier::Destination GenerationCollector::destination_of(const Extent& extent) const {
  if (!has_generations()) return {};
  if (is_old_ || extent.age >= threshold_) return {.is_old = true};
  return {.age = static_cast<std::uint8_t>(extent.age + 1)};
}

// A page that stays where it is ages all the same.
void GenerationCollector::keep(Extent&& extent) {
  const Copier::Destination where = destination_of(extent);
  extent.age = where.age;
  if (where.is_old && !is_old_) {
    freed_ += extent.size();
    promoted_ += extent.live;
    heap_.promote(extent);
  }
  heap_.give_back(std::move(extent));
}

Task GenerationCollector::remap_roots() {
  note(Workers{Generation::old, vm_.setup.z.old_threads});
  const Duration start = vm_.timeline.uptime();
  const Work work{.live = marking_.live};
  const Duration walk = time_to_walk_page_table();
  co_await job_.strand->sleep(walk + time_for(remapping, work));
  note(Workers{Generation::old, job_.workers});
  report(PhaseKind::remap_roots, true, start);
}

void GenerationCollector::move(Extent& extent) {
  const Copier::Destination where = destination_of(extent);
  (where.is_old && !is_old_ ? promoted_ : compacted_) += extent.live;
  freed_ += extent.size();
  // Each worker fills a page before the first is freed.
  const Bytes ahead =
      std::min({heap_.page(extent.kind) * job_.workers, copier_.needed_for(extent, where), heap_.free()});
  for (const bool old : {false, true})
    heap_.watermarks(old).high = std::max(heap_.watermarks(old).high, heap_.used() + ahead);
  heap_.release(extent);
  copier_.copy(extent, where);
}

Task GenerationCollector::relocate() {
  pause(CollectionKind::relocate_start, operation_of(CollectionKind::relocate_start, is_old_),
        [this] { report_.relocate_start = snapshot(); });
  const Duration start = vm_.timeline.uptime();
  Work all;
  for (const Extent& extent : marking_.extents) {
    all.live.objects += extent.objects;
    all.moved += extent.live;
    all.dead += extent.size();
  }
  const auto weight_of = [](const Bytes live, Bytes size) { return as_double(live + size / 64); };
  const Duration starting = vm_.costs.about(30us);
  const Duration time = starting + time_for(relocating, all);
  for (Extent& extent : marking_.extents) {
    const Duration step =
        scaled(time, weight_of(extent.live, extent.size()) / weight_of(all.moved, all.dead));
    if (heap_.free() < heap_.page(extent.kind) && !keeps_a_reserve.has(vm_.setup.jdk)) {
      ++report_.pages[index_of(extent.kind)].in_place;
      shared_.compacting_until = vm_.timeline.uptime() + 2 * step;
    }
    co_await job_.strand->sleep(step);
    move(extent);
  }
  if (marking_.extents.empty()) co_await job_.strand->sleep(time);
  marking_.extents.clear();
  copier_.finish();
  report(PhaseKind::relocate, true, start);
  finish();
}

void GenerationCollector::finish() {
  const Duration now = vm_.timeline.uptime();
  report_.relocate_end = snapshot();
  const ExtentHeap::Watermarks& marks = heap_.watermarks(is_old_);
  report_.used_high = std::max(marks.high, heap_.used());
  report_.used_low = marks.low;
  report_.metaspace = vm_.classes->map().all;
  report_.references = {.cleared = marking_.live.cleared, .met = marking_.live.met};
  shared_.gauges.read_into(report_, now);
  note(&report_);
  if (has_generations()) report(job_.kind, true, began_, {{used_at_start_}, {heap_.used()}});

  shared_.workers -= job_.workers;
  history_.ended = now;
  history_.workers = job_.workers;
  history_.live = report_.live;
  history_.heap_used_after = heap_.used();
  vm_.note_collected(heap_.used());
  if (job_.kind != PhaseKind::collect_generation) return;
  history_.serial.sample(seconds(std::max(now - began_ - in_parallel_, 0ns)));
  history_.parallel.sample(seconds(in_parallel_) * static_cast<double>(job_.workers));
  history_.reclaimed.sample(as_double(reclaimed()));
}

}  // namespace gcsmith::zgc
