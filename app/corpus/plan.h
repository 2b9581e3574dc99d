#pragma once

// Which logs a corpus has. The plan depends on nothing but its arguments, so every shard makes the same one.

#include "app/corpus/recipe.h"

namespace gcsmith {

// The values that each axis may take.
class Choices {
 public:
  Choices();

  void restrict(Axis axis, std::vector<std::size_t> values) { values_[index_of(axis)] = std::move(values); }
  [[nodiscard]] const std::vector<std::size_t>& operator[](Axis axis) const {
    return values_[index_of(axis)];
  }
  [[nodiscard]] bool allows(const Recipe& recipe) const;

  // A possible recipe, most often of a common JDK and with no hazard. Throws InputError if there is none.
  [[nodiscard]] Recipe draw(Random& random) const;
  // Keeps the seed and the values of the `fixed` axes, and draws the others evenly.
  [[nodiscard]] std::optional<Recipe> complete(Recipe recipe, std::initializer_list<Axis> fixed,
                                               Random& random) const;

 private:
  std::array<std::vector<std::size_t>, axis_count> values_;
};

// First come recipes that between them have every possible pair of values, then some for rare events, then
// random ones. A shorter plan is the start of a longer one.
struct Plan {
  std::vector<Recipe> recipes;
  std::size_t needed_for_pairs = 0;
};
Plan plan_corpus(const Choices& choices, std::uint64_t seed, std::size_t count);

}  // namespace gcsmith
