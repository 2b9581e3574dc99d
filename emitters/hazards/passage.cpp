#include "emitters/hazards/passage.h"

namespace gcsmith {
namespace {

bool is_in_the_log(const Shown& shown) { return shown.first_line || shown.printed; }

}  // namespace

void Passage::destroy(std::string_view hazard) {
  lines.clear();
  for (PlacedEvent& each : events) {
    if (is_in_the_log(each.shown)) each.shown = {.destroyed_by = std::string(hazard)};
  }
}

void Passage::damage(std::string_view hazard) {
  for (PlacedEvent& each : events) {
    if (is_in_the_log(each.shown)) each.shown.damaged_by = hazard;
  }
}

void Passage::append(Passage next) {
  std::ranges::move(next.lines, std::back_inserter(lines));
  std::ranges::move(next.events, std::back_inserter(events));
  at = next.at;
}

bool Passage::has_pause() const {
  return std::ranges::any_of(events, [](const PlacedEvent& each) { return !each.shown.collections.empty(); });
}

std::size_t Passage::size() const {
  std::size_t bytes = 0;
  for (const Line& line : lines) bytes += line.text.size();
  return bytes;
}

}  // namespace gcsmith
