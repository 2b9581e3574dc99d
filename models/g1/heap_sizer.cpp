#include "models/g1/heap_sizer.h"

#include "models/g1/traits.h"
#include "sim/shrink_damper.h"

namespace gcsmith::g1 {

using note::ResizeReason;

HeapSizer::HeapSizer(Vm& vm, JavaFlags& flags, RegionHeap& heap)
    : vm_(vm),
      heap_(heap),
      uses_history_(grows_by_pause_history.has(vm.setup.jdk)),
      goal_(1 / (1 + static_cast<double>(flags.number_or("GCTimeRatio", uses_history_ ? 12 : 9)))),
      growth_share_(flags.share("G1ExpandByPercentOfAvailable")),
      min_free_(flags.share("MinHeapFreeRatio")),
      max_free_(flags.share("MaxHeapFreeRatio")) {}

void HeapSizer::count_pause(Duration length) {
  const Duration now = vm_.timeline.uptime();
  const Duration previous_end = pauses_[(count_ + history - 1) % history].end;
  const Pause oldest = std::exchange(pauses_[count_++ % history], {now, length});
  paused_ += length - oldest.length;
  last_share_ = seconds(length) / seconds(now - previous_end);
  recent_share_ = seconds(paused_) / seconds(now - oldest.end);
}

Bytes HeapSizer::usual_growth() const {
  return std::min(scaled(vm_.setup.max_heap - heap_.capacity(), growth_share_), heap_.capacity());
}

// A small heap grows more readily.
double HeapSizer::threshold() const {
  constexpr double lowest = 0.01;
  const double fullness = ratio(heap_.capacity(), vm_.setup.max_heap / 2);
  return uses_history_ && fullness <= 1 ? std::max(goal_ * fullness, lowest) : goal_;
}

// Zero unless several pauses were above the threshold, or all that are remembered on average.
double HeapSizer::scale_by_history() {
  constexpr std::size_t enough_above = 4;
  if (last_share_ > threshold()) {
    ++times_above_;
    sum_above_ += last_share_;
  }
  const bool has_history = pauses_since_above_ == history;
  const bool grows = times_above_ == enough_above || (has_history && recent_share_ > threshold());
  const double excess =
      grows ? (has_history ? recent_share_ : sum_above_ / static_cast<double>(times_above_)) - threshold()
            : 0;
  if (grows || (times_above_ > 0 && ++pauses_since_above_ > history)) {
    times_above_ = pauses_since_above_ = 0;
    sum_above_ = 0;
  }
  if (!grows) return 0;
  return excess < goal_ ? std::max(excess / goal_, 0.2)
                        : std::clamp(1 + (excess - 1.5 * goal_) / (2 * goal_), 1.0, 2.0);
}

void HeapSizer::expand(note::Resize decision, Bytes amount) {
  decision.capacity = heap_.capacity();
  decision.uncommitted = vm_.setup.max_heap - heap_.capacity();
  decision.desired = decision.desired ? decision.desired : amount;
  decision.change = heap_.region_size() * std::min(heap_.regions_for(amount), heap_.uncommitted());
  if (vm_.setup.notes.decisions) vm_.timeline.note(decision);
  heap_.expand(heap_.regions_for(amount));
}

void HeapSizer::after_young_pause() {
  const bool is_full = heap_.uncommitted() == 0;
  const double limit = threshold();
  double scale = recent_share_ > limit ? 1 : 0;
  if (uses_history_) scale = is_full ? 0 : scale_by_history();
  Bytes growth;
  if (scale > 0 && !is_full) {
    const Bytes initial = vm_.setup.initial_heap;
    const bool has_shrunk = uses_history_ && heap_.capacity() < initial / 4;
    growth = std::clamp(has_shrunk ? (initial - heap_.capacity()) / 2 : scaled(usual_growth(), scale),
                        heap_.region_size(), vm_.setup.max_heap - heap_.capacity());
  }
  if (vm_.setup.notes.decisions)
    vm_.timeline.note(note::PauseShares{last_share_, recent_share_, limit, goal_, is_full, growth});
  if (!growth) return;
  expand({.reason = ResizeReason::overhead,
          .request = growth,
          .percent = recent_share_ * 100,
          .threshold = limit * 100,
          .scale = uses_history_ ? scale : growth_share_},
         growth);
}

void HeapSizer::fit_to_contents() {
  const Bytes capacity = heap_.capacity();
  const Bytes occupancy = uses_history_ ? capacity - heap_.region_size() * heap_.free() : heap_.used();
  const Bytes least = std::min(capacity_leaving_free(occupancy, min_free_), vm_.setup.max_heap);
  const Bytes most = std::max(capacity_leaving_free(occupancy, max_free_), vm_.setup.min_heap);
  note::Resize decision{.capacity = capacity, .occupancy = occupancy, .live = heap_.used()};
  if (capacity < least) {
    decision.reason = ResizeReason::too_full;
    decision.request = least - capacity;
    decision.desired = least;
    decision.percent = min_free_ * 100;
    expand(decision, decision.request);
  } else if (capacity > most) {
    const std::int64_t regions = (capacity - most) / heap_.region_size();
    decision.reason = ResizeReason::too_empty;
    decision.request = capacity - most;
    decision.desired = most;
    decision.percent = max_free_ * 100;
    decision.change = heap_.region_size() * std::min(regions, heap_.free());
    if (vm_.setup.notes.decisions) vm_.timeline.note(decision);
    heap_.shrink(regions);
  }
}

bool HeapSizer::place_humongous(const Cohort& object) {
  const Bytes capacity = heap_.capacity();
  if (heap_.add_humongous(object) == nullptr) return false;
  if (vm_.setup.notes.decisions && heap_.capacity() > capacity) {
    vm_.timeline.note(note::Resize{.reason = ResizeReason::humongous_failed,
                                   .request = object.bytes,
                                   .change = heap_.capacity() - capacity,
                                   .capacity = capacity});
  }
  return true;
}

void HeapSizer::note_expansions(std::int64_t regions) const {
  const Bytes region = heap_.region_size();
  for (; vm_.setup.notes.decisions && regions > 0; --regions) {
    vm_.timeline.note(note::Resize{.reason = ResizeReason::copy_failed,
                                   .request = region / 2,
                                   .change = region,
                                   .capacity = heap_.capacity() - region * regions,
                                   .desired = region / 2});
  }
}

bool HeapSizer::expand_for(Bytes request) {
  const bool can_grow = heap_.uncommitted() > 0;
  expand({.reason = ResizeReason::allocation_failed, .request = request},
         std::max(request, heap_.region_size()));
  return can_grow;
}

}  // namespace gcsmith::g1
