#pragma once

// One way to run a scenario, among those that are compared.

#include <optional>

#include "app/simulation.h"

namespace gcsmith {

struct Variant {
  std::string name;
  std::vector<std::string> flags;
  std::optional<int> jdk;
  std::optional<VmKind> vm;
  std::optional<std::int64_t> cpus;
  std::string collector, heap;  // the heap is a size, or a factor such as 2x
  double load = 1;
};

// Words after one `--`: java flags, with `--jdk N`, `--vm NAME` or `--cpus N` among them. Throws InputError.
Variant variant_of(const std::vector<std::string>& words);
// Each variant with each value of a `--vary` option. Throws InputError.
std::vector<Variant> crossed(const std::vector<Variant>& variants, std::string_view option);

// The flags for the variant's collector and heap. `present` is what the JVM would have without them.
std::vector<std::string> flags_for(const Variant& variant, int jdk, const JvmSetup& present);
// More traffic makes more of all that has a lifetime. What is loaded once and kept stays as it is.
Scenario under_load(Scenario scenario, double load);

}  // namespace gcsmith
