#include "models/openj9/scavenger.h"

#include <bit>

#include "models/shared/packing.h"

namespace gcsmith::openj9 {
namespace {

using namespace std::chrono_literals;

// From the times and volumes in public logs.
constexpr Prices copying{
    .fixed = 700e3, .live_byte = 0.3, .live_object = 90, .cold_object = 60, .traces = true, .parallel = true};
constexpr Prices roots{.fixed = 500e3};
constexpr Bytes copy_cache = kibibytes(128);

Amount operator-(const Amount& a, const Amount& b) {
  return {std::max<std::int64_t>(a.objects - b.objects, a.bytes > b.bytes ? 1 : 0), a.bytes - b.bytes};
}

void add_by_age(const std::vector<Cohort>& cohorts, std::array<Bytes, last_age + 2>& sums,
                std::int64_t sign) {
  for (const Cohort& cohort : cohorts) sums[cohort.age] += cohort.bytes * sign;
}

}  // namespace

std::optional<PercolateReason> Scavenger::obstacle() const {
  if (has_failed_to_tenure_) return PercolateReason::failed_tenure;
  if (as_double(heap_.tenure.free() + heap_.tenure.growth_left()) < tenured_.average())
    return PercolateReason::no_tenure_space;
  return std::nullopt;
}

// Later releases use no more threads than the work can keep busy.
std::int64_t Scavenger::threads_for(const Census& live) const {
  const std::int64_t all = heap_.options.threads;
  return vm_.setup.openj9.is_of_2019 ? all : std::min(2 + live.bytes / mebibytes(1), all);
}

Amount Scavenger::amount_of(const std::vector<Cohort>& cohorts) const {
  double objects = 0;
  Bytes bytes;
  for (const Cohort& cohort : cohorts) {
    objects +=
        cohort.tracked ? 1 : as_double(cohort.bytes) * vm_.population.source(cohort.source).objects_per_byte;
    bytes += cohort.bytes;
  }
  return {std::max<std::int64_t>(std::llround(objects), bytes ? 1 : 0), bytes};
}

Cost Scavenger::copying_cost(const Census& live, std::int64_t threads) {
  return vm_.costs.of(copying, {.live = live, .dirty_cards = static_cast<double>(heap_.memory().remembered)},
                      threads);
}

void Scavenger::tenure(Scavenge& report) {
  Tenure& area = heap_.tenure;
  area.take(to_tenure_);
  while (!to_tenure_.empty()) {
    const Bytes growth = area.grow(amount_of(to_tenure_).bytes);
    if (!growth) return;
    report.tenure_growth += growth;
    area.take(to_tenure_);
  }
}

// An object that finds no room where it should go tries the other place.
bool Scavenger::copy(Scavenge& report, Copies& copies, std::int64_t threads) {
  to_flip_.clear();
  to_tenure_.clear();
  for (Cohort cohort : heap_.allocate.cohorts) {
    const bool is_old_enough = (report.tenure_mask >> cohort.age & 1U) != 0;
    ++cohort.age;
    (is_old_enough ? to_tenure_ : to_flip_).push_back(cohort);
  }
  const Amount young = amount_of(to_flip_);
  const Bytes survivor_size = heap_.policy.survivor();
  // Each thread leaves part of its last copy cache unused.
  const Bytes waste = align_down(
      std::min({young.bytes / 12, copy_cache * threads / 4 + young.bytes / 400, survivor_size / 8}),
      heap_word);
  survivor_.clear();
  pack(to_flip_, survivor_size - waste, survivor_);
  report.not_flipped = amount_of(to_flip_);
  to_tenure_.insert(to_tenure_.end(), to_flip_.begin(), to_flip_.end());
  const Amount old = amount_of(to_tenure_);
  // Backing out must find tenure as it was.
  if (old.bytes >
      heap_.tenure.small.free() + heap_.tenure.growth_left() + (survivor_size - waste - survivor_.used)) {
    report.not_tenured = old;
    return false;
  }
  add_by_age(to_tenure_, copies.tenured, 1);
  tenure(report);
  add_by_age(to_tenure_, copies.tenured, -1);
  report.not_tenured = amount_of(to_tenure_);
  report.tenured = old - report.not_tenured;
  report.discarded_in_tenure = align_down(report.tenured.bytes / 700, heap_word);
  for (const Cohort& cohort : to_tenure_) heap_.tenure.note_refusal(cohort.object_size);
  pack(to_tenure_, survivor_size - waste - survivor_.used, survivor_);
  add_by_age(survivor_.cohorts, copies.flipped, 1);
  report.flipped = amount_of(survivor_.cohorts);
  report.discarded = waste;

  Space& allocate = heap_.allocate;
  allocate.cohorts.swap(survivor_.cohorts);
  allocate.cohorts.insert(allocate.cohorts.end(), to_tenure_.begin(), to_tenure_.end());
  for (Cohort& cohort : allocate.cohorts) cohort.age = std::min<std::uint16_t>(cohort.age, last_age);
  if (!to_tenure_.empty()) return false;
  allocate.used = survivor_.used + waste;
  return true;
}

void Scavenger::adapt(const Scavenge& report, const Copies& copies, Duration time) {
  NurseryPolicy& policy = heap_.policy;
  const Duration now = vm_.timeline.uptime();
  const Bytes before = policy.size();
  policy.tilt_for(report.flipped.bytes, report.not_flipped.bytes,
                  is_running() ? vm_.timeline.allocated() - allocated_before_ : Bytes{});
  policy.resize(last_end_ < now ? policy.wanted_size(time, now - last_end_) : before, heap_.allocate.used);
  last_end_ = now;
  heap_.allocate.capacity = policy.allocate();
  if (policy.size() > before) heap_.note_resize(ResizeReason::scavenging_too_long, policy.size() - before);
  if (policy.size() < before) heap_.note_resize(ResizeReason::scavenging_too_little, before - policy.size());
  policy.adapt_age(report.flipped.bytes, copies);
  tenured_.sample(as_double(report.tenured.bytes));
  free_after_.sample(as_double(heap_.allocate.free()));
  vm_.tidy(heap_.allocate);
}

bool Scavenger::scavenge() {
  Timeline& timeline = vm_.timeline;
  if (!is_running()) heap_.note(CycleEdge{false, false});
  Collection& collection = heap_.begin_increment(false, Cause::allocation_failure);
  Census live;
  vm_.trace(heap_.allocate, false, live);
  const std::int64_t threads = threads_for(live);
  const auto is_the_jvms = [this](const Cohort& cohort) { return cohort.source == jvm_source; };
  Scavenge report{.tenure_mask = heap_.policy.tenure_mask(),
                  .tilt = heap_.policy.tilt(),
                  .references = heap_.references_in(
                      live, std::ranges::any_of(heap_.allocate.cohorts, is_the_jvms) ? 1 : 0)};
  Copies copies;
  report.is_aborted = !copy(report, copies, threads);
  has_failed_to_tenure_ = !report.is_aborted && report.not_tenured.bytes;

  Cost cost = is_running() ? vm_.costs.of(roots, {}, 1) : copying_cost(live, threads);
  if (is_running()) cost.real += std::max(due_ - timeline.uptime(), 0ns) / 4;
  report.time = heap_.run(collection, PhaseKind::evacuate, cost);
  collection.live = live.bytes;
  collection.promoted = report.tenured.bytes;
  collection.promotion_failed = report.is_aborted;
  collection.evacuation_failed = report.not_flipped.bytes || report.not_tenured.bytes;
  collection.tenuring.threshold = std::countr_zero(report.tenure_mask);
  collection.tilt = report.tilt;
  Scavenge told = report;
  told.flipped = report.flipped - concurrent_part_.flipped;
  if (told.flipped.bytes < Bytes{}) told.flipped = {};
  collection.copied = told.flipped.bytes;
  heap_.note(told);

  const Duration time = report.time + (is_running() ? concurrent_part_.time / 4 : 0ns);
  if (!report.is_aborted) {
    heap_.lent = {};
    adapt(report, copies, time);
  }
  concurrent_part_ = {};
  due_ = never;
  Memory after = heap_.memory();
  if (const Bytes broken = heap_.tenure.fragmented(); broken && report.tenured.bytes)
    after.fragmented = broken;
  heap_.end_increment(collection, after, threads, report.references);
  heap_.note(CycleEdge{false, true});
  return !report.is_aborted;
}

void Scavenger::begin_concurrently() {
  heap_.note(CycleEdge{false, false});
  Collection& collection = heap_.begin_increment(false, Cause::allocation_failure);
  Census live;
  vm_.trace(heap_.allocate, false, live);
  const std::int64_t threads = threads_for(live);
  heap_.note(Scavenge{.time = heap_.run(collection, PhaseKind::evacuate, vm_.costs.of(roots, {}, 1)),
                      .is_last = false});
  heap_.lent += align_down(std::max(heap_.policy.survivor() - heap_.lent - scaled(live.bytes, 1.1), Bytes{}),
                           heap_word);
  heap_.allocate.capacity = heap_.policy.allocate() + heap_.lent;
  heap_.end_increment(collection, heap_.memory(), threads, {});

  const Cost cost = copying_cost(live, std::max<std::int64_t>((heap_.options.threads + 1) / 4, 1));
  vm_.timeline.count_concurrent(cost.user);
  concurrent_began_ = vm_.timeline.uptime();
  due_ = concurrent_began_ + cost.real + 300us;
  allocated_before_ = vm_.timeline.allocated();
  concurrent_part_ = {.is_last = false,
                      .flipped = {std::llround(live.objects / 2),
                                  align_down(std::min(live.bytes, heap_.policy.survivor()) / 2, heap_word)}};
}

void Scavenger::report_concurrent_part() {
  concurrent_part_.time = vm_.timeline.uptime() - concurrent_began_;
  heap_.note(concurrent_part_);
}

}  // namespace gcsmith::openj9
