#include "app/corpus/coverage.h"

#include <fmt/format.h>

#include "app/corpus/event_tags.h"

namespace gcsmith {

const std::vector<std::string_view>& line_shapes() {
  static const std::vector<std::string_view> shapes = [] {
    std::set<std::string_view> texts;
    for (const Wording* wording : written_wordings()) texts.insert(wording->text);
    return std::vector(texts.begin(), texts.end());
  }();
  return shapes;
}

Coverage::Coverage(const Sample& sample) {
  const std::vector<const Wording*>& wordings = written_wordings();
  for (std::size_t number = 0; number < wordings.size(); ++number) {
    if (sample.wordings.at(number))
      shapes[static_cast<std::size_t>(std::ranges::lower_bound(line_shapes(), wordings[number]->text) -
                                      line_shapes().begin())] = '1';
  }
  for (const Passage& passage : sample.passages) {
    for (const Tags& tags : tags_of(passage)) events.insert(tags.begin(), tags.end());
  }
  if (sample.hazard != nullptr) events.insert(fmt::format("hazard:{}", sample.hazard->name));
}

void Coverage::add(const Coverage& other) {
  std::ranges::transform(shapes, other.shapes, shapes.begin(), [](char a, char b) { return std::max(a, b); });
  events.insert(other.events.begin(), other.events.end());
}

std::size_t Coverage::beyond(const Coverage& other) const {
  std::size_t count = 0;
  for (std::size_t index = 0; index < shapes.size(); ++index)
    count += shapes[index] > other.shapes[index] ? 1U : 0U;
  for (const std::string& event : events) count += other.events.contains(event) ? 0U : 1U;
  return count;
}

std::string Coverage::report() const {
  std::string text = fmt::format("line shapes: {} of {}\n", std::ranges::count(shapes, '1'), shapes.size());
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    if (shapes[index] == '0') text += fmt::format("  missing: {}\n", line_shapes()[index]);
  }
  return text + fmt::format("events: {}\n  {}\n", events.size(), fmt::join(events, " "));
}

std::vector<std::size_t> smallest_cover(const std::vector<Coverage>& each,
                                        const std::vector<std::size_t>& sizes) {
  // A file costs something however small it is.
  constexpr double overhead = 20'000;
  std::vector<std::size_t> chosen;
  for (Coverage covered;;) {
    std::size_t best = 0;
    double best_gain = 0;
    for (std::size_t index = 0; index < each.size(); ++index) {
      const double gain =
          static_cast<double>(each[index].beyond(covered)) / (static_cast<double>(sizes[index]) + overhead);
      if (gain > best_gain) std::tie(best, best_gain) = std::pair(index, gain);
    }
    if (best_gain == 0) break;
    covered.add(each[best]);
    chosen.push_back(best);
  }
  // Later choices may have made an earlier one needless.
  for (std::size_t place = chosen.size(); place-- > 0;) {
    Coverage others;
    for (const std::size_t index : chosen) {
      if (index != chosen[place]) others.add(each[index]);
    }
    if (each[chosen[place]].beyond(others) == 0)
      chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(place));
  }
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace gcsmith
