#pragma once

// One point in the space of logs: a value on each axis, and a seed for all the rest.

#include <optional>
#include <string>
#include <vector>

#include "app/hazard_chain.h"
#include "scenarios/random_scenario.h"

namespace gcsmith {

enum class Axis : std::uint8_t { jdk, collector, scenario, heap, logging, decorators, hazard };
template <>
inline constexpr auto names_of<Axis> = words("jdk", "collector", "scenario", "heap", "logging", "decorators",
                                             "hazard");
inline constexpr std::size_t axis_count = names_of<Axis>.size();
inline constexpr std::array<Axis, axis_count> all_axes{
    Axis::jdk, Axis::collector, Axis::scenario, Axis::heap, Axis::logging, Axis::decorators, Axis::hazard};

// The plainest come first.
const std::vector<std::string>& values_of(Axis axis);
// Throws InputError.
std::size_t value_named(Axis axis, std::string_view name);

// Those that select that value of the axis `collector`.
std::vector<std::string> collector_flags(std::size_t value, int jdk);

struct Recipe {
  std::size_t& operator[](Axis axis) { return values[index_of(axis)]; }
  std::size_t operator[](Axis axis) const { return values[index_of(axis)]; }
  [[nodiscard]] const std::string& value(Axis axis) const { return values_of(axis)[(*this)[axis]]; }

  // Whether the JDK has that collector, the hazard can happen to that log, and so on.
  [[nodiscard]] bool is_possible() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Dialect dialect() const;
  [[nodiscard]] int jdk() const;
  [[nodiscard]] Story story() const { return static_cast<Story>((*this)[Axis::scenario]); }
  [[nodiscard]] Bytes heap() const;
  [[nodiscard]] Decorators decorators() const;
  [[nodiscard]] Hazards hazards() const;
  [[nodiscard]] bool logs_to_a_file() const;
  // What the value of `logging` is made of.
  [[nodiscard]] std::vector<std::string_view> logging_parts() const;
  [[nodiscard]] std::vector<std::string> tuning_flags() const;
  // With the hazard's own left out.
  [[nodiscard]] RunSettings settings() const;

  std::array<std::size_t, axis_count> values{};
  std::uint64_t seed = 1;
  std::string_view more_flags;
  bool is_tuned = true;  // the seed picks some GC flags
};

// Whether gcsmith's wording for that JDK was compared with the JVM's own.
bool was_checked_on_a_real_jvm(const Recipe& recipe);

}  // namespace gcsmith
