#include "sim/diagnosis.h"

#include <algorithm>
#include <utility>

#include "sim/promotion.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

bool was_asked_for(Cause cause) {
  return cause == Cause::system_gc || (cause >= Cause::heap_dump && cause <= Cause::diagnostic_command) ||
         cause == Cause::g1_periodic || cause == Cause::idle;
}

bool is_for_metadata(Cause cause) {
  return cause == Cause::metadata_threshold || cause == Cause::metadata_clear_soft_references;
}

// The part of a heap's young generation that was in use.
Size young_before(const Collection& young) {
  if (const Size used = young.pools[Pool::young].before.used) return used;
  const PoolChange& heap = young.pools[Pool::heap];
  return young.pools[Pool::eden].before.used ? young.pools[Pool::eden].before.used
                                             : Size{std::max(*heap.before.used - *heap.after.used, Bytes{})};
}

}  // namespace

void Diagnosis::Signs::add(Time at, std::int64_t its_line, Duration duration) {
  if (count++ == 0) {
    since = at;
    line = its_line;
  }
  total = std::min(total + duration, never);
  longest = std::max(longest, duration);
}

// CPU times come in ticks of 10 ms.
bool was_starved(const CpuTimes& cpu) {
  return cpu.real && *cpu.real > (*cpu.user + *cpu.system) * 3 / 2 + 50ms;
}

void Diagnosis::on(const JvmStart& start) {
  life_->region = start.region_size;
  life_->max_heap = start.max_heap;
}

void Diagnosis::on(const LogBreak& log_break) {
  constexpr std::size_t most_lives = 64;
  if (log_break.kind != BreakKind::other_jvm) return;
  if (lives_.size() >= most_lives) lives_.erase(std::next(lives_.begin(), most_lives / 2));
  life_ = &lives_[*log_break.jvm];
}

void Diagnosis::add_size(const PoolChange& heap, Time at, std::int64_t line) {
  if (!heap.after.used) return;
  // ZGC prints no capacity with a cycle.
  const Size capacity = heap.after.capacity ? heap.after.capacity
                        : life_->max_heap   ? life_->max_heap
                                            : heap.before.used;
  // Without stamps, collections are the clock.
  life_->trend.add({*heap.after.used, at ? *at : Duration{++sized_ * 1s}, line}, capacity);
}

void Diagnosis::examine_cause(Cause cause, Time at, std::int64_t line, Duration duration) {
  constexpr Duration start_up = 5min;
  if (cause == Cause::system_gc) explicit_.add(at, line, duration);
  if (cause == Cause::g1_humongous_allocation) humongous_.add(at, line, duration);
  if (is_for_metadata(cause)) metadata_.add(at, line, duration);
  if (cause == Cause::metadata_clear_soft_references || (is_for_metadata(cause) && *at > start_up))
    late_metadata_.add(at, line, duration);
}

void Diagnosis::examine_young(const Collection& young, Time at, const Collection* inner) {
  young_.add(at, young.line, *young.duration);
  if (young.evacuation_failed && !young.tilt) overtaken_.add(at, young.line, *young.duration);
  if (inner == nullptr) {
    life_->fulls_in_a_row = young.evacuation_failed ? life_->fulls_in_a_row : Signs{};
    const Size promoted = young.role == Role::mixed ? Size{} : promoted_by(young, life_->region);
    if (!promoted || *promoted < Bytes{}) return;
    allocated_ += as_double(std::max(*young_before(young), *promoted));
    promoted_ += as_double(*promoted);
    if (*promoted > *young_before(young) / 10) promoting_.add(at, young.line, {});
    return;
  }
  const Usage& old = inner->pools[Pool::old].before;
  const Bytes capacity = std::max(*old.capacity, *inner->pools[Pool::old].after.capacity);
  if (young.promotion_failed && young.buffered && old.used && capacity - *old.used > capacity / 5) {
    fragmented_.add(at, young.line, *young.duration);
    free_when_fragmented_ = std::max(free_when_fragmented_, capacity - *old.used);
  }
}

void Diagnosis::examine_full(const Collection& full, Time at) {
  constexpr std::int64_t shortest_storm = 5;
  life_->trend.note_old_collection();
  if (was_asked_for(full.cause) || is_for_metadata(full.cause)) return;
  const bool is_of_g1 =
      full.regions.eden.after || full.cause == Cause::g1_compaction || full.cause == Cause::g1_evacuation;
  if (full.takeover == Takeover::failure || is_of_g1) overtaken_.add(at, full.line, *full.duration);
  Signs& run = life_->fulls_in_a_row;
  run.add(at, full.line, *full.duration);
  const Duration length = std::max(*at - *run.since + *full.duration, run.total);
  if (run.count >= std::max(shortest_storm, storm_.count) && run.total > length / 4) {
    storm_ = run;
    storm_length_ = length;
  }
}

void Diagnosis::examine(const Collection& pause, Time at, const Collection* inner) {
  if (!pause.nested) {
    pauses_.add(at, pause.line, *pause.duration);
    if (was_starved(pause.cpu)) starved_.add(at, pause.line, *pause.duration);
    if (pause.kind <= CollectionKind::full && !pause.continues_young && !has_triggers_)
      examine_cause(pause.cause, at, pause.line, *pause.duration);
  }
  metaspace_ = std::max(metaspace_, *pause.pools[Pool::metaspace].after.used);
  if (pause.kind == CollectionKind::young) examine_young(pause, at, inner);
  if (pause.kind == CollectionKind::full) examine_full(pause, at);
  if (pause.kind == CollectionKind::degenerated) overtaken_.add(at, pause.line, *pause.duration);
  if (pause.kind == CollectionKind::cleanup || pause.kind == CollectionKind::degenerated)
    life_->trend.note_old_collection();
}

void Diagnosis::on(const Stop& stop) {
  constexpr Duration slow_to_stop = 100ms;
  PoolChange heap;
  Time at;
  for (std::size_t index = 0; index < stop.collections.size(); ++index) {
    const Collection& pause = stop.collections[index];
    const bool has_inner = index + 1 < stop.collections.size() && stop.collections[index + 1].nested;
    if (!pause.duration) continue;
    if (!pause.nested) at = clock_(pause);
    examine(pause, at, has_inner ? &stop.collections[index + 1] : nullptr);
    const bool frees = pause.kind <= CollectionKind::full || pause.kind == CollectionKind::degenerated;
    if (frees && pause.pools[Pool::heap].after.used) heap = pause.pools[Pool::heap];
    if (!has_inner) add_size(std::exchange(heap, {}), at, pause.line);
  }
  if (*stop.reaching > slow_to_stop) starved_.add(clock_(stop.end), stop.line, *stop.reaching);
}

void Diagnosis::on(const ConcurrentWork& work) {
  if (!work.ends) return;
  const bool is_cycle = work.kind == PhaseKind::cycle;
  if (is_cycle && !has_triggers_) examine_cause(work.cause, clock_(work.at), work.line, {});
  const bool is_whole = work.tag.generation != Generation::young || work.tag.major;
  // A cycle of ZGC gives the heap at its end, and one of Shenandoah after each cleanup.
  const bool frees = (is_cycle || work.kind == PhaseKind::free_regions) && work.pools[Pool::heap].after.used;
  if (work.kind == PhaseKind::sweep || (frees && is_whole)) life_->trend.note_old_collection();
  if (frees) add_size(work.pools[Pool::heap], clock_(work.at), work.line);
}

// Shenandoah gives a cycle's cause in a line of its own.
void Diagnosis::on(const Note& note) {
  const auto* const trigger = std::get_if<shenandoah::Trigger>(std::get_if<shenandoah::Note>(&note.content));
  has_triggers_ |= trigger != nullptr;
  if (trigger != nullptr && trigger->reason == shenandoah::Reason::request)
    examine_cause(trigger->cause, clock_(note.at), 0, {});
}

void Diagnosis::on(const HeapSample& sample) {
  const Bytes used = *sample.pools[Pool::heap].used;
  if (*sample.heap_reserved && used > scaled(*sample.heap_reserved, 0.9) && !never_freed_)
    never_freed_ =
        Symptom{Ailment::never_collected, clock_(sample.at), sample.line, {used, *sample.heap_reserved}};
}

void Diagnosis::on(const Stall& stall) { stalls_.add(clock_(stall.at), stall.line, *stall.duration); }

void Diagnosis::on(const JvmExit& exit) {
  if (exit.ending > Ending::normal) death_ = Symptom{Ailment::out_of_memory, clock_(exit.at), exit.line};
}

std::optional<Symptom> Diagnosis::leak() const {
  for (const auto& [jvm, life] : lives_) {
    const std::optional<HeapTrend::Growth> growth = life.trend.leak();
    if (!growth) continue;
    const auto [from, to] = *growth;
    return Symptom{Ailment::leak,
                   sized_ == 0 ? Time{from.at} : Time{},
                   from.line,
                   {from.used, to.used, life.trend.capacity()}};
  }
  return std::nullopt;
}

// What is promoted and stays is growth. It was premature if old was later found to hold much less.
std::optional<Symptom> Diagnosis::premature_promotion() const {
  const Size floor = life_->trend.last_floor();
  if (promoting_.count < 3 || promoted_ < allocated_ / 10 || !floor ||
      promoted_ < 1.3 * as_double(life_->trend.last_left()))
    return std::nullopt;
  return Symptom{Ailment::premature_promotion,
                 promoting_.since,
                 promoting_.line,
                 {Share{promoted_ / allocated_}, whole_bytes(promoted_), *floor}};
}

std::vector<Symptom> Diagnosis::symptoms() const {
  using enum Ailment;
  std::vector<Symptom> found;
  const auto add_if = [&](bool holds, Ailment ailment, const Signs& signs, Quantity more = {}) {
    if (holds)
      found.push_back({ailment, signs.since, signs.line, {signs.count, signs.total, signs.longest, more}});
  };
  const std::optional<Symptom> leaking = this->leak();
  for (const std::optional<Symptom>& each : {death_, leaking, never_freed_}) {
    if (each) found.push_back(*each);
  }
  add_if(storm_.count > 0, full_gc_storm, storm_,
         Share{seconds(storm_.total) / std::max(seconds(storm_length_), 1e-9)});
  // A leak brings most other ailments with it, and their remedies would not help.
  if (!leaking) {
    if (const std::optional<Symptom> early = this->premature_promotion()) found.push_back(*early);
    add_if(fragmented_.count > 0, fragmentation, fragmented_, free_when_fragmented_);
    add_if(humongous_.count >= 3 && humongous_.count * 10 >= young_.count, humongous_churn, humongous_,
           young_.count);
    add_if(overtaken_.count > fragmented_.count, late_marking, overtaken_);
  }
  add_if(stalls_.count > 0, stalls, stalls_);
  add_if(explicit_.count > 0, explicit_gc, explicit_);
  // A few are usual while classes are first loaded.
  add_if(metadata_.count >= 8 || late_metadata_.count >= 3, metaspace, metadata_, metaspace_);
  add_if(starved_.count >= 3 && starved_.total > pauses_.total / 10, starved_host, starved_);
  return found;
}

}  // namespace gcsmith
