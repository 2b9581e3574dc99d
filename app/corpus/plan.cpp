#include "app/corpus/plan.h"

#include <numeric>

#include "app/corpus/axes.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

std::size_t any_of(const std::vector<std::size_t>& values, Random& random) {
  return values[static_cast<std::size_t>(random.below(std::ssize(values)))];
}

class Pairs {
 public:
  [[nodiscard]] bool has(const Recipe& recipe, Axis a, Axis b) const { return covered_[place(recipe, a, b)]; }

  [[nodiscard]] int new_in(const Recipe& recipe) const {
    int count = 0;
    for_each_axis_pair([&](Axis a, Axis b) { count += has(recipe, a, b) ? 0 : 1; });
    return count;
  }
  void add(const Recipe& recipe) {
    for_each_axis_pair([&](Axis a, Axis b) { covered_[place(recipe, a, b)] = true; });
  }

  static void for_each_axis_pair(const auto& use) {
    for (const Axis a : all_axes) {
      for (const Axis b : std::span(all_axes).subspan(index_of(a) + 1)) use(a, b);
    }
  }

 private:
  static constexpr std::size_t most_values = 32;
  static std::size_t place(const Recipe& recipe, Axis a, Axis b) {
    return ((index_of(a) * most_values + recipe[a]) * axis_count + index_of(b)) * most_values + recipe[b];
  }

  std::vector<bool> covered_ = std::vector<bool>(axis_count * axis_count * most_values * most_values);
};

// Of several recipes with that pair, the one that has the most other pairs that are still missing.
std::optional<Recipe> best_with(const Recipe& pair, Axis a, Axis b, const Choices& choices,
                                const Pairs& pairs, Random& random) {
  constexpr int candidates = 12;
  std::optional<Recipe> best;
  for (int tries = 0; tries < candidates; ++tries) {
    const std::optional<Recipe> candidate = choices.complete(pair, {a, b}, random);
    if (!candidate) break;
    if (!best || pairs.new_in(*candidate) > pairs.new_in(*best)) best = candidate;
  }
  return best;
}

Recipe recipe_of(const axes::Rarity& rarity) {
  Recipe recipe{.more_flags = rarity.flags, .is_tuned = false};
  const std::vector<std::string_view> names = split(rarity.values, ' ');
  for (std::size_t index = 0; index < names.size(); ++index)
    recipe.values.at(index) = value_named(all_axes.at(index), names[index]);
  return recipe;
}

}  // namespace

Choices::Choices() {
  for (const Axis axis : all_axes) {
    std::vector<std::size_t>& values = values_[index_of(axis)];
    values.resize(values_of(axis).size());
    std::iota(values.begin(), values.end(), 0);
  }
}

bool Choices::allows(const Recipe& recipe) const {
  return recipe.is_possible() && std::ranges::all_of(all_axes, [&](Axis axis) {
           return std::ranges::find((*this)[axis], recipe[axis]) != (*this)[axis].end();
         });
}

std::optional<Recipe> Choices::complete(Recipe recipe, std::initializer_list<Axis> fixed,
                                        Random& random) const {
  constexpr int most_tries = 1500;
  for (int tries = 0; tries < most_tries; ++tries) {
    for (const Axis axis : all_axes) {
      if (std::ranges::find(fixed, axis) == fixed.end()) recipe[axis] = any_of((*this)[axis], random);
    }
    // OpenJ9 has one way to log, which chance alone would seldom hit.
    for (const Axis axis : {Axis::logging, Axis::decorators}) {
      if (recipe.dialect() == Dialect::openj9 && std::ranges::find(fixed, axis) == fixed.end())
        recipe[axis] = (*this)[axis].front();
    }
    if (recipe.is_possible()) return recipe;
  }
  return std::nullopt;
}

Recipe Choices::draw(Random& random) const {
  constexpr int most_tries = 500;
  for (int tries = 0; tries < most_tries; ++tries) {
    Recipe recipe{.seed = static_cast<std::uint64_t>(random.below(1'000'000))};
    recipe[Axis::jdk] = any_of((*this)[Axis::jdk], random);
    if (recipe[Axis::jdk] >= axes::common_jvms && random.below(4) != 0 && tries < most_tries / 2) continue;
    recipe[Axis::hazard] = (*this)[Axis::hazard].front();
    const std::optional<Recipe> drawn = random.below(3) == 0
                                            ? complete(recipe, {Axis::jdk}, random)
                                            : complete(recipe, {Axis::jdk, Axis::hazard}, random);
    if (drawn) return *drawn;
  }
  throw InputError("no log fits these filters together; see gcsmith list axes and gcsmith list hazards");
}

Plan plan_corpus(const Choices& choices, std::uint64_t seed, std::size_t count) {
  Random random(seed, Purpose::recipes);
  Plan plan;
  Pairs pairs;
  Pairs::for_each_axis_pair([&](Axis a, Axis b) {
    for (const std::size_t first : choices[a]) {
      for (const std::size_t second : choices[b]) {
        Recipe pair;
        pair[a] = first;
        pair[b] = second;
        if (pairs.has(pair, a, b)) continue;
        if (const std::optional<Recipe> best = best_with(pair, a, b, choices, pairs, random))
          pairs.add(plan.recipes.emplace_back(*best));
      }
    }
  });
  plan.needed_for_pairs = plan.recipes.size();
  // So that a short plan is varied too.
  for (std::size_t index = plan.recipes.size(); index > 1; --index)
    std::swap(plan.recipes[index - 1],
              plan.recipes[static_cast<std::size_t>(random.below(static_cast<std::int64_t>(index)))]);
  constexpr std::size_t tries_at_each = 8;
  for (std::size_t index = 0; index < tries_at_each * axes::rarities.size(); ++index) {
    if (const Recipe rare = recipe_of(axes::rarities.at(index % axes::rarities.size())); choices.allows(rare))
      plan.recipes.push_back(rare);
  }
  while (plan.recipes.size() < count) plan.recipes.push_back(choices.draw(random));
  plan.recipes.resize(count);
  constexpr std::uint64_t per_seed = 1'000'000;
  for (std::size_t index = 0; index < count; ++index)
    plan.recipes[index].seed = (seed - 1) % per_seed * per_seed + index + 1;
  return plan;
}

}  // namespace gcsmith
