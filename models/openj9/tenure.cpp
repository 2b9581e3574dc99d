#include "models/openj9/tenure.h"

#include "models/shared/packing.h"

namespace gcsmith::openj9 {
namespace {

constexpr Bytes granule = kibibytes(64);
constexpr Bytes least_large_object = kibibytes(64);
constexpr double large_share_step = 0.01;

Bytes bytes_in(const Space& space) {
  Bytes bytes;
  for (const Cohort& cohort : space.cohorts) bytes += cohort.bytes;
  return bytes;
}

}  // namespace

Tenure::Tenure(Vm& vm, const Options& options)
    : vm_(vm), options_(options), large_share_(options.initial_large_area) {
  lay_out(options.tenure.initial);
}

void Tenure::lay_out(Bytes size) {
  large.capacity =
      std::clamp(align_up(scaled(size, large_share_), kibibytes(1)), large.used, size - small.used);
  small.capacity = size - large.capacity;
}

Bytes Tenure::fragmented() const { return small.free() - free_list_.room_for(small, least_large_object); }

Source Tenure::source_for(Bytes object) const {
  if (free_list_.largest_fit(small, object) >= object) return Source::small_object_area;
  return object >= least_large_object && large.free() >= object ? Source::large_object_area : Source::none;
}

Source Tenure::place(const Cohort& object) {
  const Source source = source_for(object.bytes);
  if (source == Source::none) return source;
  if (source == Source::small_object_area) free_list_.take(small, object.bytes, object.bytes);
  Space& area = source == Source::small_object_area ? small : large;
  area.place(object);
  vm_.tidy(area);
  return source;
}

Bytes Tenure::take(std::vector<Cohort>& cohorts) {
  const Bytes before = used();
  const auto is_large = [](const Cohort& cohort) {
    return cohort.tracked && FreeList::is_large(cohort.bytes);
  };
  std::vector<Cohort> refused;
  for (const Cohort& cohort : cohorts) {
    if (is_large(cohort) && place(cohort) == Source::none) refused.push_back(cohort);
  }
  std::erase_if(cohorts, is_large);
  pack(cohorts, small.free(), small);
  cohorts.insert(cohorts.end(), refused.begin(), refused.end());
  vm_.tidy(small);
  return used() - before;
}

void Tenure::note_refusal(Bytes object) {
  if (object >= least_large_object) refused_ = std::max(refused_, object);
}

void Tenure::trace(bool clear_soft_references, Census& census) {
  const Census before = census;
  vm_.trace(small, clear_soft_references, census);
  const Bytes live = census.bytes - before.bytes;
  const FreeList::Large alive = FreeList::large_in(small, vm_.population);
  large_dead_ = {std::max(free_list_.large().bytes - alive.bytes, Bytes{}),
                 free_list_.large().count - alive.count};
  free_list_.note_small_survivors(live - alive.bytes, census.objects - before.objects - alive.count);
  // Gaps under 512 bytes stay out of the free list until their neighbours die or move.
  const Bytes dead = small.used - live;
  dark_ = align_down(std::min(dead / 8, (live - alive.bytes) / 50), heap_word);
  dead_small_ = dead - dark_;
  vm_.trace(large, clear_soft_references, census);
  dead_large_ = large.used - bytes_in(large);
}

void Tenure::sweep() {
  large_free_shares_[static_cast<std::size_t>(globals_++) % large_free_shares_.size()] =
      large.capacity ? ratio(large.free(), large.capacity) : 0;
  free_list_.sweep(small, std::exchange(dead_small_, {}), std::exchange(large_dead_, {}));
  large.used -= std::exchange(dead_large_, {});
}

void Tenure::compact() {
  small.used = bytes_in(small);
  large.used = bytes_in(large);
  dark_ = {};
  free_list_.note_compaction(small, vm_.population);
}

Bytes Tenure::grow(Bytes wanted) {
  const Bytes growth = std::min(align_up(wanted, granule), growth_left());
  if (growth <= Bytes{}) return {};
  lay_out(size() + growth);
  grown_at_ = globals_;
  return growth;
}

std::optional<ResizeReason> Tenure::review_large_area() {
  const double least_free = *std::ranges::min_element(large_free_shares_);
  const double before = large_share_;
  const Bytes refused = std::exchange(refused_, {});
  std::optional<ResizeReason> reason;
  if (refused && (refused > large.capacity / 5 || least_free < (large_share_ < 0.05 ? 0.5 : 0.3))) {
    large_share_ += large_share_step;
    reason = ResizeReason::large_request;
  } else if (least_free > 0.6) {
    large_share_ -= large_share_step;
    reason = ResizeReason::large_area_unused;
  } else if (!growth_left() && ratio(small.free(), small.capacity) < options_.least_free &&
             large.free() > large.capacity / 2) {
    large_share_ = options_.smallest_large_area;
    reason = ResizeReason::small_area_too_full;
  }
  large_share_ = std::clamp(large_share_, options_.smallest_large_area, options_.largest_large_area);
  return large_share_ == before ? std::nullopt : reason;
}

Bytes Tenure::growth_to_free(double share) const {
  return scaled(used(), 1 / (1 - std::min(share, 0.99))) - size();
}

Bytes Tenure::shrinking(double time_in_gc, double most_free) const {
  constexpr std::int64_t globals_after_growth = 3;
  const double limit = time_in_gc < options_.least_gc_time ? std::min(options_.least_free + 0.05, most_free)
                                                           : most_free + 0.01;
  if (options_.most_free >= 1 || globals_ - grown_at_ <= globals_after_growth ||
      ratio(free(), size()) <= limit)
    return {};
  const Bytes spare = std::min(
      {Bytes{} - growth_to_free(limit), size() / 20, size() - options_.tenure.initial, small.free()});
  return spare > size() / 100 ? align_down(spare, granule) : Bytes{};
}

void Tenure::resize(double time_in_gc, Bytes request, const std::function<void(ResizeReason, Bytes)>& tell) {
  if (const std::optional<ResizeReason> reason = review_large_area()) {
    const Bytes before = large.capacity;
    lay_out(size());
    if (large.capacity != before) tell(*reason, std::max(large.capacity - before, before - large.capacity));
  }
  // The more time goes to collecting, the more is kept free.
  const double pressure = vm_.setup.openj9.is_of_2019 ? 0 : std::pow(100 * time_in_gc / 9, 2) / 100;
  const double least_free =
      std::min(options_.least_free + pressure, std::max(options_.least_free, options_.most_free - 0.05));
  const double most_free = std::min(options_.most_free + 6 * pressure, 1.0);
  Bytes wanted = growth_to_free(least_free);
  ResizeReason reason = ResizeReason::too_full;
  if (wanted <= Bytes{} && time_in_gc >= options_.most_gc_time) {
    wanted = std::min(scaled(size(), 0.17), growth_to_free(options_.most_free));
    reason = ResizeReason::collecting_too_long;
  }
  if (wanted > Bytes{}) wanted = std::min(std::max(wanted, options_.least_growth), options_.most_growth);
  if (const Bytes needed = scaled(request, 1 / (1 - large_share_)) + granule;
      request && source_for(request) == Source::none && needed > wanted) {
    wanted = needed;
    reason = ResizeReason::request;
  }
  if (const Bytes growth = grow(wanted)) {
    tell(reason, growth);
  } else if (const Bytes spare =
                 wanted > Bytes{} || request > free() / 2 ? Bytes{} : shrinking(time_in_gc, most_free)) {
    lay_out(size() - spare);
    tell(ResizeReason::too_empty, spare);
  }
}

}  // namespace gcsmith::openj9
