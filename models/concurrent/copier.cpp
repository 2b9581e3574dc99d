#include "models/concurrent/copier.h"

namespace gcsmith {

std::size_t Copier::index_of_target(const Extent& source, Destination where) const {
  const auto found = std::ranges::find_if(targets_, [&](const Extent& target) {
    return target.kind == source.kind && target.is_old == where.is_old && target.age == where.age;
  });
  return static_cast<std::size_t>(found - targets_.begin());
}

Bytes Copier::needed_for(const Extent& source, Destination where) const {
  const std::size_t index = index_of_target(source, where);
  const Bytes spare = index < targets_.size() ? targets_[index].space.free() : Bytes{};
  return align_up(std::max(source.live - spare, Bytes{}), heap_.page(source.kind));
}

void Copier::copy(Extent& source, Destination where, bool from_top) {
  const Bytes pages = needed_for(source, where);
  const std::size_t index = index_of_target(source, where);
  if (index == targets_.size())
    targets_.push_back({.kind = source.kind, .is_old = where.is_old, .age = where.age});
  Extent& target = targets_[index];
  heap_.grow(target, pages, from_top);
  // An object with a finalizer has been found dead once already, wherever it lies.
  target.space.last_collected = std::max(target.space.last_collected, source.space.last_collected);
  absorb(target, {.space = {.used = source.live, .cohorts = std::move(source.space.cohorts)},
                  .live = source.live,
                  .objects = source.objects,
                  .scattered = source.scattered});
  source.space.cohorts.clear();

  // Only full pages are handed over early, so that no room is lost between extents.
  const Bytes page = heap_.page(target.kind);
  if (target.size() <= heap_.band() + page) return;
  Extent rest = split_off_empty(target, page, page);
  const Bytes overflow = std::max(target.live - target.size(), Bytes{});
  Bytes moved;
  for (std::vector<Cohort>& cohorts = target.space.cohorts; moved < overflow;) {
    Cohort& last = cohorts.back();
    const Bytes bytes =
        last.tracked && last.bytes + moved <= page ? last.bytes : std::min(last.bytes, overflow - moved);
    rest.space.cohorts.emplace_back(last).bytes = bytes;
    moved += bytes;
    last.bytes -= bytes;
    if (!last.bytes) cohorts.pop_back();
  }
  rest.live = rest.space.used = moved;
  rest.space.last_collected = target.space.last_collected;
  target.live = target.space.used = target.live - moved;
  hand_over(target);
  target = std::move(rest);
}

void Copier::hand_over(Extent& target) {
  constexpr std::size_t few = 12;
  target.space.crowd_limit = few;
  vm_.tidy(target.space);
  heap_.give_back(std::move(target));
}

void Copier::finish() {
  for (Extent& target : targets_) {
    if (target.size()) hand_over(target);
  }
  targets_.clear();
}

}  // namespace gcsmith
