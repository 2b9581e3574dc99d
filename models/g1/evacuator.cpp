#include "models/g1/evacuator.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "models/g1/traits.h"
#include "models/shared/packing.h"

namespace gcsmith::g1 {
namespace {

using note::RegionAction;

Bytes bytes_of(const std::vector<Cohort>& cohorts) {
  Bytes sum;
  for (const Cohort& cohort : cohorts) sum += cohort.bytes;
  return sum;
}

Bytes with_gaps(Bytes objects, double density) { return align_up(scaled(objects, 1 / density), heap_word); }

}  // namespace

EdenSurvival Evacuator::trace_eden(Census& census) {
  Space& eden = heap_.eden.space;
  const Duration now = vm_.timeline.application_time();
  const double age = eden_age_ = std::max(seconds(now - std::exchange(last_emptied_, now)), 1e-9);
  vm_.trace(eden, false, census);
  EdenSurvival survival;
  const double per_region = 1 / as_double(heap_.region_size());
  const double regions = as_double(eden.used) * per_region;
  double from_start_up = 0;
  for (const Cohort& cohort : eden.cohorts) {
    const Population::Source& source = vm_.population.source(cohort.source);
    const double size = as_double(cohort.bytes) * per_region;
    const double lasting =
        cohort.tracked
            ? size
            : size * std::min(source.objects.lifetime.alive(age, age) / cohort.expected_alive, 1.0);
    (cohort.born_until == 0 ? from_start_up : survival.lasting) += lasting;
    const double share_of_eden = std::min(source.median_life * std::numbers::log2e / age, 0.4);
    EdenSurvival::Decay& decay = survival.quick_and_slow[share_of_eden < 1.0 / 16 ? 0 : 1];
    decay.amount += size - lasting;
    decay.scale += (size - lasting) * share_of_eden * regions;
  }
  if (eden.cohorts.empty()) return {};
  for (EdenSurvival::Decay& decay : survival.quick_and_slow)
    decay.scale = decay.amount > 0 ? decay.scale / decay.amount : 0;
  if (overlooks_oldest_region.has(vm_.setup.jdk)) from_start_up = 0;
  survival.oldest = survival.lasting / regions + from_start_up;
  survival.lasting = (survival.lasting + from_start_up) / regions;
  return survival;
}

// The share of a region that copies fill: buffers and regions end where the next object does not fit.
double Evacuator::density_of(const std::vector<Cohort>& cohorts) const {
  constexpr double buffer_ends = 0.002;
  double bytes = 1;
  double weighted_size = 0;
  for (const Cohort& cohort : cohorts) {
    const double size = vm_.population.source(cohort.source).typical_size;
    bytes += as_double(cohort.bytes);
    weighted_size += as_double(cohort.bytes) * size;
  }
  constexpr double most_lost = 0.2;
  return 1 - buffer_ends - std::min(weighted_size / bytes / 2 / as_double(heap_.region_size()), most_lost);
}

// What is left unused in each worker's last buffer. Buffers are sized so that this is a tenth of what is
// usually copied, up to half a region each; not every worker gets to copy.
Bytes Evacuator::last_buffers(double& usual, Bytes copied, std::int64_t workers) {
  usual += (as_double(copied) - usual) * 0.75;
  const double buffers =
      std::min(usual / 5, as_double(heap_.region_size() / 2) * static_cast<double>(workers));
  return copied ? align_down(whole_bytes(buffers * 0.8 * random_.uniform()), heap_word) : Bytes{};
}

void Evacuator::make_free(std::int64_t regions, Evacuated& done) {
  if (regions > heap_.free()) done.expansions += heap_.expand(regions - heap_.free());
}

void Evacuator::copy_to_survivors(const CollectionSet& set, Evacuated& done) {
  const Bytes region = heap_.region_size();
  const double density = density_of(to_survivor_);
  const Bytes young = bytes_of(to_survivor_);
  const Bytes all = young + bytes_of(to_old_);
  const std::int64_t available = heap_.free() + heap_.uncommitted();
  std::int64_t regions =
      std::min({heap_.regions_for(with_gaps(young, density)), set.survivor_limit, available});
  // Survivors and promotions race for the last regions.
  if (all > region * available)
    regions = std::min(
        regions, static_cast<std::int64_t>(std::ceil(static_cast<double>(available) * ratio(young, all))));
  make_free(regions, done);

  Space& space = new_survivors_.space;
  done.survived = pack(to_survivor_, scaled(region * regions, density), space);
  space.used = std::min(
      with_gaps(done.survived, density) + last_buffers(usual_survived_, done.survived, set.workers),
      region * std::min(set.survivor_limit, all > region * (available - 1) ? regions : heap_.free()));
  space.last_collected = heap_.eden.space.last_collected;
  for (Cohort& cohort : space.cohorts) {
    if (cohort.age < oldest_age) ++cohort.age;
  }
  heap_.cover(new_survivors_, RegionKind::survivor);
  to_old_.insert(to_old_.end(), to_survivor_.begin(), to_survivor_.end());
  to_survivor_.clear();
}

void Evacuator::slice(std::vector<Cohort>& cohorts) {
  // A worker fills buffers of up to half a region. Many regions at once are cut more coarsely, for speed.
  constexpr std::int64_t most_slices = 48;
  slices_.clear();
  next_slice_ = 0;
  slicer_.cut(cohorts, std::max(heap_.region_size() / 2, bytes_of(cohorts) / most_slices), horizon_, slices_);
  cohorts.clear();
}

// Workers follow different parts of the graph, and take their buffers from the same region in turn.
void Evacuator::interleave() {
  const Bytes buffer = heap_.region_size() / 2;
  const std::size_t middle = slices_.size() / 2;
  std::array<std::size_t, 2> next{0, middle};
  const std::array<std::size_t, 2> ends{middle, slices_.size()};
  interleaved_.clear();
  while (next != ends) {
    const auto turn = static_cast<std::size_t>(random_.below(2));
    for (Bytes left = buffer; left && next.at(turn) < ends.at(turn);) {
      Cohort& slice = slices_[next.at(turn)];
      const Bytes part = std::min(slice.bytes, left);
      interleaved_.emplace_back(slice).bytes = part;
      left -= part;
      slice.bytes -= part;
      if (!slice.bytes) ++next.at(turn);
    }
  }
  slices_.swap(interleaved_);
}

// Strings are looked at once, as they reach old. The arrays that they no longer need are garbage there.
void Evacuator::deduplicate(Cohort& slice) {
  constexpr std::uint16_t settled = oldest_age + 1;
  if (std::exchange(slice.age, settled) == settled) return;
  const Bytes saved =
      align_down(scaled(slice.bytes, std::min(vm_.application.duplicate_strings, 0.5)), heap_word);
  deduplicated_.promoted += slice.bytes;
  deduplicated_.saved += saved;
  slice.bytes -= saved;
}

// Moves slices into the region until they fill `room`.
void Evacuator::fill(Region& region, Bytes room, double density) {
  const Bytes for_objects = align_up(scaled(room, density), heap_word);
  Bytes left = for_objects;
  while (left && next_slice_ < slices_.size()) {
    Cohort& slice = slices_[next_slice_];
    const Bytes part = std::min(slice.bytes, left);
    region.space.cohorts.emplace_back(slice).bytes = part;
    if (vm_.setup.g1.deduplicates) deduplicate(region.space.cohorts.back());
    left -= part;
    slice.bytes -= part;
    if (!slice.bytes) ++next_slice_;
  }
  heap_.grow(region, left ? std::min(with_gaps(for_objects - left, density), room) : room);
  slicer_.merge(region.space);
}

// Appends all slices to old.
void Evacuator::lay_out(double density, bool notes_regions) {
  Region*& open = heap_.open_old;
  while (next_slice_ < slices_.size()) {
    if (open == nullptr || !open->space.free()) {
      open = &heap_.add_old();
      if (notes_regions) heap_.note(RegionAction::allocate, RegionKind::old, open->run.first, {});
    }
    fill(*open, open->space.free(), density);
  }
}

void Evacuator::promote(const CollectionSet& set, Evacuated& done) {
  if (to_old_.empty()) return;
  const Bytes region = heap_.region_size();
  const double density = density_of(to_old_);
  const Bytes in_open = heap_.open_old != nullptr ? heap_.open_old->space.free() : Bytes{};
  if (in_open) heap_.note(RegionAction::reuse, RegionKind::old, heap_.open_old->run.first, region - in_open);
  const Bytes in_each = scaled(region, density);
  const Bytes lacking = bytes_of(to_old_) - scaled(in_open, density);
  make_free(lacking > Bytes{} ? lacking / in_each + 1 : 0, done);

  promoted_.clear();
  done.promoted = pack(to_old_, scaled(in_open, density) + in_each * heap_.free(), promoted_);
  const Bytes before = heap_.old_used();
  slice(promoted_.cohorts);
  if (set.workers > 1 && done.promoted > region) interleave();
  lay_out(density, true);
  if (Region* open = heap_.open_old; open != nullptr)
    heap_.grow(*open,
               std::min(last_buffers(usual_promoted_, done.promoted, set.workers), open->space.free()));
  done.old_growth = heap_.old_used() - before;
}

// Short-lived objects lie in the newest regions, and the others anywhere.
double Evacuator::eden_regions_holding(const std::vector<Cohort>& cohorts) const {
  const auto regions = static_cast<double>(heap_.eden.count);
  double newest = 0;
  double scattered = 0;
  for (const Cohort& cohort : cohorts) {
    if (cohort.age > 0 || (cohort.tracked && !cohort.object_size)) continue;
    const Population::Source& source = vm_.population.source(cohort.source);
    const double objects = cohort.tracked ? 1 : as_double(cohort.bytes) * source.objects_per_byte;
    const double oldest =
        std::min(source.median_life * std::log2(1 + objects), source.objects.lifetime.maximum());
    if (oldest < eden_age_ && !cohort.tracked) {
      newest = std::max(newest, std::min(std::ceil(regions * oldest / eden_age_), objects));
    } else {
      scattered += objects;
    }
  }
  return regions > 0 ? newest - (regions - newest) * std::expm1(-scattered / regions) : 0;
}

// A region stays, and becomes old, if a single object of it was not copied.
void Evacuator::keep_failed(const CollectionSet& set, Evacuated& done) {
  const Bytes region = heap_.region_size();
  done.failed = bytes_of(to_old_);
  const double share = ratio(done.failed, done.work.live.bytes);
  done.failed_objects = done.work.live.objects * share;

  const auto keep_young = [&](YoungRegions& young, double count) {
    for (auto left = std::llround(count); left > 0 && young.count > 0; --left)
      failed_.push_back(&heap_.keep_as_old(young));
  };
  keep_young(heap_.eden, eden_regions_holding(to_old_));
  if (done.from_survivors) keep_young(heap_.survivors, static_cast<double>(heap_.survivors.count));
  for (Region* old : set.old) {
    if (old->space.cohorts.empty()) continue;
    old->space.cohorts.clear();
    failed_.push_back(old);
  }
  for (YoungRegions* young : {&heap_.eden, &heap_.survivors}) {
    while (region * std::ssize(failed_) < done.failed && young->count > 0) keep_young(*young, 1);
  }

  slice(to_old_);
  const Bytes each = align_up(done.failed / static_cast<std::int64_t>(failed_.size()) + heap_word, heap_word);
  for (Region* failed : failed_) {
    const Bytes used = std::exchange(failed->space.used, {});
    fill(*failed, std::min(each, region), 1);
    failed->marked = failed->live_before_marking = failed->space.used;
    heap_.grow(*failed, region - used - failed->space.used);
    failed->space.used = failed->used_at_marking = region;
    heap_.note(RegionAction::fail, RegionKind::old, failed->run.first, region);
  }
}

Evacuated Evacuator::evacuate(const CollectionSet& set) {
  Evacuated done;
  Census& live = done.work.live;
  failed_.clear();
  heap_.note(RegionAction::collect, heap_.eden, RegionKind::eden);
  heap_.note(RegionAction::collect, heap_.survivors, RegionKind::survivor);
  horizon_ = vm_.horizon(heap_.eden.space, false);
  vm_.trace(heap_.survivors.space, false, live);
  done.from_survivors = live.bytes;
  done.eden = trace_eden(live);

  Space& eden = heap_.eden.space;
  const bool pins = set.has_pinned_region && heap_.eden.count > 0;
  promoted_.clear();
  if (pins) pack(eden.cohorts, bytes_of(eden.cohorts) / heap_.eden.count, promoted_);
  pinned_.swap(promoted_.cohorts);
  for (const Space* space : {&heap_.survivors.space, &eden}) {
    for (const Cohort& cohort : space->cohorts)
      (cohort.age < set.tenuring_threshold ? to_survivor_ : to_old_).push_back(cohort);
  }
  SliceTracer tracer(vm_, false, live);
  for (Region* old : set.old) {
    heap_.note(RegionAction::collect, RegionKind::old, old->run.first, old->space.used);
    if (old == heap_.open_old) heap_.open_old = nullptr;
    tracer.trace(old->space, old->census);
    to_old_.insert(to_old_.end(), old->space.cohorts.begin(), old->space.cohorts.end());
  }

  copy_to_survivors(set, done);
  promote(set, done);
  Region* pinned = pins ? &heap_.keep_as_old(heap_.eden) : nullptr;
  if (!to_old_.empty()) keep_failed(set, done);
  if (pinned != nullptr) {
    slice(pinned_);
    fill(*pinned, heap_.region_size(), 1);
    pinned->marked = pinned->space.used;
    heap_.grow(*pinned, pinned->space.free());
    pinned->used_at_marking = pinned->space.used;
    failed_.push_back(pinned);
  }

  if (const Bytes unused = heap_.region_size() * new_survivors_.count - new_survivors_.space.used) {
    heap_.note(RegionAction::retire, RegionKind::survivor, new_survivors_.runs.back().first,
               heap_.region_size() - unused);
  }
  if (const Region* open = heap_.open_old; open != nullptr && done.promoted && open->space.free())
    heap_.note(RegionAction::retire, RegionKind::old, open->run.first, open->space.used);
  for (Region* old : set.old) {
    if (!done.failed || std::ranges::find(failed_, old) == failed_.end()) heap_.release_old(*old);
  }
  heap_.release(heap_.eden);
  heap_.release(heap_.survivors);
  std::swap(heap_.survivors, new_survivors_);
  vm_.tidy(heap_.survivors.space);
  done.work.moved = done.survived + done.promoted;
  done.work.fresh = std::min(heap_.take_fresh(), done.work.moved);
  return done;
}

// A young pause takes all of old to be alive, so an object whose holder was promoted has to wait for marking.
std::int64_t Evacuator::reclaim_humongous(std::int64_t tenuring_threshold) {
  std::int64_t dead = 0;
  Census census;
  SliceTracer tracer(vm_, false, census);
  for (std::size_t index = heap_.humongous().size(); index-- > 0;) {
    Region& region = *heap_.humongous()[index];
    const Bytes size = region.space.cohorts.empty() ? region.space.used : region.space.cohorts[0].bytes;
    const bool is_dead = !tracer.trace(region.space, region.census) && region.holder_age.has_value();
    if (region.holder_age && (*region.holder_age)++ >= tenuring_threshold) region.holder_age.reset();
    if (vm_.setup.notes.decisions)
      vm_.timeline.note(note::Humongous{region.run.first, heap_.bottom_of(region.run.first), size, is_dead});
    if (!is_dead) continue;
    heap_.release_humongous(region);
    ++dead;
  }
  return dead;
}

Work Evacuator::compact(bool clear_soft_references, double dead_share, bool moves_humongous) {
  Work work;
  const Bytes before = heap_.used();
  SliceTracer tracer(vm_, clear_soft_references, work.live);
  for (std::size_t index = heap_.humongous().size(); index-- > 0;) {
    Region& region = *heap_.humongous()[index];
    tracer.trace(region.space, region.census);
    region.marked = region.used_at_marking = {};
    region.holder_age.reset();
    if (region.space.cohorts.empty()) heap_.release_humongous(region);
  }

  std::vector<Region*> by_address = heap_.old();
  std::ranges::sort(by_address, {}, [](const Region* region) { return region->run.first; });
  const Bytes dense = scaled(heap_.region_size(), 1 - dead_share);
  for (Region* region : by_address) {
    region->marked = region->live_before_marking = tracer.trace(region->space, region->census);
    region->used_at_marking = region->space.used;
    region->efficiency = 0;
    if (dead_share > 0 && region->marked > dense) continue;
    to_old_.insert(to_old_.end(), region->space.cohorts.begin(), region->space.cohorts.end());
    heap_.release_old(*region);
  }
  horizon_ = vm_.horizon(heap_.eden.space, clear_soft_references);
  last_emptied_ = vm_.timeline.application_time();
  for (YoungRegions* young : {&heap_.survivors, &heap_.eden}) {
    vm_.trace(young->space, clear_soft_references, work.live);
    to_old_.insert(to_old_.end(), young->space.cohorts.begin(), young->space.cohorts.end());
    heap_.release(*young);
  }
  if (moves_humongous) heap_.slide_humongous();

  // They fitted before, however loosely.
  work.moved = bytes_of(to_old_);
  const double density =
      work.moved ? std::max(density_of(to_old_), ratio(work.moved, heap_.region_size() * heap_.free()) + 1e-6)
                 : 1;
  heap_.open_old = nullptr;
  slice(to_old_);
  lay_out(std::min(density, 1.0), false);
  heap_.open_old = nullptr;
  work.dead = std::max(Bytes{}, before - work.live.bytes);
  work.fresh = heap_.take_fresh();
  return work;
}

}  // namespace gcsmith::g1
