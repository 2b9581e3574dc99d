#include "models/shared/generations.h"

#include <algorithm>
#include <cmath>

#include "models/shared/packing.h"

namespace gcsmith {

Generations::Generations(Vm& vm, GenerationMap young_bounds, GenerationMap old_bounds, Bytes old_growth_step,
                         Bytes old_grain)
    : young(young_bounds),
      vm_(vm),
      random_(vm.seed, Purpose::packing),
      old_reserved_(old_bounds.reserved),
      old_growth_step_(old_growth_step),
      old_grain_(old_grain) {
  old.bottom = old_bounds.bottom;
  old.capacity = old_bounds.committed;
}

void Generations::expand_old(Bytes bytes) {
  old.capacity =
      std::min(old.capacity + std::max(align_up(bytes, old_grain_), old_growth_step_), old_reserved_);
}

// A buffer ends where the next object does not fit, and each worker's last one is partly empty.
Bytes Generations::with_buffer_ends(const std::vector<Cohort>& cohorts, Bytes buffer, std::int64_t workers) {
  Bytes direct;
  double buffers = 0;
  const double per_byte = workers > 0 ? 1 / as_double(buffer) : 0;
  for (const Cohort& cohort : cohorts) {
    const double object_share = vm_.population.source(cohort.source).typical_size * per_byte;
    if (workers == 0 || object_share > 0.5) {
      direct += cohort.bytes;
    } else {
      buffers += as_double(cohort.bytes) * per_byte * (1 + object_share / 2);
    }
  }
  if (buffers == 0) return direct;
  const std::int64_t filled = static_cast<std::int64_t>(buffers) + 1;
  return direct + buffer * (filled + random_.below(std::min(workers, filled + 1)));
}

Bytes Generations::pack_short_lived_first(Bytes room) {
  const auto life = [this](const Cohort& cohort) { return vm_.population.source(cohort.source).median_life; };
  std::ranges::stable_sort(to_survivor_, {}, life);
  Bytes copied;
  auto left = to_survivor_.begin();
  for (auto first = left; first != to_survivor_.end();) {
    const auto last = std::ranges::upper_bound(first, to_survivor_.end(), life(*first), {}, life);
    put_aside_.assign(first, last);
    copied += pack(put_aside_, room - copied, to());
    left = std::ranges::copy(put_aside_, left).out;
    first = last;
  }
  to_survivor_.erase(left, to_survivor_.end());
  put_aside_.clear();
  return copied;
}

Bytes Generations::copy_to_survivor(const CopyBuffers& buffers) {
  Space& survivor = to();
  const Bytes needed = with_buffer_ends(to_survivor_, buffers.young, buffers.workers);
  if (needed <= survivor.capacity) {
    const Bytes copied = pack(to_survivor_, needed, survivor);
    survivor.used = needed;
    return copied;
  }
  // The space is given up when the next object or buffer does not fit.
  Bytes unit = std::max(buffers.workers > 0 ? buffers.young / 2 : heap_word, heap_word);
  if (buffers.are_par_news) unit = kibibytes(1);
  const Bytes room = std::max(survivor.capacity - unit * (random_.below(5) / 2), Bytes{});
  const double density = buffers.workers > 0 ? ratio(with_buffer_ends(to_survivor_, {}, 0), needed) : 1;
  const Bytes for_objects = scaled(room, density);
  const Bytes copied =
      buffers.are_par_news ? pack_short_lived_first(for_objects) : pack(to_survivor_, for_objects, survivor);
  if (buffers.workers > 0) {
    survivor.used =
        std::max(copied, align_down(std::min(room, round_up(scaled(copied, 1 / density), unit)), heap_word));
  }
  return copied;
}

void Generations::place_in_old(const Cohort& object) {
  if (free_list) free_list->take(old, object.bytes, object.bytes);
  old.begin_layer();
  old.place(object);
}

// Large objects need a chunk of their own. Those that find none stay in `to_old_`.
Bytes Generations::promote_into_chunks() {
  const Bytes before = old.used;
  std::erase_if(to_old_, [&](Cohort& cohort) {
    const Bytes object = std::min(size_of_object(cohort, vm_.population), cohort.bytes);
    if (!FreeList::is_large(object)) return false;
    if (free_list->room_for(old, object) < cohort.bytes) expand_old(cohort.bytes);
    if (free_list->room_for(old, object) < cohort.bytes) {
      put_aside_.push_back(cohort);
    } else {
      free_list->take(old, object, cohort.bytes);
      old.place(cohort);
    }
    return true;
  });
  const Bytes needed = with_buffer_ends(to_old_, {}, 0);
  if (needed > old.free()) expand_old(round_up(needed - old.free(), old_growth_step_));
  pack(to_old_, old.free(), old);
  to_old_.insert(to_old_.begin(), put_aside_.begin(), put_aside_.end());
  put_aside_.clear();
  return old.used - before;
}

Bytes Generations::promote(const CopyBuffers& buffers) {
  if (to_old_.empty()) return {};
  if (free_list) return promote_into_chunks();
  const Bytes before = old.used;
  const Bytes needed = with_buffer_ends(to_old_, buffers.old, buffers.workers);
  if (needed > old.free()) expand_old(round_up(needed - old.free(), old_growth_step_));
  const Bytes room = std::min(needed, old.free());
  old.begin_layer();
  const Bytes promoted = pack(to_old_, room, old);
  if (to_old_.empty()) old.used = before + room;
  return promoted;
}

Scavenge Generations::scavenge(std::int64_t tenuring_threshold, const CopyBuffers& buffers) {
  Scavenge done;
  Work& work = done.work;
  const Duration now = vm_.timeline.application_time();
  work.old_used = old.used;
  work.dirty_cards =
      dirty_cards(vm_.application.old_writes_per_second * seconds(now - last_scavenge_), old.used);
  last_scavenge_ = now;

  for (Space* space : {&from(), &eden}) {
    vm_.trace(*space, false, work.live);
    for (const Cohort& cohort : space->cohorts) {
      (cohort.age < tenuring_threshold ? to_survivor_ : to_old_).push_back(cohort);
    }
    space->cohorts.clear();
  }
  done.survived = copy_to_survivor(buffers);
  for (Cohort& cohort : to().cohorts) {
    if (cohort.age < oldest_age) ++cohort.age;
  }
  to().last_collected = eden.last_collected;
  done.overflowed = !to_survivor_.empty();
  for (const Cohort& cohort : to_survivor_) to_old_.push_back(cohort);
  to_survivor_.clear();
  done.promoted = promote(buffers);
  work.moved = done.survived + done.promoted;
  work.fresh = to().touch() + old.touch();

  done.failed = !to_old_.empty();
  if (done.failed) {
    done.unpromoted_object = size_of_object(to_old_.front(), vm_.population);
    // They stay where they are until the compaction, which takes all of young together.
    eden.cohorts.swap(to_old_);
  } else {
    eden.clear();
    from().clear();
  }
  vm_.tidy(to());
  vm_.tidy(old);
  return done;
}

// Returns the live bytes that had to move.
Bytes Generations::slide_old(Bytes prefix) {
  Bytes moved;
  Bytes old_top;
  old.used = {};
  old.layer_starts.clear();
  std::vector<std::uint32_t> new_layer;
  new_layer.reserve(layers_.size());
  for (const Layer& layer : layers_) {
    const Bytes extent = layer.live + layer.dead;
    double staying = old_top < prefix ? 1 : 0;
    if (old_top < prefix && prefix < old_top + extent) staying = ratio(prefix - old_top, extent);
    const Bytes kept = layer.live + align_down(scaled(layer.dead, staying), heap_word);
    if (kept) old.begin_layer();
    new_layer.push_back(static_cast<std::uint32_t>(old.layer_starts.size()));
    old.used += kept;
    moved += scaled(layer.live, 1 - staying);
    old_top += extent;
  }
  for (Cohort& cohort : old.cohorts) cohort.layer = new_layer[cohort.layer];
  return moved;
}

Work Generations::compact(bool clear_soft_references, const DensePrefix& dense_prefix, Bytes granule) {
  Work work;
  const Bytes before = used() + to().used;
  vm_.trace(old, clear_soft_references, work.live);
  const Bytes live_in_old = work.live.bytes;
  for (Space* space : {&eden, &from(), &to()}) {
    vm_.trace(*space, clear_soft_references, work.live);
    to_old_.insert(to_old_.end(), space->cohorts.begin(), space->cohorts.end());
    space->clear();
  }
  const Bytes live_in_young = work.live.bytes - live_in_old;

  layers_.assign(old.layer_starts.size() + 1, {});
  for (const Cohort& cohort : old.cohorts) layers_[cohort.layer].live += cohort.bytes;
  Bytes start;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Bytes end = i < old.layer_starts.size() ? old.layer_starts[i] : old.used;
    layers_[i].dead = end - start - layers_[i].live;
    start = end;
  }
  work.moved = slide_old(dense_prefix(layers_, work.live.bytes));

  Bytes room = old.free();
  if (live_in_young > room) {
    const Bytes lost = room <= granule ? room : scaled(granule, random_.uniform());
    // What stays behind must still fit in young, which it came from.
    room -= std::min(lost, std::max(Bytes{}, eden.capacity + from().capacity - (live_in_young - room)));
  }
  if (!to_old_.empty()) old.begin_layer();
  const Bytes promoted = pack(to_old_, room, old);
  work.moved +=
      promoted ? live_in_young : scaled(live_in_young, ratio(before - old.used - live_in_young, before));
  for (Space* space : {&eden, &from(), &to()}) pack(to_old_, space->capacity, *space);
  // Large objects can defeat this packing, though they fitted before; treat them as divisible then.
  for (Cohort& cohort : to_old_) cohort.object_size = {};
  for (Space* space : {&eden, &from(), &to(), &old}) pack(to_old_, space->free(), *space);

  work.dead = std::max(Bytes{}, before - work.live.bytes);
  work.fresh = old.touch();
  if (free_list) free_list->note_compaction(old, vm_.population);
  for (Space* space : {&eden, &from(), &old}) vm_.tidy(*space);
  return work;
}

}  // namespace gcsmith
