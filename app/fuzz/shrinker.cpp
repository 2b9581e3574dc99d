#include "app/fuzz/shrinker.h"

namespace gcsmith {
namespace {

class Shrinker {
 public:
  Shrinker(Failure failure, const ShrinkTools& tools) : best_(std::move(failure)), tools_(tools) {}

  Failure run() && {
    // One simplification can make room for another.
    for (int round = 0; round < 2 && simplify(); ++round) {
    }
    cut(true);
    cut(false);
    if (best_.log.has_hole() && reads_without_header()) adopt(best_.log.without_header(), true);
    return std::move(best_);
  }

 private:
  bool adopt(const Excerpt& log, bool needs_same_error) {
    if (!log.has_gc_output() || !log.is_valid()) return false;
    const std::optional<Verdict> verdict = tools_.ask(log);
    if (!verdict || verdict->fault != best_.verdict.fault ||
        (needs_same_error && !verdict->has_same_error(best_.verdict)))
      return false;
    best_ = {log, *verdict};
    return true;
  }

  bool try_recipe(const Recipe& recipe) {
    return recipe.is_possible() && tools_.may_use(recipe) && adopt(Excerpt(recipe), false);
  }

  // The values that are worth trying in place of the present one.
  [[nodiscard]] std::vector<std::size_t> plainer(Axis axis) const {
    constexpr std::size_t most_tried = 3;
    const Recipe& present = best_.log.recipe();
    std::vector<std::size_t> values;
    Recipe other = present;
    for (other[axis] = 0;
         other[axis] < present[axis] && (values.size() < most_tried || axis == Axis::logging);
         ++other[axis]) {
      const bool is_part = axis != Axis::logging || other[axis] < 2 || has_all_parts_of(present, other);
      if (other.is_possible() && is_part && (axis != Axis::hazard || other[axis] == 0) &&
          other.dialect() == present.dialect())
        values.push_back(other[axis]);
    }
    return values;
  }

  static bool has_all_parts_of(const Recipe& whole, const Recipe& part) {
    const std::vector<std::string_view> all = whole.logging_parts();
    return std::ranges::all_of(part.logging_parts(),
                               [&](std::string_view each) { return std::ranges::count(all, each) > 0; });
  }

  // Returns whether anything changed.
  bool simplify() {
    bool has_changed = false;
    for (const Axis axis : {Axis::hazard, Axis::scenario, Axis::decorators, Axis::logging, Axis::heap,
                            Axis::jdk, Axis::collector}) {
      has_changed |= std::ranges::any_of(plainer(axis), [&](std::size_t value) {
        Recipe recipe = best_.log.recipe();
        recipe[axis] = value;
        return try_recipe(recipe);
      });
    }
    Recipe untuned = best_.log.recipe();
    const bool has_flags = !std::exchange(untuned.more_flags, {}).empty();
    return ((std::exchange(untuned.is_tuned, false) || has_flags) && try_recipe(untuned)) || has_changed;
  }

  // A cut inside a concurrent cycle can bring a fault of its own, so it must leave the error as it is.
  void cut(bool between_cycles) {
    const std::vector<bool> in_cycle = best_.log.in_cycle();
    for (const bool is_tail : {true, false}) {
      std::vector<std::size_t> places;
      for (std::size_t place = best_.log.first + 1; place < best_.log.end; ++place) {
        if (!between_cycles || !in_cycle[place]) places.push_back(place);
      }
      if (!is_tail) std::ranges::reverse(places);
      // The boldest cuts come first.
      for (std::size_t low = 0, high = places.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        const Excerpt& log = best_.log;
        const Excerpt shorter =
            is_tail ? log.between(log.first, places[middle]) : log.between(places[middle], log.end);
        if (keeps_a_pause(shorter) && adopt(shorter, !between_cycles)) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
    }
  }

  // Many parsers refuse a log without one, which is another fault.
  [[nodiscard]] bool keeps_a_pause(const Excerpt& shorter) const {
    const auto pauses = [](const Excerpt& log) { return log.acceptable().exact[0].value_or(0); };
    return pauses(shorter) > 0 || pauses(best_.log) == 0;
  }

  bool reads_without_header() {
    Recipe plain = best_.log.recipe();
    plain[Axis::scenario] = plain[Axis::hazard] = 0;
    const Excerpt whole(plain);
    const std::optional<Verdict> verdict =
        tools_.ask(whole.between(std::min<std::size_t>(2, whole.end), whole.end).without_header());
    return verdict && verdict->fault.empty();
  }

  Failure best_;
  const ShrinkTools& tools_;
};

}  // namespace

Failure shrink(Failure failure, const ShrinkTools& tools) {
  return Shrinker(std::move(failure), tools).run();
}

}  // namespace gcsmith
