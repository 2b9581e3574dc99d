#include "emitters/hazards/hazard.h"

namespace gcsmith {

void EarlyHazard::take(Passage passage) {
  constexpr std::size_t most_held = 100;
  if (is_released_) {
    if (has_struck()) rewrite_later(passage);
    pass(std::move(passage));
    return;
  }
  held_.push_back(std::move(passage));
  if (held_.size() == most_held) release();
}

void EarlyHazard::finish() {
  if (!is_released_) release();
  Hazard::finish();
}

void EarlyHazard::release() {
  is_released_ = true;
  std::vector<std::size_t> places;
  for (std::size_t index = 0; index < held_.size(); ++index) {
    if (!held_[index].lines.empty()) places.push_back(index);
  }
  if (places.size() > 2) {
    strike_at(held_, places[1 + below((places.size() - 1) / 2)]);
    strike();
  }
  for (Passage& passage : std::exchange(held_, {})) pass(std::move(passage));
}

}  // namespace gcsmith
